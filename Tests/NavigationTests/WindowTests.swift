import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

private struct Note: RestorableRoute {
  typealias Answer = Int
  func action(forUnclaimed answer: Int) -> (any StoreAction)? { Add(amount: answer) }
}

@MainActor @Suite(.remvvm) struct WindowTests {
  let world = World()
  let seen = Log<NavigationAction>()
  let windows: Windows
  let main: Navigator

  init() {
    world.routes.screen(Note.self) { $0 }
    let guardian = NavigationHook { [seen] action, interceptor, _ in
      seen.add(action)
      if action.route as? Place == Place("secret") { return }
      interceptor.next()
    }
    windows = Windows(store: world.store, routes: world.routes, middleware: [guardian]) { World.tabs }
    main = windows.openWindow(WindowID("main"))
  }

  var tops: [String] { windows.all.value.map { "\($0.top.router.route)" } }

  @Test func aRouteOpensInOneWindowThroughTheAppsGuards() {
    for name in ["a", "secret", "b", "a"] { main.top.router.present(Place(name), as: .window) }
    #expect(tops == ["one", "b", "a"] && main.state.modals.isEmpty)
    #expect(windows.openWindow(WindowID("main")) === main && tops == ["b", "a", "one"])
  }

  @Test func aLinkThatPresentsAWindowOpensOneWithItsScreens() {
    windows.open(
      Destination(Place("two"), dispatching: Add(amount: 1)).presenting([Place("a"), Place("b")], as: .window))
    #expect(tops == ["two", "b"] && main.state.modals.isEmpty && world.store.state == 1)
    main.open(Destination(Place("one")).presenting([Place("a"), Place("c")], as: .window))
    #expect(tops == ["one", "c"] && windows.front?.state.entries.count == 2)
    main.open(Destination(Place("one"), presenting: Place("d"), as: .window))
    #expect(tops == ["one", "c", "d"])
  }

  @Test func aLinkOpensItsWindowOnlyOnceItStopsWaiting() {
    main.setRoot(.stack(Place("login")))
    windows.open(Destination(Place("two"), presenting: Place("a"), as: .window))
    #expect(tops == ["login"])
    main.setRoot(World.tabs)
    #expect(tops == ["two", "a"])
  }

  @Test func aLinkThatPresentsAWindowOpensASheetWhereThereIsOnlyOne() {
    world.navigator.open(Destination(Place("home"), presenting: Place("a"), as: .window))
    #expect(world.picture == "home + a" && world.navigator.state.modals.map(\.presentation) == [.sheet])
  }

  @Test func aRedirectedRequestForAWindowOpensAWindow() {
    let redirect = NavigationHook { action, interceptor, _ in
      interceptor.next(action: action.redirected(to: Place("login")))
    }
    let windows = Windows(store: world.store, routes: world.routes, middleware: [redirect]) { World.tabs }
    windows.openWindow().top.router.present(Place("a"), as: .window)
    #expect(windows.all.value.map { "\($0.top.router.route)" } == ["one", "login"])
  }

  @Test func aWindowIsFoundByAnyRouteThatItHasOpen() {
    let other = windows.openWindow()
    for name in ["a", "b"] { main.top.router.present(Place(name)) }
    #expect(windows.navigator(showing: Place("a")) === main && windows.navigator(showing: Place("c")) == nil)
    #expect(windows.navigator(showing: Place("one")) === other)
  }

  @Test(arguments: [true, false]) func eachVetoOfAWindowIsAskedInTurn(byItsFirstScreen: Bool) throws {
    main.top.router.present(Place("a"), as: .window)
    let window = try #require(windows.front)
    let first = try #require(window.top.viewModel as? PlaceViewModel)
    first.router.push(Place("b"))
    let second = try #require(window.top.viewModel as? PlaceViewModel)
    for model in [first, second] { model.hasChanges.value = true }
    byItsFirstScreen ? first.router.askToClose() : windows.askToClose(window.id)
    second.proceed?()
    #expect(tops == ["one", "b"] && first.attempts == 1)
    first.proceed?()
    #expect(tops == ["one"])
  }

  @Test func aNewRootForEveryWindowClosesThoseForOneRouteButNotTheLast() {
    main.top.router.present(Place("a"), as: .window)
    world.store.dispatcher.navigate { $0.setTabs([Place("one")]) }
    #expect(tops == ["one", "a"])
    world.store.dispatcher.navigate { $0.setRoot(.stack(Place("login"))) }
    #expect(tops == ["login"])
    main.top.router.present(Place("b"), as: .window)
    windows.close(main.id)
    windows.front?.setRoot(.stack(Place("login")))
    #expect(tops == ["login"])
  }

  @Test func theHostOfAClosedWindowShowsNothingAndFindsNoLeak() async {
    let host = TestHost(main)
    windows.close(main.id)
    #expect(host.routes.isEmpty)
    await host.expectNoLeaks()
  }

  @Test func withOneWindowARouteOpensInASheet() {
    let phone = Windows(store: world.store, routes: world.routes, allowsSeveral: false) { World.tabs }
    for navigator in [phone.openWindow(), world.navigator] {
      navigator.top.router.present(Place("a"), as: .window)
      #expect(navigator.state.modals.map(\.presentation) == [.sheet])
    }
  }

  enum Ending: CaseIterable { case finish, close, dismiss, user, window, cancel }

  @Test(arguments: Ending.allCases) func anAwaitedWindowAnswersOnceAndIsFreed(ending: Ending) async throws {
    let caller = await world.ask { [main] _ in await main.top.router.present(Question(), as: .window) }
    weak let navigator = windows.front
    let id = try #require(navigator?.id)
    let flow = world.flows.values[0]
    flow.push(Place("second"))
    switch ending {
    case .finish: flow.finish(with: 7)
    case .close: flow.close()
    case .dismiss: navigator?.top.router.dismiss()
    case .user: flow.askToClose()
    case .window: windows.askToClose(id)
    case .cancel: caller.work.cancel()
    }
    #expect(await caller.answers == [ending == .finish ? 7 : nil])
    #expect(tops == ["one"] && navigator == nil && world.ended.values == ["second", "question"])
  }

  @Test func closingAWindowAsksItsVetoesAndEndsItsScreensUnderAHost() async throws {
    let host = TestHost(main)
    main.top.router.push(Place("editor"))
    try host.viewModel(PlaceViewModel.self).hasChanges.value = true
    windows.askToClose(main.id)
    #expect(tops == ["editor"])
    try host.viewModel(PlaceViewModel.self).proceed?()
    #expect(windows.front == nil && world.ended.values == ["editor", "two", "one"])
  }

  @Test func middlewareAddressesEveryWindowOneOrTheFrontOne() {
    let second = windows.openWindow()
    let dispatcher = world.store.dispatcher
    dispatcher.navigateInFrontWindow { $0.top.router.push(Place("front")) }
    dispatcher.navigate(in: main.id) { $0.top.router.push(Place("named")) }
    #expect(tops == ["named", "front"])
    main.bringToFront()
    windows.close(second.id)
    var reached: [WindowID] = []
    dispatcher.navigate { reached.append($0.id) }
    dispatcher.navigateInFrontWindow { reached.append($0.id) }
    #expect(reached == [world.navigator.id, main.id, main.id])
  }

  @Test func aLinkOpensInTheWindowItNamesOrTheFrontmostThatCanShowIt() {
    _ = windows.openWindow()
    main.top.router.present(Place("a"), as: .window)
    var link = Destination(Place("two"), pushing: [Place("x")])
    windows.open(link)
    #expect(tops == ["one", "a", "x"])
    link.window = main.id
    windows.open(link)
    #expect(tops == ["a", "x", "x"])
    for navigator in windows.all.value { windows.close(navigator.id) }
    windows.open(link)
    #expect(tops == ["x"])
  }

  @Test func aWindowMadeFromAnothersStateDoesNotRepeatItsLink() {
    world.navigator.open(Destination(Place("two"), dispatching: Add(amount: 1)))
    let copy = Navigator(store: world.store, routes: world.routes, showing: world.navigator.state)
    world.store.dispatcher.navigate { $0.setRoot(World.tabs) }
    #expect(world.store.state == 1 && copy.state.selectedIndex == 0)
  }

  @Test func onlyAnAnswerThatNobodyAwaitsIsDispatched() async throws {
    let caller = await world.ask { await $0.present(Note()) }
    try world.host.viewModel(Router<Note>.self).finish(with: 1)
    #expect(await caller.answers == [1] && world.store.state == 0)
    world.navigator.open(Destination(Place("home"), presenting: Note()))
    let note = try world.host.viewModel(Router<Note>.self)
    for _ in 0..<2 { note.finish(with: 2) }
    #expect(world.store.state == 2)
  }

  @Test func windowsAreFreedWithTheirNavigators() async {
    await expectReleased {
      let windows = Windows(store: world.store, routes: world.routes) { World.tabs }
      windows.openWindow().top.router.present(Place("a"), as: .window)
      return windows.openWindow()
    }
  }
}

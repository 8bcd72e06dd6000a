import Foundation
import ReMVVMPersistence
import ReMVVMTesting
import TestSupport
import Testing

private struct Page: Route, Codable, ExpressibleByStringLiteral {
  let name: String

  init(stringLiteral name: String) {
    self.name = name
  }
}

private struct Passcode: LockRoute, Codable {}

private let home: Page = "home"
private let reports: Page = "reports"
private let link: @MainActor () -> Destination = { Destination(home, pushing: ["linked" as Page]) }

@MainActor private func makeRoutes(_ didBuild: @escaping (Router<Page>) -> Void = { _ in }) -> Routes {
  let routes = Routes()
  routes.screen(Page.self) { didBuild($0) }
  routes.screen(Passcode.self) { $0 }
  return routes
}

extension Navigator {
  /// Such as `home a | *reports / b`, with a star on the selected tab.
  fileprivate var outline: String {
    func text(_ stack: NavigationState.Stack) -> String {
      stack.entries.map { ($0.route as? Page)?.name ?? "lock" }.joined(separator: " ")
    }
    let tabs = state.roots.enumerated().map { ($0 == state.selectedIndex ? "*" : "") + text($1) }
    return ([tabs.joined(separator: " | ")] + state.modals.map { text($0.stack) }).joined(separator: " / ")
  }

  fileprivate func openSomeScreens() {
    top.router.push("a" as Page)
    selectTab(reports)
    top.router.push("b" as Page)
    top.router.present("c" as Page)
  }
}

extension App<AppState> {
  fileprivate func makeWindows(_ routes: Routes = makeRoutes()) -> Windows {
    Windows(
      store: store, routes: routes, user: { store.state.user?.name }, signedOut: .stack("login" as Page),
      root: { .tabs(store.state.unsaved > 0 ? [home, reports] : [home]) })
  }

  fileprivate func attach(_ windows: Windows) {
    saved.attach(windows, routes: ["page": Page.self, "lock": Passcode.self])
  }

  fileprivate func attach(_ navigator: Navigator) {
    saved.attach(navigator, routes: ["page": Page.self])
  }

  fileprivate func attachedNavigator(showing root: NavigationState, routes: Routes = makeRoutes()) -> Navigator {
    let navigator = Navigator(store: store, routes: routes, showing: root)
    attach(navigator)
    return navigator
  }
}

@MainActor struct LaunchTests {
  static let whole = "home a | *reports b / c"

  enum Event: CaseIterable {
    case failedLoad, load, attach, addTab, gate, link, lock
  }

  /// Ada's data, with her screens for both a navigator and a set of windows.
  private func savedData() async throws -> Data? {
    let storage = MemoryStorage()
    let app = App(storage)
    app.edit { $0 = AppState(user: User(name: "Ada"), unsaved: 1) }
    let windows = app.makeWindows()
    app.attach(windows)
    let navigators = [await windows.start(), app.attachedNavigator(showing: .tabs([home, reports]))]
    for navigator in navigators { navigator.openSomeScreens() }
    try await app.saved.flush()
    return withExtendedLifetime((windows, navigators)) { storage.data }
  }

  private func orders(of events: [Event]) -> [[Event]] {
    guard !events.isEmpty else { return [[]] }
    return events.flatMap { first in orders(of: events.filter { $0 != first }).map { [first] + $0 } }
  }

  /// Launches on a locked device, and returns what is shown after the events and what the next launch shows.
  private func launch(on data: Data?, _ order: [Event], usesWindows: Bool) async throws -> [String] {
    let storage = ProbeStorage(data)
    storage.controls.readError = .EPERM
    let app = App(storage, loadsInBackground: true)
    let windows = app.makeWindows()
    let single = Navigator(store: app.store, routes: makeRoutes(), showing: .stack("login" as Page))
    let tabs = ValueSignal([home])
    for event in order {
      switch event {
      case .failedLoad: try? await app.saved.load()
      case .load:
        storage.controls.readError = nil
        try await app.saved.load()
      case .attach: usesWindows ? app.attach(windows) : app.attach(single)
      case .link: usesWindows ? windows.open(link()) : single.open(link())
      case .lock: usesWindows ? windows.present(Passcode() as any Route) : single.present(Passcode())
      case .addTab where usesWindows: app.edit { $0.unsaved = 1 }
      case .addTab:
        tabs.value.append(reports)
        if single.state.hasTabs { single.setTabs(tabs.value) }
      case .gate where usesWindows: await windows.start()
      case .gate:
        app.store.select(\.user).subscribe(in: single.lifetime) { [unowned single] in
          single.setRoot($0 == nil ? .stack("login" as Page) : .tabs(tabs.value))
        }
      }
    }
    let shown = usesWindows ? windows.all.value : [single]
    if order.contains(.lock) { try TestHost(shown[0]).viewModel(Router<Passcode>.self).close() }
    try await app.saved.flush()
    let next = App(storage)
    next.edit { $0.unsaved = 1 }
    let nextWindows = next.makeWindows()
    next.attach(nextWindows)
    let nextShown = usesWindows ? nextWindows.all.value : [next.attachedNavigator(showing: .tabs([home, reports]))]
    return (shown + nextShown).map(\.outline)
  }

  @Test(arguments: [true, false], [true, false])
  func everyOrderOfTheLaunchEventsGivesTheSameResult(usesWindows: Bool, hasLink: Bool) async throws {
    let data = try await savedData()
    let expected = hasLink ? "*home linked | reports b" : Self.whole
    for order in orders(of: Event.allCases.filter { $0 != (hasLink ? .lock : .link) }) {
      try #require(await launch(on: data, order, usesWindows: usesWindows) == [expected, expected], "\(order)")
    }
  }

  @Test func aLinksScreensNeverSeeTheStateFromBeforeTheLoad() async throws {
    let app = App(MemoryStorage(try await savedData()), loadsInBackground: true)
    let routes = makeRoutes { [store = app.store] in if store.state.user == nil { $0.close() } }
    let navigator = Navigator(store: app.store, routes: routes, showing: .stack(home))
    navigator.open(link())
    try await app.saved.load()
    #expect(navigator.outline == "*home linked")
  }

  @Test func aPlainRootIsAskedForAgainOnceTheStateHasLoaded() async throws {
    let app = App(MemoryStorage(try await savedData()), loadsInBackground: true)
    let windows = Windows(store: app.store, routes: makeRoutes()) { [store = app.store] in
      store.state.user == nil ? .stack("login" as Page) : .tabs([home, reports])
    }
    let early = windows.openWindow()
    app.attach(windows)
    #expect(await windows.start() === early && early.outline == Self.whole)
  }

  @Test func aTabThatIsMissingKeepsItsScreensForALaterLaunch() async throws {
    let storage = MemoryStorage(try await savedData())
    let app = App(storage)
    let navigator = app.attachedNavigator(showing: .tabs([home]))
    navigator.top.router.push("d" as Page)
    try await app.saved.flush()
    #expect(App(storage).attachedNavigator(showing: .tabs([home, reports])).outline == "*home a d | reports b")
    navigator.setTabs([home, reports])
    #expect(navigator.outline == "*home a d | reports b")
  }

  @Test(arguments: [true, false]) func savedScreensAreNotForWhoeverLogsInLater(changesSavedState: Bool) async throws {
    let app = App(MemoryStorage(try await savedData()))
    let navigator = app.attachedNavigator(showing: .stack("login" as Page))
    if changesSavedState { app.edit { $0.user = User(name: "Bob") } } else { await app.idle() }
    navigator.setRoot(.tabs([home, reports]))
    #expect(navigator.outline == "*home | reports")
  }

  @Test func whoeverLogsInBeforeALateLoadGetsNobodyElsesScreens() async throws {
    let storage = ProbeStorage(try await savedData())
    storage.controls.readError = .EIO
    let app = App(storage)
    let windows = app.makeWindows()
    app.attach(windows)
    let main = await windows.start()
    app.edit { $0.user = User(name: "Bob") }
    storage.controls.readError = nil
    try await app.saved.load()
    #expect(main.outline == "*home")
  }

  @Test func aLateRestorationGivesWayToADraft() async throws {
    let storage = ProbeStorage(try await savedData())
    storage.controls.readError = .EIO
    let app = App(storage)
    let navigator = app.attachedNavigator(showing: .tabs([home, reports]))
    navigator.top.router.push("draft" as Page)
    navigator.top.router.vetoDismissal(while: { true })
    storage.controls.readError = nil
    try await app.saved.load()
    #expect(navigator.outline.hasPrefix("home draft |"))
  }

  @Test func aSecondNavigatorUnderTheSameNameIsMisuseAndOverwritesNothing() async throws {
    let storage = MemoryStorage(try await savedData())
    let app = App(storage)
    let first = app.attachedNavigator(showing: .tabs([home, reports]))
    let second = Navigator(store: app.store, routes: makeRoutes(), showing: .stack(home))
    #expect(misuse { app.attach(second) }.count == 1)
    second.top.router.push("d" as Page)
    try await app.saved.flush()
    #expect(App(storage).attachedNavigator(showing: .tabs([home, reports])).outline == first.outline)
  }

  // MARK: Links to an account

  private func twoAccounts(_ routes: (App<AppState>) -> Routes = { _ in makeRoutes() }) async throws -> (
    App<AppState>, Windows
  ) {
    let storages = ["ada": MemoryStorage(), "bob": MemoryStorage(), "eve": MemoryStorage()]
    let app = App(MemoryStorage(), accounts: Accounts { storages[$0] ?? MemoryStorage() })
    let windows = Windows(
      store: app.store, routes: routes(app), user: { [saved = app.saved] in saved.account },
      signedOut: .stack("login" as Page), root: { .tabs([home, reports]) })
    app.attach(windows)
    let main = await windows.start()
    try await app.saved.switchAccount(to: "bob")
    main.openSomeScreens()
    try await app.saved.switchAccount(to: "ada")
    return (app, windows)
  }

  @Test func aLinkSwitchesAccountBeforeItsScreensAreBuiltOnceEveryDraftHasAgreed() async throws {
    let built = Log<String>()
    let (app, windows) = try await twoAccounts { app in
      makeRoutes { [saved = app.saved] in built.add("\($0.route.name) for \(saved.account ?? "nobody")") }
    }
    let main = try #require(windows.front)
    main.top.router.present("draft" as Page, as: .window)
    var proceed: Command<Void>?
    windows.front?.top.router.vetoDismissal(while: { true }, onAttempt: { proceed = $0 })

    windows.open(link().inAccount("bob"))
    await app.clock.settle()
    proceed = nil
    await app.idle()
    #expect(app.saved.account == "ada" && main.state.waitingLink == nil && windows.all.value.count == 2)

    windows.open(link().inAccount("bob"))
    proceed?()
    await app.clock.settle()
    #expect(app.saved.account == "bob" && windows.all.value.map(\.outline) == ["*home linked | reports b"])
    #expect(built.values.filter { $0.hasPrefix("linked") } == ["linked for bob"])
    #expect(built.values.filter { $0 == "home for ada" }.count == 1)
  }

  @Test func aLinkSignsNobodyInAndOpensForNobodyElse() async throws {
    let (app, windows) = try await twoAccounts()
    windows.open(link().inAccount("eve"))
    try await app.saved.logOut()
    await app.idle()
    #expect(app.saved.signedInAccounts == ["bob"] && windows.front?.outline == "*login")
    try await app.saved.switchAccount(to: "eve")
    #expect(windows.front?.outline == "*home linked | reports")
  }

  @Test func aLinkThatOnlyDispatchesDoesSoInItsAccount() async throws {
    let (app, windows) = try await twoAccounts()
    windows.open(Destination(dispatching: Edit<AppState> { $0.count += 1 }).inAccount("bob"))
    await app.clock.settle()
    #expect(app.saved.account == "bob" && app.state.count == 1)
    try await app.saved.switchAccount(to: "ada")
    #expect(app.state.count == 0)
  }

  @Test func aLinkThatComesDuringASwitchWins() async throws {
    let (app, windows) = try await twoAccounts()
    windows.open(link().inAccount("bob"))
    windows.open(Destination(reports, pushing: ["later" as Page]).inAccount("ada"))
    await app.clock.settle()
    #expect(app.saved.account == "ada" && windows.front?.outline == "home | *reports later")
  }

  @Test func aLockStaysThroughASwitchOfAccountAndIsNeverSaved() async throws {
    let (app, windows) = try await twoAccounts()
    let main = try #require(windows.front)
    let host = TestHost(main)
    windows.present(Passcode())
    windows.open(link().inAccount("bob"))
    await app.idle()
    #expect(app.saved.account == "ada")
    try await app.saved.switchAccount(to: "bob")
    #expect(main.outline == Self.whole + " / lock")
    try host.viewModel(Router<Passcode>.self).close()
    try await app.saved.switchAccount(to: "ada")
    #expect(main.outline == "*home | reports")
  }
}

#if os(macOS) || os(Linux)
  @Suite(.onEachStorage) @MainActor struct CrashLoopTests {
    let storage = makeStorage()

    /// Each launch exits with the number of its screens, or with 9 for a crash.
    private func launch(_ way: String, exitsWith code: Int32) async {
      await #expect(processExitsWith: .exitCode(code)) {
        [kind = EachStorage.kind as StorageKind, path = storage.location as String, way = way as String] in
        try await runApp(on: kind.storage(at: URL(filePath: path)), way)
      }
    }

    @Test(arguments: ["crash while building", "crash later", "crash in a late tab"])
    func aScreenThatCrashesTwiceIsLeftOut(way: String) async {
      await launch("first", exitsWith: 3)
      for code: Int32 in [9, 9, 2, 2] { await launch(way, exitsWith: code) }
    }

    @Test func crashesThatAreNotInARowCostNoScreens() async {
      await launch("first", exitsWith: 3)
      for way in ["exit", "background", "exit"] {
        await launch("crash later", exitsWith: 9)
        await launch(way, exitsWith: 3)
      }
    }
  }

  /// On the system's clock, as in an app.
  @MainActor private func runApp(on storage: any StateStorage, _ way: String) async throws {
    let saved = Persistence<Int>(in: storage, slices: [:]) { _ in }
    let store = Store(with: 0, loading: saved)
    let routes = makeRoutes { router in
      guard router.route == "bad", way.hasPrefix("crash") else { return }
      if way == "crash later" { router.lifetime.run { () -> Void in _exit(9) } } else { _exit(9) }
    }
    let navigator = Navigator(
      store: store, routes: routes, showing: .tabs(way.hasSuffix("tab") ? [home] : [reports, home]))
    saved.attach(navigator, routes: ["page": Page.self])
    try await saved.load()
    navigator.setTabs([reports, home])
    if way == "first" { navigator.top.router.push("bad" as Page) }
    try await saved.flush()
    await AppClock.system.settle()
    let count = Int32(navigator.state.entries.count)
    guard way == "background" else { withExtendedLifetime((store, navigator)) { exit(count) } }
    NotificationCenter.default.post(name: .init("UIApplicationDidEnterBackgroundNotification"), object: nil)
    try await saved.load()
    withExtendedLifetime((store, navigator)) { _exit(count) }
  }
#endif

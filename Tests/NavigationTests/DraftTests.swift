import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

private struct Letter: RestorableRoute {
  typealias Answer = Int
  func action(forUnclaimed answer: Int) -> (any StoreAction)? { Add(amount: answer) }
}

private struct Checkout: Route {}

/// Has a screen of its own, which it presents.
private final class CheckoutFlow: Coordinator {
  func start(with routes: Routes) -> any Route {
    routes.screen(Letter.self) { [self] router in router.vetoDismissal(while: { withExtendedLifetime(self) { true } }) }
    return Place("cart")
  }
}

/// No screen that vetoes is closed by the way, and none by the user unasked.
@MainActor @Suite(.remvvm) struct DraftTests {
  enum Edit: CaseIterable {
    case popToRoot, popToHere, replaceStack, closeTop, replaceTop, removeTop, popLater
  }

  @Test(arguments: Edit.allCases) func whateverATabTapClosesIsAskedFirst(edit: Edit) async throws {
    let world = World(showing: World.tabs)
    let first = world.top
    first.onSelectedTabTap {
      switch edit {
      case .popToRoot: first.popToRoot()
      case .popToHere: first.popToHere()
      case .replaceStack: first.navigator?.top.router.replaceStack(with: [Place("one")])
      case .closeTop: first.navigator?.top.router.close()
      case .replaceTop: first.navigator?.top.router.replace(with: Place("other"))
      case .removeTop: first.navigator?.top.router.removeFromStack()
      case .popLater: first.lifetime.run { first.popToRoot() }
      }
    }
    world.push("draft")
    let draft = try world["draft"]
    draft.hasChanges.value = true
    world.host.selectTab(Place("one"))
    await settle()
    #expect(world.picture == "*one draft / two" && draft.attempts == 1)
    draft.proceed?()
    #expect(world.ended.values == ["draft"])
  }

  @Test func aScreenThatATabTapHasAskedCanCloseItself() async {
    let world = World(showing: World.tabs)
    world.top.onSelectedTabTap { [first = world.top] in first.popToRoot() }
    world.push("draft")
    let draft = world.top
    draft.vetoDismissal(while: { true }, onAttempt: { _ in draft.lifetime.run { draft.close() } })
    world.host.selectTab(Place("one"))
    await settle()
    #expect(world.picture == "*one / two")
  }

  enum Closing: CaseIterable {
    case close, remove, popToRoot, dropTab
  }

  @Test(arguments: Closing.allCases) func aVetoingModalOutlivesTheScreenUnderIt(closing: Closing) throws {
    let world = World(showing: World.tabs)
    world.push("detail")
    let detail = world.top
    detail.present(Place("menu"))
    world.top.present(Place("draft"))
    let draft = try world["draft"]
    draft.hasChanges.value = true
    switch closing {
    case .close: detail.close()
    case .remove: detail.removeFromStack()
    case .popToRoot: detail.popToRoot()
    case .dropTab: world.navigator.setTabs([Place("two")])
    }
    #expect(world.picture == (closing == .dropTab ? "two + draft" : "*one / two + draft") && draft.attempts == 0)
    draft.router.push(Place("more"))
    draft.router.dismiss()
    #expect(world.host.modals.isEmpty)
  }

  @Test func aVetoingModalIsAskedWhenItsWindowsFirstScreenClosesItself() throws {
    let world = World()
    let windows = Windows(store: world.store, routes: world.routes) { .stack(Place("home")) }
    windows.openWindow().top.router.present(Place("chat"), as: .window)
    let chat = try #require(windows.front?.top.router)
    chat.present(Place("draft"))
    let draft = try #require(windows.front?.top.viewModel as? PlaceViewModel)
    draft.hasChanges.value = true
    chat.close()
    #expect(windows.all.value.count == 2 && draft.attempts == 1)
    draft.proceed?()
    #expect(windows.all.value.count == 1)
  }

  @Test func theUserIsAskedInsteadWhenTheyCloseWhatIsUnderIt() throws {
    let world = World()
    world.push("detail")
    let detail = world.top
    detail.present(Place("draft"))
    try world["draft"].hasChanges.value = true
    detail.askToClose()
    #expect(world.picture == "home detail + draft")
    try world["draft"].proceed?()
    #expect(world.picture == "home")
  }

  @Test(arguments: [true, false]) func aFlowTakesOnlyItsOwnVetoingModalWithIt(isOwn: Bool) async {
    let world = World()
    world.routes.flow(Checkout.self) { _ in CheckoutFlow() }
    world.top.push(Checkout())
    let cart = world.top
    cart.present(isOwn ? Letter() as any Route : Place("draft"))
    world.topViewModel?.hasChanges.value = true
    cart.close()
    #expect(world.picture == (isOwn ? "home" : "home + draft"))
    await world.host.expectNoLeaks()
  }

  @Test(arguments: [Presentation.sheet, .window])
  func anAwaitedDraftIsAskedWhenItsCallerClosesAndItsAnswerIsNotLost(presentation: Presentation) async throws {
    let world = World()
    let attempts = Log<Int>()
    world.routes.screen(Letter.self) { router in
      router.vetoDismissal(while: { true }, onAttempt: { _ in attempts.add(1) })
      return router
    }
    let windows = Windows(store: world.store, routes: world.routes) { .stack(Place("home")) }
    let main = await windows.start()
    main.top.router.push(Place("list"))
    let list = main.top.router
    list.lifetime.run { await list.present(Letter(), as: presentation) }
    await settle()
    list.close()
    await settle()
    let letter = try #require(windows.navigator(showing: Letter())?.top.viewModel as? Router<Letter>)
    letter.finish(with: 5)
    #expect(attempts.values == [1] && world.store.state == 5 && windows.navigator(showing: Letter()) == nil)
  }

  /// A split view in which "a" and "b" veto, and the list awaits a question.
  private func pushOverDrafts() async throws -> (World, Caller<Int>) {
    let world = World(showing: .stack(Sidebar()))
    world.navigator.open(Destination(Sidebar(), pushing: ["list", "a", "b"].map(Place.init)))
    for name in ["a", "b"] { try world[name].hasChanges.value = true }
    let list = try world["list"].router
    return (world, await world.ask { _ in await list.push(Question()) })
  }

  @Test func agreeingToDiscardCarriesOutAnAwaitedRequest() async throws {
    let (world, caller) = try await pushOverDrafts()
    let proceed = try #require(try world["b"].proceed)
    proceed()
    proceed()
    #expect(try world["a"].attempts == 1 && world.picture == "side | list | a b")
    try world["a"].proceed?()
    #expect(world.picture == "side | list Question | -")
    world.flows.values[0].finish(with: 3)
    #expect(await caller.answers == [3])
  }

  enum Refusal: CaseIterable {
    case releasesProceed, cancelButton, questionEnds, closesItself
  }

  @Test(arguments: Refusal.allCases) func aCallerGetsNilWhenTheUserDoesNotAgree(refusal: Refusal) async throws {
    let (world, caller) = try await pushOverDrafts()
    #expect(await caller.answers.isEmpty)
    let draft = world.top
    switch refusal {
    case .releasesProceed: world.topViewModel?.proceed = nil
    case .closesItself: draft.close()
    case .cancelButton, .questionEnds:
      draft.lifetime.run { await draft.alert("Discard?", buttons: [.ok, .cancel]) }
      await settle()
      world.host.tapAlertButton(refusal == .cancelButton ? "Cancel" : "OK")
    }
    #expect(await caller.answers == [nil] && world.flows.values.isEmpty)
    await world.host.expectNoLeaks()
  }

  @Test func nothingOpensForACallerThatHasLeft() async throws {
    let (world, caller) = try await pushOverDrafts()
    caller.work.cancel()
    #expect(await caller.answers == [nil])
    try world["b"].proceed?()
    #expect(world.picture == "side | list | a")
  }
}

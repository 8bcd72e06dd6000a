import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

private struct SignUp: AnsweringRoute, CustomStringConvertible {
  typealias Answer = Int
  let description = "SignUp"
}

private struct Step: Route, CustomStringConvertible { let description: String }

private final class SignUpFlow: Coordinator {
  func start(with routes: Routes) -> any Route {
    routes.screen(Step.self) { _ in Canary() }
    return Step(description: "code")
  }
}

@MainActor @Suite(.remvvm) struct StackEditingTests {
  enum Leaving: CaseIterable { case remove, replace, replaceStack }

  let world = World()
  private let flows = Log<Router<SignUp>>()

  init() {
    world.routes.flow(SignUp.self) { [flows] in
      flows.add($0)
      return SignUpFlow()
    }
  }

  private func leaveFirstScreen(_ way: Leaving, under: [any Route] = []) {
    let code = world.top
    let profile = Step(description: "profile")
    switch way {
    case .remove:
      code.push(profile)
      code.removeFromStack()
    case .replace: code.replace(with: profile)
    case .replaceStack: code.replaceStack(with: under + [profile])
    }
  }

  @Test func aScreenUnderTheTopIsRemovedOrReplacedWithoutRebuildingTheOthers() async throws {
    world.push("a", "b", "c", "d")
    world.top.present(Place("m"))
    try world["a"].router.removeFromStack()
    try world["c"].router.replace(with: Place("x"))
    #expect(world.picture == "home b x d + m" && world.ended.values == ["a", "c"])
    await world.host.expectNoLeaks()
  }

  @Test func aScreenThatIsReplacedWithItsOwnRouteIsBuiltAgain() {
    world.push("a")
    let old = world.top.id
    world.top.replace(with: Place("a"))
    #expect(world.picture == "home a" && world.top.id != old && world.ended.values == ["a"])
  }

  @Test func ofTwoEqualScreensTheRightOneIsRemoved() throws {
    world.push("a")
    let lower = world.top
    world.push("a")
    let upper = world.top.id
    lower.removeFromStack()
    #expect(world.picture == "home a" && world.top.id == upper)
  }

  @Test func editsThatAreQueuedTogetherAllApply() throws {
    world.push("a", "b", "c")
    let a = try world["a"].router
    let b = try world["b"].router
    let c = world.top
    world.routes.screen(Step.self) { _ in
      a.replace(with: Place("x"))
      b.removeFromStack()
      c.removeFromStack()
    }
    c.push(Step(description: "top"))
    #expect(world.picture == "home x top")
  }

  @Test func anEditThatMiddlewareDelaysBringsNoScreenBack() throws {
    var held: Interceptor<NavigationAction, NavigationState>?
    let gate = NavigationHook { action, interceptor, _ in
      if case .remove = action, held == nil { held = interceptor } else { interceptor.next() }
    }
    let world = World(middleware: [gate])
    world.push("a", "b", "c")
    try world["a"].router.removeFromStack()
    try world["b"].router.removeFromStack()
    held?.next()
    #expect(world.picture == "home c")
  }

  @Test(arguments: Leaving.allCases, [true, false])
  func aFlowLeavesItsFirstScreenBehindAndStillAnswers(way: Leaving, isModal: Bool) async throws {
    let caller = await world.ask { isModal ? await $0.present(SignUp()) : await $0.push(SignUp()) }
    weak let code = try world.host.viewModel(Canary.self)
    leaveFirstScreen(way, under: isModal ? [] : [Place("home")])
    #expect(world.picture == (isModal ? "home + profile" : "home profile") && code == nil)
    await world.host.expectNoLeaks()

    flows.values[0].push(Step(description: "photo"))
    #expect(await caller.answers.isEmpty && world.picture.hasSuffix("profile photo"))
    flows.values[0].finish(with: 7)
    #expect(await caller.answers == [7] && world.picture == "home")
    await world.host.expectNoLeaks()
  }

  @Test func suchAFlowKeepsItsVetoAndEndsWithItsNewFirstScreen() async {
    let caller = await world.ask { await $0.present(SignUp()) }
    let isBusy = ValueSignal(true)
    flows.values[0].vetoDismissal(while: isBusy)
    world.top.vetoDismissal(while: { true })
    leaveFirstScreen(.replace)
    world.top.replace(with: Step(description: "photo"))
    world.host.swipe(.down)
    #expect(world.picture == "home + photo")
    isBusy.value = false
    world.host.swipe(.down)
    #expect(await caller.answers == [nil] && flows.values[0].lifetime.isEnded)
  }

  @Test func suchAFlowIsStillItsTabAndIsRebuiltWithoutTheScreen() {
    world.navigator.setRoot(.tabs([SignUp(), Place("two")]))
    leaveFirstScreen(.remove)
    world.host.selectTab(Place("two"))
    world.navigator.open(Destination(SignUp(), pushing: [Step(description: "photo")]))
    #expect(world.picture == "*profile photo / two" && flows.values.count == 1)
    let copy = TestHost(Navigator(store: world.store, routes: world.routes, showing: world.navigator.state))
    #expect(copy.routes.count == 2 && flows.values.count == 2)
  }

  @Test func aScreenCanCloseThroughItsVeto() throws {
    world.push("editor")
    try world["editor"].hasChanges.value = true
    world.top.askToClose()
    #expect(world.picture == "home editor")
    try world["editor"].proceed?()
    #expect(world.picture == "home")
  }

  @Test func aRootFlowCanBeAwaitedAndAWaitingLinkOpensAfterIt() async {
    let login = await world.ask { [world] _ in await world.navigator.setRoot(SignUp()) }
    world.navigator.open(Destination(Place("two"), pushing: [Place("x")]))
    for answer in [7, 8] { flows.values[0].finish(with: answer) }
    #expect(await login.answers == [7] && world.picture == "SignUp")
    world.navigator.setRoot(World.tabs)
    #expect(world.picture == "one / *two x")

    let replaced = await world.ask { [world] _ in await world.navigator.setRoot(SignUp()) }
    world.navigator.setRoot(World.tabs)
    #expect(await replaced.answers == [nil])
  }

  @Test func openingCanSkipItsAnimation() {
    world.host.holdsTransitions = true
    world.top.withoutAnimation.push(Place("a"))
    world.top.withoutAnimation.present(Place("m"))
    #expect(world.picture == "home a + m" && !world.host.isInTransition)
    world.push("b")
    #expect(world.host.isInTransition)
  }
}

import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct DestinationTests {
  let link = Destination(Place("two"), pushing: [Place("x")], presenting: Place("y"), dispatching: Add(amount: 1))

  @Test(arguments: 0..<6) func aDeepLinkReachesTheSamePlaceFromAnyState(detours: Int) {
    let world = World(showing: World.tabs)
    let moves: [() -> Void] = [
      { world.host.selectTab(Place("two")) }, { world.push("x", "b") }, { world.top.present(Question()) },
      { world.top.present(Place("y"), as: .fullScreen) }, { world.top.alert("Sure?") },
    ]
    for move in moves.prefix(detours) { move() }
    world.navigator.open(link)
    #expect(world.picture == "one / *two x + y")
    #expect(world.store.state == 1)
  }

  @Test func aDeepLinkWaitsBehindLoginAndOpensOnce() {
    let world = World(showing: .stack(Place("login")))
    world.navigator.open(Destination(Place("one"), pushing: [Place("earlier")]))
    world.navigator.open(link)
    #expect(world.picture == "login" && world.store.state == 0 && world.navigator.state.waitingLink != nil)
    world.navigator.setRoot(World.tabs)
    #expect(world.picture == "one / *two x + y")

    world.navigator.setRoot(.stack(Place("login")))
    #expect(world.ended.values == ["login", "y", "x", "two", "one"])
    world.navigator.setRoot(World.tabs)
    #expect(world.picture == "*one / two" && world.store.state == 1)
  }

  @Test(arguments: [false, true]) func aDeepLinkWaitsBehindAModalThatVetoes(discards: Bool) async {
    let world = World(showing: World.tabs)
    let caller = await world.ask { await $0.present(Question()) }
    world.topViewModel?.hasChanges.value = true
    world.navigator.open(link)
    #expect(world.picture == "*one / two + Question" && world.store.state == 0)

    #expect(world.topViewModel?.attempts == 1)

    // Emptying a field must not sweep the screen away.
    world.topViewModel?.hasChanges.value = false
    #expect(world.picture == "*one / two + Question" && world.topViewModel?.attempts == 1)

    if discards { world.topViewModel?.proceed?() } else { world.flows.values[0].finish(with: 1) }
    #expect(world.picture == "one / *two x + y" && world.store.state == 1)
    #expect(await caller.answers == [discards ? nil : 1])
  }

  @Test func aVetoedLinkDoesNotOpenForTheNextUser() {
    let world = World(showing: World.tabs)
    world.top.present(Place("editor"))
    world.topViewModel?.hasChanges.value = true
    world.navigator.open(link)
    world.navigator.setRoot(.stack(Place("login")))
    world.navigator.setRoot(World.tabs)
    #expect(world.picture == "*one / two" && world.store.state == 0)
  }

  @Test func aVetoOnAnotherTabDoesNotHoldALink() {
    let world = World(showing: World.tabs)
    world.push("editor")
    world.topViewModel?.hasChanges.value = true
    world.navigator.open(link)
    #expect(world.picture == "one editor / *two x + y")
  }

  @Test func aRebuiltNavigatorNeitherRepeatsALinkNorLetsOnePastAVeto() {
    struct Draft: Route {}
    let world = World(showing: World.tabs)
    world.routes.screen(Draft.self) { $0.vetoDismissal(while: ValueSignal(true)) }
    world.navigator.open(link)
    world.top.push(Draft())
    world.navigator.open(link)
    let copy = Navigator(store: world.store, routes: world.routes, showing: world.navigator.state)
    #expect(
      copy.state.entries == world.navigator.state.entries && copy.state.waitingLink == nil && world.store.state == 1)
  }

  // MARK: Restoration

  private func saved() -> NavigationAction {
    let earlier = World(showing: World.tabs)
    earlier.push("a")
    earlier.top.present(Place("m"))
    earlier.top.present(Place("n"))
    return .restore(earlier.navigator.state)
  }

  @Test func restorationBringsBackStacksAndModalsButCannotGetPastALogin() {
    let world = World(showing: .stack(Place("login")))
    world.navigator.store.dispatch(action: saved())
    #expect(world.picture == "login")
    world.navigator.setRoot(.tabs([Place("two"), Place("one")]))
    world.navigator.store.dispatch(action: saved())
    #expect(world.picture == "two / *one a + m + n")
    world.host.swipe(.down)
    #expect(world.picture == "two / *one a + m")
  }

  @Test(arguments: [false, true]) func aDeepLinkWinsOverRestorationInEitherOrder(isLinkFirst: Bool) {
    let world = World(showing: World.tabs)
    if isLinkFirst { world.navigator.open(link) }
    world.navigator.store.dispatch(action: saved())
    if !isLinkFirst { world.navigator.open(link) }
    #expect(world.picture.hasSuffix(" / *two x + y"))
  }
}

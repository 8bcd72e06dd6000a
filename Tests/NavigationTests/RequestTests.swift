import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct RequestTests {
  @Test func navigationIsAValueOfTabsStacksModalsAndAlerts() {
    let world = World(showing: .tabs([Place("one"), Place("two")], selected: Place("two")))
    let before = world.navigator.state
    world.push("a")
    world.top.present(Place("m"), as: .fullScreen)
    world.push("b")
    world.top.present(Place("n"))
    world.top.alert("Hello")
    #expect(world.picture == "one / *two a + m b + n ! Hello")
    #expect(world.navigator.state.modals.map(\.presentation) == [.fullScreen, .sheet])
    #expect(before.entries.count == 2 && before != world.navigator.state)
  }

  @Test func eachEntryHasItsOwnIdentityLifetimeAndViewModel() throws {
    let world = World()
    world.push("a")
    let first = try world.host.viewModel(PlaceViewModel.self)
    world.push("a")
    let second = try world.host.viewModel(PlaceViewModel.self)
    #expect(first !== second && first.router != second.router)
    world.host.back()
    #expect(second.router.lifetime.isEnded && !first.router.lifetime.isEnded)
  }

  @Test func beingCoveredOrOnAnotherTabIsNotEnding() {
    let world = World(showing: World.tabs)
    world.push("a", "b")
    world.host.selectTab(Place("two"))
    world.top.present(Place("m"), as: .fullScreen)
    #expect(world.picture == "one a b / *two + m")
    #expect(world.ended.values.isEmpty)
  }

  @Test func aDoubleTapOpensOrClosesOnceWhileADeliberateRepeatWorks() {
    let world = World()
    let home = world.top
    for _ in 0..<2 { home.push(Place("a")) }
    world.push("a")
    let second = world.top
    for _ in 0..<2 { second.present(Place("m")) }
    #expect(world.picture == "home a a + m")

    let modal = world.top
    for _ in 0..<2 { modal.dismiss() }
    for _ in 0..<2 { second.close() }
    #expect(world.picture == "home a")
    world.top.close()
    home.push(Place("a"))
    #expect(world.picture == "home a")
  }

  @Test func aScreenPopsToItselfOrToTheRootAndDismissesOnlyAModal() {
    let world = World()
    world.push("a")
    let a = world.top
    world.push("b")
    world.top.present(Place("m"))
    world.push("c", "d")
    world.top.popToRoot()
    a.dismiss()
    #expect(world.picture == "home a b + m")
    a.popToHere()
    #expect(world.picture == "home a")
    a.present(Place("n"))
    a.popToHere()
    #expect(world.picture == "home a")
    a.popToRoot()
    world.top.close()
    #expect(world.picture == "home")
    #expect(world.ended.values == ["d", "c", "m", "b", "n", "a"])
  }

  @Test func replacingAStackKeepsTheEqualEntriesAtItsBottom() {
    let world = World()
    world.push("a", "b", "c")
    world.top.replaceStack(with: [Place("home"), Place("a"), Place("x"), Place("c")])
    #expect(world.picture == "home a x c")
    #expect(world.ended.values == ["c", "b"])
  }

  @Test func aScreenOnAnotherTabPushesOnItsOwnStack() {
    let world = World(showing: World.tabs)
    let one = world.top
    world.navigator.selectTab(Place("two"))
    one.push(Place("a"))
    #expect(world.picture == "one a / *two")
  }

  @Test func aScreenThatHasEndedIsIgnored() {
    let seen = Log<NavigationAction>()
    let world = World(middleware: [
      NavigationHook { action, interceptor, _ in
        seen.add(action)
        interceptor.next()
      }
    ])
    world.push("a")
    let gone = world.top
    gone.close()
    seen.values = []
    gone.push(Place("x"))
    gone.present(Place("x"))
    gone.replaceStack(with: [Place("x")])
    gone.alert("x")
    gone.popToRoot()
    gone.close()
    #expect(world.picture == "home" && seen.values.isEmpty)
  }

  @Test func aRootValueThatIsSetAgainGivesNewScreens() throws {
    let login = NavigationState.stack(Place("login"))
    let world = World(showing: login)
    world.host.holdsTransitions = true
    world.top.alert("Wait")
    world.navigator.setRoot(World.tabs)
    world.navigator.setRoot(login)
    world.host.holdsTransitions = false
    world.host.completeTransition()
    #expect(try !world.host.viewModel(PlaceViewModel.self).router.lifetime.isEnded)
    world.navigator.setRoot(login)
    #expect(world.ended.values == ["login", "two", "one", "login"])
  }

  @Test func aNavigatorRebuiltFromItsStateValueShowsTheSameScreens() throws {
    let world = World(showing: World.tabs)
    world.push("a")
    world.host.selectTab(Place("two"))
    world.top.present(Question())
    world.push("b")
    world.topViewModel?.hasChanges.value = true

    let copy = World(showing: world.navigator.state)
    #expect(copy.picture == "one a / *two + Question b")
    #expect(copy.flows.values.count == 1 && copy.topViewModel !== world.topViewModel)
    // The rebuilt screen has no changes, so the veto has gone.
    copy.host.swipe(.down)
    #expect(copy.picture == "one a / *two")
    #expect(world.picture == "one a / *two + Question b")
  }

  @Test func aScreenMayNavigateWhileItIsBuilt() {
    struct Eager: Route {}
    let world = World()
    world.routes.screen(Eager.self) { router in router.push(Place("next")) }
    world.top.push(Eager())
    #expect(world.picture == "home Eager() next")
  }

  @Test func anUnknownRouteIsMisuseAndIsClosed() {
    struct Nowhere: Route {}
    let world = World()
    let reports = misuse { world.top.present(Nowhere()) }
    #expect(reports.map(\.line) == [#line - 1])
    #expect(reports.first?.remedy.contains("routes.screen(Nowhere.self)") == true)
    #expect(world.picture == "home")
  }

  @Test func anEmptyStackOrAnUnknownTabIsMisuse() {
    let world = World(showing: World.tabs)
    let reports = misuse {
      world.top.replaceStack(with: [])
      world.navigator.selectTab(Place("three"))
      #expect(NavigationState.tabs([Place("one")], selected: Place("four")).selectedIndex == 0)
    }
    #expect(
      reports.map(\.problem) == ["A stack cannot be empty.", "There is no tab for three.", "There is no tab for four."])
    #expect(world.picture == "*one / two")
  }
}

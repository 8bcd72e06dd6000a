import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct TabTests {
  let world = World(showing: World.tabs)

  @Test func tabsAreAddedMovedAndRemovedWithoutEndingTheRest() async {
    world.push("a")
    let caller = await world.ask { await $0.present(Question()) }
    world.navigator.setTabs(["new", "two", "one"].map(Place.init))
    #expect(world.picture == "new / two / *one a + Question" && world.ended.values.isEmpty)
    world.navigator.setTabs(["new", "two"].map(Place.init))
    #expect(world.picture == "new / *two" && world.ended.values == ["question", "a", "one"])
    #expect(await caller.answers == [nil])
    await world.host.expectNoLeaks()
  }

  @Test func aLinkOpensWhenItsTabIsAdded() {
    world.navigator.open(Destination(Place("admin"), pushing: [Place("x")]))
    world.navigator.setTabs(["one", "admin"].map(Place.init))
    #expect(world.picture == "one / *admin x")
  }

  @Test func aTabCanBeSelectedWhileItsAdditionIsQueued() {
    struct Trigger: Route {}
    world.routes.screen(Trigger.self) {
      $0.navigator?.setTabs(["one", "new"].map(Place.init))
      $0.navigator?.selectTab(Place("new"))
    }
    world.top.push(Trigger())
    #expect(world.picture == "one Trigger() / *new")
  }

  @Test func onlyATapOnTheSelectedTabIsToldAndItsClosureIsFreed() throws {
    weak var canary: Canary?
    do {
      let root = world.top
      let captured = Canary()
      root.onSelectedTabTap { withExtendedLifetime(captured) { root.popToHere() } }
      canary = captured
    }
    world.push("a")
    world.host.selectTab(Place("two"))
    world.host.selectTab(Place("one"))
    world.navigator.selectTab(Place("one"))
    #expect(world.picture == "*one a / two")
    world.host.selectTab(Place("one"))
    #expect(world.picture == "*one / two")
    world.navigator.setTabs([Place("two")])
    #expect(canary == nil)
  }

  @Test func noTabsIsMisuse() {
    #expect(misuse { world.navigator.setTabs([]) }.count == 1 && world.picture == "*one / two")
  }
}

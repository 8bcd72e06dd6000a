import Observation
import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct SplitViewTests {
  let world = World(showing: .stack(Sidebar()))
  var sidebar: Router<any Route> { world.host.roots[0].entries[0].router }

  init() throws {
    sidebar.show(Place("list"), in: .content)
    try world["list"].router.show(Place("a"), in: .detail)
  }

  @Test func showingReplacesAColumnAndThoseAfterIt() async throws {
    world.push("a2")
    #expect(world.picture == "side | list | a a2")
    try world["list"].router.show(Place("b"), in: .detail)
    #expect(world.picture == "side | list | b" && world.ended.values == ["a2", "a"])
    world.top.show(Place("c"), in: .detail)
    #expect(world.picture == "side | list | c")
    sidebar.show(Place("other"), in: .content)
    #expect(world.picture == "side | other | -")
    await world.host.expectNoLeaks()
  }

  @Test func showingWhatAColumnStartsWithKeepsItsScreen() throws {
    world.push("a2")
    for _ in 0..<2 { try world["list"].router.show(Place("a"), in: .detail) }
    #expect(world.picture == "side | list | a" && world.ended.values == ["a2"])
  }

  @Test func aPushStaysInItsColumnAndADoubleTapCountsOnce() throws {
    let list = try world["list"].router
    for _ in 0..<2 { list.push(Place("sub")) }
    list.show(Place("late"), in: .detail)
    #expect(world.picture == "side | list sub | -")
    world.top.show(Place("b"), in: .detail)
    world.host.back(in: .content)
    #expect(world.picture == "side | list | -")
  }

  @Test func aListCanPresentWhileADetailIsShownAndItsModalOutlivesTheDetail() throws {
    try world["list"].router.present(Place("m"))
    try world["a"].router.close()
    #expect(world.picture == "side | list | - + m")
  }

  @Test func aChangeOfWidthLosesNothingAndANarrowWindowIsOneStack() throws {
    let state = world.navigator.state
    #expect(world.host.visibleRoutes.count == 3)
    world.host.isNarrow = true
    #expect(world.host.visibleRoutes.count == 1 && world.host.routes.count == 3)
    world.host.beginSwipe(.back)
    world.host.isNarrow = false
    #expect(world.navigator.state == state && world.ended.values.isEmpty)

    world.host.isNarrow = true
    world.host.back()
    world.host.isNarrow = false
    #expect(world.picture == "side | list | -")
  }

  @Test(arguments: TestSupport.Caller.allCases) func aVetoIsAskedBeforeItsColumnIsReplaced(caller: TestSupport.Caller)
    throws
  {
    let detail = try world["a"]
    detail.hasChanges.value = true
    caller.call { sidebar.show(Place("other"), in: .content) }
    #expect(world.picture == "side | list | a" && detail.attempts == 1)
    detail.proceed?()
    #expect(world.picture == "side | other | -")
  }

  @Test func proceedingLateDoesNotPassAnotherScreensVeto() throws {
    let list = try world["list"].router
    let first = try world["a"]
    first.hasChanges.value = true
    list.show(Place("b"), in: .detail)
    first.router.close()
    list.show(Place("c"), in: .detail)
    try world["c"].hasChanges.value = true
    first.proceed?()
    #expect(try world.picture == "side | list | c" && world["c"].attempts == 1)
  }

  @Test func eachVetoOfAColumnIsAskedInTurn() throws {
    world.push("a2")
    for name in ["a", "a2"] { try world[name].hasChanges.value = true }
    try world["list"].router.show(Place("b"), in: .detail)
    try world["a2"].proceed?()
    #expect(try world.picture == "side | list | a a2" && world["a"].attempts == 1)
    try world["a"].proceed?()
    #expect(world.picture == "side | list | b")
  }

  @Test func removingAColumnsOnlyScreenLeavesTheOtherColumns() throws {
    sidebar.removeFromStack()
    try world["list"].router.removeFromStack()
    #expect(world.picture == "side | - | a")
  }

  @Test func aStackRequestConcernsTheScreensColumn() throws {
    world.push("a2", "a3")
    world.top.popToRoot()
    #expect(world.picture == "side | list | a")
    world.top.replaceStack(with: [Place("x"), Place("y")])
    try world["list"].router.replace(with: Place("new"))
    #expect(world.picture == "side | new | x y")
  }

  @Test(arguments: [(true, "side | x | y z"), (false, "side | x y z")])
  func aLinkFillsTheColumnsInOrder(hasContent: Bool, picture: String) {
    let root = Sidebar(hasContentColumn: hasContent)
    world.navigator.setRoot(.tabs([Place("one"), root]))
    world.navigator.open(Destination(root, pushing: ["x", "y", "z"].map(Place.init)))
    #expect(world.picture == "one / *" + picture)
  }

  @Test func aLinkCanNameAColumnAndAsksItsVeto() throws {
    try world["a"].hasChanges.value = true
    world.navigator.open(Destination(Sidebar()).showing(Place("x"), in: .detail))
    try world["a"].proceed?()
    #expect(world.picture == "side | - | x")
  }

  @Test func withNoSuchColumnShowingPushes() {
    world.top.present(Place("m"))
    world.top.show(Place("n"), in: .detail)
    #expect(world.picture == "side | list | a + m n")
  }

  @Test func aListCanFollowWhatItsDetailShows() async throws {
    let list = try world["list"].router
    await confirmation { changed in
      withObservationTracking {
        #expect(list.route(in: .detail) as? Place == Place("a"))
      } onChange: {
        changed()
      }
      world.top.close()
    }
    #expect(list.route(in: .detail) == nil)
  }
}

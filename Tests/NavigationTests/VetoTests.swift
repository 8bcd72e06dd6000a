import Observation
import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct VetoTests {
  let world = World()

  @Test func aScreenCanVetoItsDismissal() throws {
    world.top.present(Place("m"))
    world.push("editor")
    let editor = try world.host.viewModel(PlaceViewModel.self)
    editor.hasChanges.value = true
    world.host.back()
    world.host.swipe(.back)
    world.host.swipe(.down)
    #expect(world.picture == "home + m editor" && editor.attempts == 3)
    editor.hasChanges.value = false
    world.host.swipe(.down)
    #expect(world.picture == "home" && editor.attempts == 3)
  }

  @Test(arguments: [(TestHost.Swipe.back, "home + first"), (.down, "home")])
  func proceedingDoesWhatTheUserTried(swipe: TestHost.Swipe, picture: String) {
    let world = World(showing: .stack(Place("home")))
    world.top.present(Place("first"))
    world.push("second")
    world.topViewModel?.hasChanges.value = true
    world.host.swipe(swipe)
    world.topViewModel?.proceed?()
    #expect(world.picture == picture)
  }

  @Test func aSwipeAsksEachScreenThatVetoesFromTheTop() throws {
    world.top.present(Place("first"))
    let first = try world.host.viewModel(PlaceViewModel.self)
    world.push("second")
    let second = try world.host.viewModel(PlaceViewModel.self)
    for screen in [first, second] { screen.hasChanges.value = true }
    world.host.swipe(.down)
    #expect(first.attempts == 0 && second.attempts == 1)
    second.proceed?()
    #expect(first.attempts == 1 && world.picture == "home + first second")
    first.proceed?()
    #expect(world.picture == "home")
  }

  @Test func aConditionMayReadTheNavigation() {
    world.push("editor")
    let navigator = world.navigator
    world.top.vetoDismissal(while: { [weak navigator] in navigator?.state.entries.count == 2 })
    world.top.askToClose()
    #expect(world.picture == "home editor")
  }

  @Test func aCoveredScreenVetoesOnlyWhatWouldCloseIt() {
    world.push("editor")
    world.topViewModel?.hasChanges.value = true
    world.push("a", "b")
    world.host.back(count: 3)
    #expect(world.picture == "home editor a b")
    world.host.back(count: 2)
    #expect(world.picture == "home editor")
  }

  @Test func aVetoThatBeginsDuringASwipeBringsTheScreenBack() throws {
    world.top.present(Place("editor"))
    let editor = try world.host.viewModel(PlaceViewModel.self)
    world.host.beginSwipe(.down)
    editor.hasChanges.value = true
    world.host.finishSwipe()
    #expect(try world.host.viewModel() === editor && editor.attempts == 1)
  }

  @Test func aScreenThatVetoesCanStillCloseItself() {
    world.push("editor")
    world.topViewModel?.hasChanges.value = true
    world.top.close()
    #expect(world.picture == "home")
  }

  @Test func aFlowAndItsFirstScreenEachKeepTheirVeto() throws {
    world.top.present(Question())
    let screen = try world.host.viewModel(PlaceViewModel.self)
    let isPaying = ValueSignal(true)
    let attempts = Log<Void>()
    world.flows.values[0].vetoDismissal(while: isPaying) { _ in attempts.add(()) }
    screen.hasChanges.value = true
    world.host.swipe(.down)
    isPaying.value = false
    world.host.swipe(.down)
    #expect(world.picture == "home + Question")
    #expect(attempts.values.count == 1 && screen.attempts == 1)
  }

  @Test func observationTracksAVeto() async {
    world.push("editor")
    let reconciler = HostReconciler(navigator: world.navigator)
    await confirmation { changed in
      withObservationTracking {
        #expect(reconciler.allowsClosing(world.top.id))
      } onChange: {
        changed()
      }
      world.topViewModel?.hasChanges.value = true
    }
    #expect(!reconciler.allowsClosing(world.top.id))
  }
}

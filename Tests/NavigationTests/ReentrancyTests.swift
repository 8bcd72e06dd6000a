import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

private struct Page: Route { let number: Int }
private struct Tour: Route {}

private final class TourFlow: Coordinator {
  let register: @MainActor (Routes) -> Void

  init(register: @escaping @MainActor (Routes) -> Void) { self.register = register }

  func start(with routes: Routes) -> any Route {
    register(routes)
    return Page(number: 0)
  }
}

/// Its `deinit` runs on the main actor, since only that ever holds it.
private final class Farewell {
  let body: @MainActor () -> Void

  init(_ body: @escaping @MainActor () -> Void) { self.body = body }

  deinit { MainActor.assumeIsolated(body) }
}

@MainActor @Suite(.remvvm) struct ReentrancyTests {
  let world = World()

  @Test func screensAndFlowsThatReadTheTopWhileBeingBuiltAreBuiltAndEndedOnce() {
    let built = Log<Int>()
    let ended = Log<Int>()
    world.routes.flow(Tour.self) { flow in
      _ = flow.navigator?.top
      return TourFlow { routes in
        _ = flow.navigator?.top
        routes.screen(Page.self) { router in
          built.add(router.route.number)
          router.lifetime.onEnd { [weak navigator = router.navigator] in
            ended.add(router.route.number)
            _ = navigator?.top
          }
          _ = router.navigator?.top
        }
      }
    }
    world.navigator.open(Destination(Place("home"), pushing: [Tour()] + (1...3).map(Page.init)))
    world.navigator.setRoot(World.tabs)
    #expect(built.values == [0, 1, 2, 3] && ended.values == [3, 2, 1, 0])
  }

  enum Ending: CaseIterable { case close, back, swipeAfterClose, newRoot }

  @Test(arguments: Ending.allCases, [true, false]) func aViewModelCanNavigateInItsDeinit(ending: Ending, animates: Bool)
  {
    world.routes.screen(Page.self) { router in Farewell { router.navigator?.top.router.alert("Gone") } }
    world.top.push(Page(number: 1))
    world.host.holdsTransitions = animates
    switch ending {
    case .close: world.top.close()
    case .back: world.host.back()
    case .newRoot: world.navigator.setRoot(.stack(Place("home")))
    case .swipeAfterClose:
      world.host.beginSwipe(.back)
      world.top.close()
      world.host.finishSwipe()
    }
    while world.host.isInTransition { world.host.completeTransition() }
    #expect(world.picture == "home ! Gone")
  }
}

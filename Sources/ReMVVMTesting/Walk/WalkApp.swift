struct WalkRoute: Route {
  let number: Int
}

struct WalkFlowRoute: Route {}

struct WalkSplitRoute: SplitRoute {
  let hasContentColumn: Bool
}

struct WalkQuestion: AnsweringRoute {
  typealias Answer = Int
  let number: Int
}

struct WalkLock: LockRoute {}

/// The view model of every screen in a random walk.
@MainActor public final class WalkViewModel {
  let router: Router<WalkRoute>
  let vetoes: ValueSignal<Bool> = ValueSignal(false)
  /// The innermost flow that it is in.
  var flow: WalkFlow?
  var proceed: Command<Void>?
  var wasAsked: Bool = false
  /// Whether the user has ever agreed to close it.
  var hasProceeded: Bool = false

  /// The id of its entry.
  public var id: NavigationID { router.id }

  init(router: Router<WalkRoute>) {
    self.router = router
    router.vetoDismissal(while: vetoes) { proceed in
      self.wasAsked = true
      self.proceed = Command { [weak self] in
        self?.hasProceeded = true
        proceed()
      }
      router.alert("Vetoed by \(router.id)")
    }
    router.onSelectedTabTap { router.route.number == 2 ? router.close() : router.popToRoot() }
  }
}

@MainActor final class WalkFlow: Coordinator {
  let router: Router<any Route>
  let finish: () -> Void
  private let app: WalkApp

  init(in app: WalkApp, router: Router<some Route>, finish: @escaping () -> Void = {}) {
    self.app = app
    self.finish = finish
    self.router = router.with(router.route, isFlowRouter: true)
    _ = router.navigator?.top
    app.flows.append(Weak(self))
  }

  var question: Int? { (router.route as? WalkQuestion)?.number }

  func start(with routes: Routes) -> any Route {
    routes.screen(WalkRoute.self) { [self] router in
      let viewModel = app.makeViewModel(router)
      viewModel.flow = self
      return viewModel
    }
    return WalkRoute(number: 0)
  }
}

@MainActor final class WalkApp {
  static let tabRoutes: [any Route] = [
    WalkRoute(number: 1), WalkSplitRoute(hasContentColumn: true), WalkSplitRoute(hasContentColumn: false),
    WalkFlowRoute(),
  ]
  static let tabs: NavigationState = .tabs(tabRoutes)

  private(set) var screens: [NavigationID: Weak<WalkViewModel>] = [:]
  fileprivate var flows: [Weak<WalkFlow>] = []

  private(set) var hasBuiltTwice: Bool = false
  /// Whether the app's own request is being carried out, which a veto need not stop.
  var isInOwnRequest: Bool = false
  private(set) var hasLostDraft: Bool = false
  var navigatesWhenEnded: Bool = true

  var liveFlows: [WalkFlow] { flows.compactMap(\.object) }

  func routes() -> Routes {
    let routes = Routes()
    routes.screen(WalkRoute.self) { self.makeViewModel($0) }
    routes.flow(WalkFlowRoute.self) { WalkFlow(in: self, router: $0) }
    routes.flow(WalkLock.self) { WalkFlow(in: self, router: $0) }
    routes.flow(WalkSplitRoute.self) { WalkFlow(in: self, router: $0) }
    routes.flow(WalkQuestion.self) { router in
      WalkFlow(in: self, router: router) { router.finish(with: router.route.number) }
    }
    return routes
  }

  func makeViewModel(_ router: Router<WalkRoute>) -> WalkViewModel {
    if screens[router.id] != nil { hasBuiltTwice = true }
    let viewModel = WalkViewModel(router: router)
    screens[router.id] = Weak(viewModel)
    // Screens read and ask while they are built, and while they end.
    _ = router.navigator?.top
    router.lifetime.onEnd { [self, weak viewModel] in
      if viewModel?.vetoes.value == true, viewModel?.hasProceeded == false, !isInOwnRequest { hasLostDraft = true }
      if navigatesWhenEnded, router.route.number == 3 { router.navigator?.top.router.push(WalkRoute(number: 2)) }
    }
    return viewModel
  }

  func forgetFreed() {
    screens = screens.filter { $0.value.object != nil }
    flows.removeAll { $0.object == nil }
  }
}

/// Holds back a request to open something, and later passes it on or drops it.
@MainActor final class WalkGate: Middleware {
  var holdsNextRequest: Bool = false
  private var held: [Interceptor<NavigationAction, NavigationState>] = []

  func onNext(
    for state: NavigationState, action: NavigationAction, interceptor: Interceptor<NavigationAction, NavigationState>,
    dispatcher: Dispatcher
  ) {
    switch action {
    case .push, .show, .present, .openWindow, .alert:
      if exchange(&holdsNextRequest, with: false) { held.append(interceptor) } else { interceptor.next() }
    default:
      interceptor.next()
    }
  }

  /// Says whether anything was held.
  @discardableResult func release(using random: inout SplitMix64) -> Bool {
    guard let interceptor = held.popLast() else { return false }
    if random.below(3) > 0 { interceptor.next() }
    return true
  }
}

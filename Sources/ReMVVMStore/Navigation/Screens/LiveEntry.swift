/// What a navigator keeps for one entry of its state: the flows that start there, and the screen.
///
/// The flows and the screen have a lifetime each, so that a flow can go on without its first screen. In every other case
/// they end together, the screen first.
@MainActor final class LiveEntry {
  enum Stage {
    case new
    /// A coordinator is being made or started, so the entries above do not know their routes yet.
    case startingFlows
    /// `scope` is final, though the view model may still be under construction.
    case built
  }

  let id: NavigationID
  let lifetime: Lifetime
  let tabTaps: PushSignal<Void> = PushSignal()
  /// `nil` for a flow that has left its first screen behind.
  private(set) var screen: NavigationEntry?
  private(set) var stage: Stage = .new
  /// Where its routes, and those of the entries above it, are looked up.
  private(set) var scope: RouteScope = RouteScope(tables: [])
  /// The flows whose own tables it was built from.
  private(set) var registeringFlows: [NavigationID] = []
  private var flowCount: Int = 0

  private let flowRouter: Router<any Route>
  private let provider: ViewModelProvider
  private let built: BuiltObjects

  init(_ item: NavigationState.Entry, hasScreen: Bool, navigator: Navigator) {
    id = item.id
    provider = navigator.provider
    built = navigator.built
    lifetime = navigator.lifetime.child()
    flowRouter = Router(route: item.route, id: id, lifetime: lifetime.child(), navigator: navigator)
    flowRouter.lifetime.onEnd { [weak self] in
      guard let self else { return }
      lifetime.end()
      // These closures may capture a coordinator or a view model.
      extendLifetime(exchange(&scope, with: RouteScope(tables: [])))
    }
    guard hasScreen else { return }
    let router = Router(route: item.route, id: id, lifetime: lifetime.child(), navigator: navigator)
    let screen = NavigationEntry(item, router: router, provider: provider)
    self.screen = screen
    built.add(screen, for: self, in: router.lifetime)
    screen.viewModelStore.didBuild = { [weak self] in if let self { built.add($0, for: self, in: $1) } }
    router.lifetime.onEnd { [weak self] in if let self, self.screen != nil { lifetime.end() } }
  }

  var routeType: any Route.Type { type(of: flowRouter.route) }

  /// Whether a flow that starts here has `route` in its own table.
  func flowRegisters(_ route: any Route) -> Bool {
    scope.tables.prefix(flowCount).contains { $0.registration(for: route) != nil }
  }

  func endScreen() {
    screen.take()?.lifetime.end()
  }

  /// Starts its flows and builds its view model. Returns the route that nothing is registered for, if there is one.
  func build(in outer: RouteScope) -> (any Route)? {
    stage = .startingFlows
    scope = outer
    for factory in outer.factories { screen?.factory.add(factory: factory) }
    // A flow may start with another flow, so this goes on until it reaches a screen.
    var route = flowRouter.route
    var started: [any Route] = []
    while let registration = registration(for: route, startedBy: started) {
      if let flow = registration.flow { registeringFlows.append(flow) }
      if let factory = registration.factory { screen?.factory.add(factory: factory) }
      switch registration.content {
      case .screen(let make):
        stage = .built
        screen?.build { make($0.with(route)) }
        return nil
      case .flow(let make):
        started.append(route)
        route = provider.building(in: flowRouter.lifetime) { start(make(flowRouter.with(route)), registration.factory) }
      }
    }
    stage = .built
    screen?.build { _ in UnknownRoute(route: route) }
    return route
  }

  private func registration(for route: any Route, startedBy flows: [any Route]) -> Routes.Registration? {
    // If a flow starts with its own route, look only in that flow's table. An outer table would start the flow again,
    // without end.
    let isRepeat = flows.contains { type(of: $0) == type(of: route) }
    return scope.tables.prefix(isRepeat ? 1 : .max).lazy.compactMap { $0.registration(for: route) }.first
  }

  private func start(_ coordinator: any Coordinator, _ factory: (any ViewModelFactory)?) -> any Route {
    flowRouter.lifetime.scope.keep(coordinator)
    StoreLookup.setOwner(of: coordinator, to: provider.dispatcher)
    built.add(coordinator, for: self, in: flowRouter.lifetime)
    flowCount += 1
    let routes = Routes()
    routes.flow = id
    // A modal that outlives the flow must not keep it.
    flowRouter.lifetime.onEnd(routes.removeAll)
    scope = RouteScope(
      flow: id, tables: [routes] + scope.tables, factories: scope.factories + (factory.map { [$0] } ?? []))
    return coordinator.start(with: routes)
  }
}

/// What an entry inherits from the flows that enclose it.
struct RouteScope {
  /// The first entry of the innermost flow.
  var flow: NavigationID?
  /// The route tables to search, from the innermost flow's to the app's.
  let tables: [Routes]
  /// The flows' factories. The innermost is last, because the factory added last is asked first.
  var factories: [any ViewModelFactory] = []
}

/// The placeholder view model of an unregistered route. The navigator closes such an entry, so the placeholder remains
/// only in the first entry of a root stack, which cannot be closed.
struct UnknownRoute {
  let route: any Route
}

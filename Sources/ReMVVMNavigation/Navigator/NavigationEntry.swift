/// A live screen: the view-model context of one entry in a navigator's state.
///
/// It ends when it leaves the state. It stays alive while it is covered or its tab is hidden. After it has ended, its
/// view models stay readable for as long as a departing view retains the entry.
@MainActor public final class NavigationEntry: Identifiable, ViewModelContext {
  /// The id of its entry in the state.
  public nonisolated let id: NavigationID
  /// The router that navigates on behalf of this screen.
  public let router: Router<any Route>
  /// Keeps the screen's view models. Its `child(factory:)` makes a context for a panel.
  public let viewModelStore: ViewModelStore
  /// The view model that its route was registered with, or that of the first screen of its flow.
  public private(set) var viewModel: Any = ()

  let provider: ViewModelProvider
  /// Combines the factory of its route with those of the enclosing flows.
  private let factory = CompositeViewModelFactory()
  /// Where its routes are looked up.
  private(set) var scope: RouteScope
  let vetoes: Vetoes
  /// Weak references to the coordinators of the flows that start at this entry, for leak checks.
  package private(set) var coordinators: [() -> (any Coordinator)?] = []

  init(_ item: NavigationState.Entry, navigator: Navigator, under: NavigationEntry?, app: Routes) {
    let lifetime = navigator.lifetime.child()
    id = item.id
    router = Router(route: item.route, id: id, lifetime: lifetime, navigator: navigator)
    scope = under?.scope ?? RouteScope(tables: [app])
    provider = navigator.provider
    viewModelStore = ViewModelStore(lifetime: lifetime, factories: [factory], provider: provider, keepsViewModels: true)
    vetoes = Vetoes(in: lifetime) { [weak navigator] in navigator?.send(.setVeto(item.id, $0)) }
    for inherited in scope.factories { factory.add(factory: inherited) }
    // These closures may capture a coordinator or a view model, so release them even if a view still retains the entry.
    lifetime.onEnd { [weak self] in self?.scope = RouteScope(tables: []) }
  }

  /// Ends when the entry leaves the navigator.
  public var lifetime: Lifetime { router.lifetime }

  func build() {
    viewModel = provider.building(in: lifetime) { makeViewModel(for: router.route, startedBy: []) }
    viewModelStore.adopt(viewModel)
    provider.connect(viewModel, in: lifetime, at: CallSite(#fileID, #line))
  }

  /// Builds the view model for `route`. A flow may start with another flow, so this recurses until it reaches a screen.
  private func makeViewModel(for route: any Route, startedBy flows: [any Route]) -> Any {
    // If a flow starts with its own route, look only in that flow's table. An outer table would start the flow again,
    // and recurse forever.
    let isRepeat = flows.contains { type(of: $0) == type(of: route) }
    let tables = isRepeat ? scope.tables.prefix(1) : scope.tables[...]
    guard let registration = tables.lazy.compactMap({ $0.registration(for: route) }).first else {
      return UnknownRoute(route: route)
    }
    if let routeFactory = registration.factory { factory.add(factory: routeFactory) }

    switch registration.make(router.with(route)) {
    case .viewModel(let viewModel):
      return viewModel
    case .flow(let coordinator):
      lifetime.scope.keep(coordinator)
      provider.noteBuilt(coordinator)
      coordinators.append { [weak coordinator] in coordinator }
      let flowRoutes = Routes()
      scope = RouteScope(flow: id, tables: [flowRoutes] + scope.tables, factories: scope.factories)
      if let shared = registration.factory { scope.factories.append(shared) }
      return makeViewModel(for: coordinator.start(with: flowRoutes), startedBy: flows + [route])
    case nil:
      return UnknownRoute(route: route)
    }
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

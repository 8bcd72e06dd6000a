/// The table that turns routes into view models and coordinators.
///
///     let routes = Routes()
///     routes.screen(DetailRoute.self) { router in DetailViewModel(router: router, api: api) }
///     routes.flow(CheckoutRoute.self) { router in CheckoutFlow(router: router, api: api) }
///
/// While a closure runs, `remvvm` refers to the navigator's store, and `makeLifetime()` returns a lifetime that ends
/// with the screen. A later registration for the same route replaces an earlier one.
@MainActor public final class Routes {
  enum Content {
    case screen(@MainActor (Router<any Route>) -> Any)
    case flow(@MainActor (Router<any Route>) -> any Coordinator)
  }

  struct Registration {
    let route: (any Route.Type)?
    let factory: (any ViewModelFactory)?
    let content: Content
    let flow: NavigationID?
  }

  private(set) var buttonTitles: [AlertButton: String] = [:]
  private var registrations: [ObjectIdentifier: Registration] = [:]
  private var fallback: Registration?
  /// The flow whose table it is, or `nil` for the app's.
  var flow: NavigationID?

  /// A table in which every route is a screen with no view model.
  static var emptyScreens: Routes {
    let routes = Routes()
    routes.fallback = Registration(route: nil, factory: nil, content: .screen { _ in () }, flow: nil)
    return routes
  }

  /// Makes an empty table.
  public init() {}

  /// Registers a screen.
  ///
  /// - Parameters:
  ///   - type: The screen's route.
  ///   - factory: Builds the screen's other view models. It is asked before the state's factory.
  ///   - make: Builds the screen's view model, once for each entry. A `StateObserver` is added to the store.
  public func screen<ScreenRoute: Route, ViewModel>(
    _ type: ScreenRoute.Type, factory: (any ViewModelFactory)? = nil,
    _ make: @escaping @MainActor (Router<ScreenRoute>) -> ViewModel
  ) {
    // The cast is safe, here and for a flow: a registration is found by the type of the route.
    registrations[ObjectIdentifier(type)] = Registration(
      route: type, factory: factory, content: .screen { make($0.with($0.route as! ScreenRoute)) }, flow: flow)
  }

  /// Registers a flow.
  ///
  /// - Parameters:
  ///   - type: The flow's route.
  ///   - factory: Builds view models for all the flow's screens. It is asked before the state's factory.
  ///   - make: Builds the flow's coordinator, each time the flow starts.
  public func flow<FlowRoute: Route>(
    _ type: FlowRoute.Type, factory: (any ViewModelFactory)? = nil,
    _ make: @escaping @MainActor (Router<FlowRoute>) -> any Coordinator
  ) {
    registrations[ObjectIdentifier(type)] = Registration(
      route: type, factory: factory, content: .flow { make($0.with($0.route as! FlowRoute, isFlowRouter: true)) },
      flow: flow)
  }

  /// Sets the titles that ``AlertButton/ok`` and ``AlertButton/cancel`` are shown with. Call it on the app's table.
  ///
  ///     routes.setButtonTitles(ok: String(localized: "OK"), cancel: String(localized: "Cancel"))
  ///
  /// A caller still gets the button that it gave, so `== .ok` holds in every language.
  public func setButtonTitles(ok: String, cancel: String) {
    buttonTitles = [.ok: ok, .cancel: cancel]
  }

  package var types: [any Route.Type] { registrations.values.compactMap(\.route) }

  func removeAll() {
    extendLifetime(exchange(&registrations, with: [:]))
  }

  func registration(for route: any Route) -> Registration? {
    registrations[ObjectIdentifier(type(of: route))] ?? fallback
  }
}

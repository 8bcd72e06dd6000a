/// The table that turns routes into view models and coordinators.
///
///     let routes = Routes()
///     routes.screen(DetailRoute.self) { router in DetailViewModel(router: router, api: api) }
///     routes.flow(CheckoutRoute.self) { router in CheckoutFlow(router: router, api: api) }
///
/// While a closure runs, `remvvm` means the navigator's store, and `makeLifetime()` gives a lifetime that ends with the
/// screen. A later registration for the same route replaces an earlier one.
@MainActor public final class Routes {
  enum Content {
    case viewModel(Any)
    case flow(any Coordinator)
  }

  struct Recipe {
    let factory: (any ViewModelFactory)?
    let make: @MainActor (Router<any Route>) -> Content?
  }

  private var recipes: [ObjectIdentifier: Recipe] = [:]

  /// Makes an empty table.
  public init() {}

  /// Registers a screen.
  ///
  /// - Parameters:
  ///   - type: The screen's route.
  ///   - factory: Builds the screen's further view models, ahead of the state's factory.
  ///   - make: Builds the screen's view model, once for each entry. If it is a `StateObserver`, it is added to the store.
  public func screen<ScreenRoute: Route, ViewModel>(
    _ type: ScreenRoute.Type, factory: (any ViewModelFactory)? = nil,
    _ make: @escaping @MainActor (Router<ScreenRoute>) -> ViewModel
  ) {
    recipes[ObjectIdentifier(type)] = Recipe(factory: factory) { router in
      router.typed(isFlowRouter: false).map { .viewModel(make($0)) }
    }
  }

  /// Registers a flow.
  ///
  /// - Parameters:
  ///   - type: The flow's route.
  ///   - factory: Builds view models for all the flow's screens, ahead of the state's factory.
  ///   - make: Builds the flow's coordinator, once for each run.
  public func flow<FlowRoute: Route>(
    _ type: FlowRoute.Type, factory: (any ViewModelFactory)? = nil,
    _ make: @escaping @MainActor (Router<FlowRoute>) -> any Coordinator
  ) {
    recipes[ObjectIdentifier(type)] = Recipe(factory: factory) { router in
      router.typed(isFlowRouter: true).map { .flow(make($0)) }
    }
  }

  func recipe(for route: any Route) -> Recipe? {
    recipes[ObjectIdentifier(type(of: route))]
  }
}

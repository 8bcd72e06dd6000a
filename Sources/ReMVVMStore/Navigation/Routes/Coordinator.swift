/// A flow: an object that owns the navigation among a few screens, and may end with a typed answer.
///
///     final class CheckoutFlow: Coordinator {
///       let router: Router<CheckoutRoute>
///       init(router: Router<CheckoutRoute>) { self.router = router }
///
///       func start(with routes: Routes) -> any Route {
///         routes.screen(AddressRoute.self) { screen in AddressViewModel { screen.push(PaymentRoute(address: $0)) } }
///         routes.screen(PaymentRoute.self) { _ in PaymentViewModel { self.router.finish(with: $0) } }
///         return AddressRoute()
///       }
///     }
///
/// A flow consists of its first screen and the screens pushed or presented above it. The flow runs, and its coordinator
/// is retained, for exactly as long as that first screen is in the navigator. If the screen is removed or replaced, the
/// next one takes its part.
@MainActor public protocol Coordinator: AnyObject {
  /// Registers the flow's own screens and child flows, and returns the route of the first one.
  ///
  /// Inside the flow, `routes` is searched before the tables of the enclosing flows and of the app. It is released when
  /// the flow ends, so its closures may capture the coordinator strongly.
  func start(with routes: Routes) -> any Route
}

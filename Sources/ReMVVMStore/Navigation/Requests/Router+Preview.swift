extension Router where RouteType: Route {
  /// A router for one screen by itself, in a preview or a unit test. It needs no store, routes or navigator.
  ///
  ///     ComposeView(model: ComposeModel(router: .preview(ComposeRoute())))
  ///
  /// The screen is in a sheet, in a window of its own, so it can be closed and every request follows the usual rules.
  /// Whatever it opens is an empty screen. `TestHost(router)` shows what was opened, and can answer it.
  ///
  /// Its ``lifetime`` is on `AppClock.current`. Like any screen's, it lasts until the screen closes, whether or not the
  /// router is retained. Call ``close(fileID:line:)`` to release what is subscribed in it.
  public static func preview(_ route: RouteType) -> Router {
    let store = Store(with: ())
    let entry = NavigationState.Entry(route)
    var window = NavigationState.stack(PreviewBackground())
    window.modals = [.init(stack: .init([entry]), presentation: .sheet, presenter: window.topStack.top.id)]
    let navigator = Navigator(store: store, routes: .emptyScreens, showing: window)
    navigator.lifetime.scope.keep(store)

    var router = navigator.entries.screen(for: entry).router.with(route)
    router.previewNavigator = navigator
    router.lifetime.scope.keep(navigator)
    return router
  }
}

private struct PreviewBackground: Route {}

extension Dispatcher {
  /// Runs `body` for the navigator of each of the store's windows. This is how middleware navigates.
  /// For a navigator's own middleware, it means that navigator.
  ///
  ///     interceptor.next { _ in dispatcher.navigate { $0.setRoot(.stack(LoginRoute())) } }
  ///
  /// The navigation state changes at once; hosts catch up when the store has finished its queued actions.
  public func navigate(_ body: (Navigator) -> Void) {
    for navigator in navigators where !navigator.lifetime.isEnded { body(navigator) }
  }

  /// Runs `body` for the navigator of one window, if that is open.
  public func navigate(in window: WindowID, _ body: (Navigator) -> Void) {
    navigators.first { $0.id == window }.map(body)
  }

  /// Runs `body` for the navigator that was last made or brought to the front, if there is one.
  public func navigateInFrontWindow(_ body: (Navigator) -> Void) {
    navigators.last.map(body)
  }

  private var navigators: [Navigator] {
    lifetime.isEnded ? [] : store?.navigators.compactMap(\.object).filter { !$0.lifetime.isEnded } ?? []
  }
}

extension Navigator {
  /// Makes this the front window. Call it when the user has activated the window.
  public func bringToFront() {
    provider.store?.bringToFront(self)
    windows?.didBringToFront(self)
  }
}

extension AnyStore {
  func bringToFront(_ navigator: Navigator) {
    navigators = navigators.filter { $0.object != nil && $0.object !== navigator } + [Weak(navigator)]
  }
}

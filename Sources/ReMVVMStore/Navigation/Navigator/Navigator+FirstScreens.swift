extension Navigator {
  var launchPhase: CurrentValue<LaunchPhase>? { provider.store?.saver?.launchPhase }

  var showsFirstScreens: Bool { launchPhase?.untrackedValue == .firstScreens && !entries.awaitsLoad }

  /// While only the remembered screens can be shown, holds each request that would build another.
  static func waitingForLoad(_ entries: LiveEntries) -> any AnyMiddleware {
    ClosureMiddleware<NavigationAction, NavigationState> { [weak entries] _, action, interceptor, _ in
      guard let navigator = entries?.navigator, navigator.showsFirstScreens else { return interceptor.next() }
      switch action {
      case .push, .show, .present, .openWindow, .replace, .replaceStack, .unlessVetoed:
        navigator.hasLeftFirstScreens = true
        navigator.whenIdle { interceptor.next() }
      case .userClosed, .close, .popTo, .selectTab, .userSelectedTab:
        navigator.hasLeftFirstScreens = true
        interceptor.next()
      default: interceptor.next()
      }
    }
  }
}

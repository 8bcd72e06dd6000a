/// What becomes of a store's windows when its account ends.
extension Store {
  /// A link was meant for the account that was in use when it came.
  package func dropWaitingLinks() {
    dispatcher.navigate { $0.send(.endAccount) }
  }

  /// Ends every screen before `change` puts another account's state in the store, and then starts each window again.
  /// So no screen ever sees the state of an account that it was not opened for.
  package func replacingScreens(around change: @MainActor () -> Void) {
    var old: [(navigator: Navigator, state: NavigationState)] = []
    dispatcher.navigate { navigator in
      guard navigator.windows?.closeInsteadOfSettingRoot(of: navigator) != true else { return }
      old.append((navigator, navigator.state))
      navigator.entries.endAll()
    }
    change()
    // The app may have set a root meanwhile, because it follows who is signed in.
    for (navigator, state) in old where state.entries.contains(where: { navigator.state.contains($0.id) }) {
      navigator.setRoot(navigator.windows?.makeRoot() ?? navigator.state.firstScreens)
    }
  }
}

extension NavigationState {
  fileprivate var firstScreens: NavigationState {
    NavigationState(roots: roots.map { Stack(root: [Entry($0.firstRoute)]) }, hasTabs: hasTabs)
  }
}

/// What becomes of a store's windows when its data is loaded, and when its account ends.
extension Store {
  /// A window that was opened before the load has the root of the initial state.
  package func updateRoots() {
    dispatcher.navigate { navigator in navigator.windows?.updateRoot(of: navigator) }
  }

  package func openWaitingLinks() {
    dispatcher.navigate { navigator in
      if let link = navigator.state.waitingLink { Origin.with(nil) { navigator.send(.open(link)) } }
    }
  }

  /// A link was meant for the account that was in use when it came.
  package func dropWaitingLinks() {
    dispatcher.navigate { $0.send(.endAccount) }
  }

  /// Ends every screen but a lock before `change` puts another account's state in the store, and then starts each window
  /// again. So no screen ever sees the state of an account that it was not opened for.
  package func replacingScreens(around change: @MainActor () -> Void) {
    var old: [(navigator: Navigator, roots: [NavigationID])] = []
    dispatcher.navigate { navigator in
      guard navigator.windows?.closeInsteadOfSettingRoot(of: navigator) != true else { return }
      old.append((navigator, navigator.state.roots.map(\.id)))
      navigator.entries.endAll { navigator.state.layer(of: $0) != .lock }
    }
    change()
    // The app may have set a root meanwhile, because it follows who is signed in.
    for (navigator, roots) in old where navigator.state.roots.contains(where: { roots.contains($0.id) }) {
      navigator.mainRoot = navigator.windows?.root.current
      navigator.setRoot(navigator.mainRoot?.state ?? navigator.state.firstScreens)
    }
  }
}

extension NavigationState {
  fileprivate var firstScreens: NavigationState {
    NavigationState(roots: roots.map { Stack(root: [Entry($0.firstRoute)]) }, hasTabs: hasTabs)
  }
}

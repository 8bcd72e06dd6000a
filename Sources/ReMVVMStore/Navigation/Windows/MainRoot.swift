/// What an app's main windows start with, and whose screens those are.
@MainActor struct MainRoot {
  struct Value: Equatable {
    let user: AnyHashable?
    let state: NavigationState

    static func == (left: Value, right: Value) -> Bool {
      left.user == right.user && left.state.hasSameRoots(as: right.state)
    }
  }

  /// `nil` in an app that sets its roots itself.
  let user: UserSource?
  let state: @MainActor (_ user: AnyHashable?) -> NavigationState

  var current: Value {
    withoutTracking { value(for: user?.read()) }
  }

  /// Calls `action` now, and whenever the user or anything that the root depends on has changed.
  func follow(in lifetime: Lifetime, _ action: @escaping @MainActor () -> Void) {
    guard let user else { return }
    // By itself, since it reads the whole state, and the root need not be made again for each action.
    let currentUser = CurrentValue(observing: user.read)
    CurrentValue(observing: { value(for: currentUser.value) }).subscribe(in: lifetime) { _ in action() }
  }

  private func value(for user: AnyHashable?) -> Value { Value(user: user, state: state(user)) }
}

extension Windows {
  /// Gives a window the root that the app calls for now. Another user always gets new screens. For the same user, a
  /// root that the app has set itself is left alone, and one that would close a vetoing screen waits for that to close.
  func updateRoot(of navigator: Navigator) {
    let new = root.current
    guard let old = exchange(&navigator.mainRoot, with: new), old != new else { return }
    // The root is of the present, even if the late answer to a logout has brought it about.
    Origin.with(nil) {
      if old.user != new.user {
        if old.user != nil { navigator.send(.endAccount) }
        return navigator.setRoot(new.state)
      }
      guard navigator.state.hasSameRoots(as: old.state), !navigator.state.isForOneRoute else { return }
      let keepsTabs = old.state.hasTabs && new.state.hasTabs
      var next = navigator.state
      keepsTabs ? next.setTabs(new.state.roots.map(\.firstRoute)) : next.setRoot(new.state)
      next.removeOrphans { _, _ in keepsTabs }
      if let veto = withoutTracking({ navigator.entries.vetoes.topmost(in: navigator.state) { !next.contains($0) } }) {
        navigator.mainRoot = old
        return veto.lifetime.onEnd { [weak self, weak navigator] in navigator.map { self?.updateRoot(of: $0) } }
      }
      keepsTabs ? navigator.setTabs(new.state.roots.map(\.firstRoute)) : navigator.setRoot(new.state)
    }
  }
}

extension Store {
  /// The lifetime behind `Dispatcher.during`. It ends when one value in the state changes, or with its parent.
  struct StateBoundLifetime {
    let keyPath: AnyKeyPath
    let parent: Lifetime
    let dispatcher: Dispatcher
    let isUnchanged: (State) -> Bool
  }

  package func dispatcher<Value: Equatable>(
    during keyPath: AnyKeyPath, of _: Value.Type, in parent: Lifetime, at site: CallSite
  ) -> Dispatcher? {
    let root = type(of: keyPath).rootType
    let start: AnyKeyPath? = self.keyPath(to: root)
    guard let path = (root == State.self ? keyPath : start?.appending(path: keyPath)) as? KeyPath<State, Value> else {
      reportMissing(root, for: "`during`", at: site)
      return nil
    }
    let known = stateBoundLifetimes.first {
      $0.parent === parent && $0.keyPath == path && !$0.dispatcher.lifetime.isEnded
    }
    if let known { return known.dispatcher }

    let limited = dispatcher.limited(to: parent.child())
    var last = stateNode.value[keyPath: path]
    stateBoundLifetimes.append(
      StateBoundLifetime(keyPath: path, parent: parent, dispatcher: limited) { state in
        // An equal value is kept too. It shares storage with the state, which makes the next `==` fast.
        exchange(&last, with: state[keyPath: path]) == last
      })
    pipeline.makeHook().onStateChange = { [weak self] in self?.endStateBoundLifetimes() }
    return limited
  }

  /// Binds each to the value that the state has now.
  func rebindStateBoundLifetimes() {
    for bound in stateBoundLifetimes { _ = bound.isUnchanged(stateNode.value) }
  }

  private func endStateBoundLifetimes() {
    let ending = stateBoundLifetimes.filter { $0.dispatcher.lifetime.isEnded || !$0.isUnchanged(stateNode.value) }
    guard !ending.isEmpty else { return }
    // They are removed first, so that a clean-up which asks for one is given a new one.
    let ids = Set(ending.map { ObjectIdentifier($0.dispatcher) })
    stateBoundLifetimes.removeAll { ids.contains(ObjectIdentifier($0.dispatcher)) }
    lifetime.clock.reportingLostWork(
      because: "an action changed the value that its `during` was for",
      remedy: "Call `during` after that action, as in the completion of `next`, or run the work without it."
    ) { for bound in ending { bound.dispatcher.lifetime.end() } }
  }
}

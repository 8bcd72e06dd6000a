extension Store {
  /// The time for which one value in the state stays as it is, within the lifetime of the dispatcher that asked.
  @usableFromInline struct StateBoundLifetime {
    let keyPath: AnyKeyPath
    let parent: Lifetime
    let dispatcher: Dispatcher
    let holds: (State) -> Bool
  }

  @usableFromInline package func dispatcher<Value: Equatable>(
    during keyPath: AnyKeyPath, of _: Value.Type, in parent: Lifetime, at site: CallSite
  ) -> Dispatcher? {
    let root = type(of: keyPath).rootType
    let start: AnyKeyPath? = self.keyPath(to: root)
    guard let path = (root == State.self ? keyPath : start?.appending(path: keyPath)) as? KeyPath<State, Value> else {
      Misuse.report(cannotSupply(root, to: "`during`"), remedy: substateRemedy, at: site)
      return nil
    }
    let known = stateBoundLifetimes.first {
      $0.parent === parent && $0.keyPath == path && !$0.dispatcher.lifetime.isEnded
    }
    if let known { return known.dispatcher }

    let value = state[keyPath: path]
    let limited = dispatcher.limited(to: parent.child())
    stateBoundLifetimes.append(
      StateBoundLifetime(keyPath: path, parent: parent, dispatcher: limited) { $0[keyPath: path] == value })
    return limited
  }

  func endStateBoundLifetimes() {
    let over = stateBoundLifetimes.filter { $0.dispatcher.lifetime.isEnded || !$0.holds(state) }
    guard !over.isEmpty else { return }
    // They are forgotten first, so that a clean-up which asks for one is given a new one.
    let ids = Set(over.map { ObjectIdentifier($0.dispatcher) })
    stateBoundLifetimes.removeAll { ids.contains(ObjectIdentifier($0.dispatcher)) }
    for bound in over { bound.dispatcher.lifetime.end() }
  }
}

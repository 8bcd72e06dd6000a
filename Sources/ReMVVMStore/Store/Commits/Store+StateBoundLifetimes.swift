extension Store {
  /// The lifetime behind `Dispatcher.during`. It ends when one value in the state changes, or with its parent.
  @MainActor final class StateBoundLifetime {
    let keyPath: AnyKeyPath
    let parent: Lifetime
    let dispatcher: Dispatcher
    let isUnchanged: (State) -> Bool

    init<Value: Equatable>(
      at keyPath: KeyPath<State, Value>, in state: State, parent: Lifetime, dispatcher: Dispatcher
    ) {
      self.keyPath = keyPath
      self.parent = parent
      self.dispatcher = dispatcher
      var last = state[keyPath: keyPath]
      isUnchanged = { state in
        // An equal value is kept too. It shares storage with the state, which makes the next `==` fast.
        let new = state[keyPath: keyPath]
        let old = exchange(&last, with: new)
        return new == old
      }
    }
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

    let limited = dispatcher.limited(to: parent.child())
    let bound = StateBoundLifetime(at: path, in: state, parent: parent, dispatcher: limited)
    stateBoundLifetimes.append(bound)
    let hook = makeHook()
    if hook.onStateChange == nil { hook.onStateChange = { [weak self] in self?.endStateBoundLifetimes() } }
    return limited
  }

  private func endStateBoundLifetimes() {
    let all = stateBoundLifetimes
    let ending = all.filter { $0.dispatcher.lifetime.isEnded || !$0.isUnchanged(state) }
    guard !ending.isEmpty else { return }
    // They are removed first, so that a clean-up which asks for one is given a new one.
    let ids = Set(ending.map(ObjectIdentifier.init))
    stateBoundLifetimes.removeAll { ids.contains(ObjectIdentifier($0)) }
    for bound in ending { bound.dispatcher.lifetime.end() }
  }
}

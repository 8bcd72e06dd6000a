extension Store {
  /// Lets observers and view models that were written for a slice find it by its type.
  ///
  ///     store.register(substate: \.cart)
  ///
  /// A later key path to the same type replaces an earlier one.
  public func register<Substate>(substate keyPath: KeyPath<State, Substate>) {
    substates[ObjectIdentifier(Substate.self)] = keyPath
  }

  /// Gets `Wanted` from the state. It may be the state itself, a registered substate, or a protocol that the state
  /// conforms to.
  func projection<Wanted>(to _: Wanted.Type) -> ((State) -> Wanted)? {
    if let keyPath = keyPath(to: Wanted.self) as? KeyPath<State, Wanted> { return { $0[keyPath: keyPath] } }
    guard let first = stateNode.value as? Wanted else { return nil }
    return { $0 as? Wanted ?? first }
  }

  func keyPath(to wanted: Any.Type) -> PartialKeyPath<State>? {
    wanted == State.self ? \State.self : substates[ObjectIdentifier(wanted)]
  }

  package func state<Wanted>(as wanted: Wanted.Type) -> Wanted? { projection(to: wanted)?(state) }

  package func signal<Wanted>(of wanted: Wanted.Type) -> CurrentValue<Wanted>? {
    if let whole = signal as? CurrentValue<Wanted> { return whole }
    guard let project = projection(to: wanted) else { return nil }
    return signal.sharedMap(key: \Wanted.self) { project($0) }
  }

  package func reportMissing(_ wanted: Any.Type, for user: String, at site: CallSite) {
    let problem = "\(user) needs \(wanted), which a store of \(State.self) cannot supply."
    Misuse.report(problem, remedy: "Call `store.register(substate: \\.path)` first.", at: site)
  }
}

extension Store {
  /// Remembers what a screen shows, so that the next launch can show it while long lists are still loading.
  ///
  ///     let loans = store.remember(store.select(\.loans), as: "loans", in: lifetime)
  ///
  /// The result is `value`, except that from the launch until that is ready it is what was saved under `name`, and
  /// `isBuilding`. That is never another user's or account's, and a clear erases it. Only a database remembers anything.
  ///
  /// A saved screen whose lifetime is given here is restored early too, if those under it are, and so is the first of
  /// each tab. The store then has all but its long lists. Actions, the screens' work and requests to open others wait
  /// for the rest. If one of those screens reads `state`, dispatches or navigates as it is built, they all wait.
  ///
  /// - Parameter firstRows: How many rows are remembered, if the value is `Entities`. Any other value is remembered whole.
  public func remember<Value: Codable & Equatable>(
    _ value: some CurrentValueProtocol<Value>, firstRows count: Int = 50, as name: String, in lifetime: Lifetime
  ) -> CurrentValue<Value> {
    let value = value.readOnly
    guard let saver = saver as? Saver<State> else { return value }
    let phase = saver.launchPhase
    let part = value.select { ($0 as? any RowList)?.firstRows(count) as? Value ?? $0 }
    let isReady = CurrentValue(observing: { phase.value == .over && !value.isBuilding })
    let name = saver.rememberedName(name, in: lifetime.scope)
    // What is behind may be the last user's.
    let ready = CurrentValue(observing: { isReady.value ? part.value : nil })
    var last: Value?
    let save: @MainActor (Value?) -> Void = { [weak saver] value in
      if !isUnchanged(exchange(&last, with: value), value) { saver?.remember(value, as: name, in: lifetime.scope) }
    }
    ready.subscribe(in: lifetime, save)
    // The action that ends a screen may have deleted its rows too, as a logout does.
    lifetime.onEnd { save(ready.untrackedValue) }
    guard phase.untrackedValue != .over else { return value }

    let saved = saver.earlyValues.readOnly.select { $0[name] }.select {
      try? $0.map { try JSON.decode(Value.self, from: $0) }
    }
    // Once the value has been ready, a later pass does not bring the saved one back.
    var hasBeenReady = false
    return CurrentValue(observing: {
      hasBeenReady = hasBeenReady || isReady.value
      return hasBeenReady ? (value.value, isBuilding: false) : (saved.value ?? value.value, isBuilding: true)
    }).withBuildStatus()
  }
}

extension Store {
  /// Calls `receive` with each new state, before any subscriber is given it.
  ///
  /// `isCleared` says that the action comes before a clear, and only ran after it because the store was busy.
  /// Saving that change would bring cleared data back.
  func followChanges(
    in lifetime: Lifetime, clears: PushSignal<Void>, _ receive: @escaping @MainActor (State, _ isCleared: Bool) -> Void
  ) {
    clears.subscribe(in: lifetime) { [weak self] in self?.markPointInOrder() }
    onCommit(in: lifetime) { outcome, state in if outcome.mayHaveChangedState { receive(state, outcome.isBeforeMark) } }
  }
}

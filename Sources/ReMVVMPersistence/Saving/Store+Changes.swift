extension Store {
  /// Calls `receive` after each action that a reducer has handled, before any subscriber is given the state.
  ///
  /// `cleared` names the slices for which the action comes before a clear, and only ran after it because the store was
  /// busy. Saving its change to them would bring cleared data back.
  func followChanges(
    to names: [String], in lifetime: Lifetime, clears: PushSignal<SliceFilter?>,
    _ receive: @escaping @MainActor (State, _ action: any StoreAction, _ cleared: [String]) -> Void
  ) {
    clears.subscribe(in: lifetime) { [weak self] filter in self?.markPointInOrder(names.filter { filter?($0) ?? true })
    }
    onCommit(in: lifetime) { outcome, state in
      if outcome.mayHaveChangedState { receive(state, outcome.action, outcome.marksAhead) }
    }
  }
}

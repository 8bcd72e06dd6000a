extension Store {
  /// Calls `receive` with each new state, before any subscriber is given it.
  ///
  /// `isCleared` says that the action was dispatched before a clear, and only ran after it because the store was busy.
  /// Saving that change would bring cleared data back.
  func followChanges(
    in lifetime: Lifetime, clears: PushSignal<Void>, _ receive: @escaping @MainActor (State, _ isCleared: Bool) -> Void
  ) {
    var bookmarks: [ActionBookmark] = []
    clears.subscribe(in: lifetime) { [weak self] in
      guard let self, let bookmark = bookmark() else { return }
      bookmarks.append(bookmark)
      whenIdle { bookmarks = [] }
    }
    onCommit(in: lifetime) { commit, state in
      if commit.mayHaveChangedState { receive(state, bookmarks.contains { $0.isAfter(commit) }) }
    }
  }
}

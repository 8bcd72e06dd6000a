import ReMVVMSupport

// A server may tell of a change, in an event or a page, before it answers it. Taken in then, a new row would show beside its
// guess, and a count would go up twice.
extension Outbox {
  /// For how long one change may hold up what the server sends.
  private static var patience: Duration { .seconds(5) }

  /// Returns when no echo of the change that is on its way could show twice.
  func waitForAnswer() async {
    guard let store, let synced, let change = synced.next, !change.isUnsent, synced.mayShowTwice(change) else { return }
    if schedule.holdUp?.id != change.id { schedule.holdUp = (change.id, lifetime.clock.now + Self.patience) }
    guard let end = schedule.holdUp?.end, end > lifetime.clock.now else { return }

    let answer = Promise<Void>()
    let wait = lifetime.child()
    defer { wait.end() }
    wait.onEnd { answer.fulfil(()) }
    wait.scope.schedule(at: end) { answer.fulfil(()) }
    store.onCommit(in: wait) { [keyPath] in if $1[keyPath: keyPath].next?.id != change.id { answer.fulfil(()) } }
    await answer.value(isOpenEnded: false)
  }
}

extension Synced {
  fileprivate func mayShowTwice(_ change: PendingChange) -> Bool {
    guard let mutation = change.mutation as? any Mutation<Value>, !(mutation is any Insertion) else { return true }
    return Misuse.ignoring {
      var once = base
      mutation.apply(to: &once)
      var twice = once
      mutation.apply(to: &twice)
      return !StoredValues.areSame(once, twice)
    }
  }
}

/// What an outbox knew after the store's last action.
struct Seen {
  var login: Login = Login()
  var addCount: Int = 0
  var writeCount: Int = 0
  var isSaveDue: Bool = false
  /// The unreadable changes that have been reported.
  var unreadable: Set<PendingChange.ID> = []
}

// The outbox follows the state, so one path serves a new change, a launch, a logout and another process.
extension Outbox {
  func follow(_ store: Store<State>) {
    store.root.scope.keep(self)
    session.add(self)
    let activity = lifetime.clock.activity
    activity.outboxes = activity.outboxes.filter { $0.object != nil } + [Weak<AnyObject>(self)]
    session.changes.subscribe(in: lifetime) { [self] in
      followAccount()
      update()
    }
    session.resets.subscribe(in: lifetime) { [self] in
      schedule.wantsFetch = true
      update()
    }
    followAccount()
    store.onCommit(in: lifetime) { [self] in didCommit($0, state: $1) }
    lifetime.clock.device.online.subscribe(in: lifetime) { [self] _ in update() }
    lifetime.clock.device.onReturn(in: lifetime) { [self] _ in
      schedule.reconnect()
      update()
    }
    // A load that fails has no action.
    store.pipeline.whenIdle { [weak self] in self?.update() }
    lifetime.onEnd { [self] in
      cancelRequest()
      callers.failAll()
    }
    // By then the app has named its mutations.
    lifetime.clock.later { [weak self] in self?.reportUnreadable() }
  }

  private func didCommit(_ outcome: ActionOutcome, state: State) {
    let synced = state[keyPath: keyPath]
    let isAdded = exchange(&seen.addCount, with: synced.addCount) != synced.addCount
    let isWritten = exchange(&seen.writeCount, with: synced.writeCount) != synced.writeCount
    if !callers.performing.isEmpty { callers.match(outcome.dispatched, to: isAdded ? synced.log.last?.id : nil) }
    guard outcome.mayHaveChangedState, type(of: outcome.action) != OutboxAction<Value>.self else { return update() }

    if isAdded || outcome.action is DiscardChange || outcome.action is RetryChange { saveSoon() }
    switch outcome.action {
    case _ where isAdded && !isWritten: break  // The usual action, which is spared the casts.
    case is SavedStateLoaded:
      didReload(state)
    case let retry as RetryChange where retry.id == synced.next?.id:
      schedule.sending.end = .zero
    case let discard as DiscardChange where discard.id == request?.changeID:
      // It is left to finish, or the next change could overtake it.
      request?.isDiscarded = true
    case let write as CacheAction where request?.isFetch == false:
      // A cache takes no reply that has the change in it, unless that is harmless. So this goes under the change's answer.
      if var start = request?.start.take() {
        write.apply(to: &start)
        request?.start = start
      }
    case let event where isWritten && store?.isCallerFromEarlierAccount == false:
      request?.events.append(event)
    default: break
    }
    // A reducer that logs out may simply put a new state in the place of the old.
    if request?.isWanted(by: synced) == false {
      if !(outcome.action is SavedStateLoaded) { schedule.restart(wantsFetch: false) }
      cancelRequest()
    }
    callers.failPerforming { !synced.log.contains(id: $0) }
    update()
  }

  private func followAccount() {
    let new = session.login
    let old = exchange(&seen.login, with: new)
    guard new != old else { return }

    // The first load may tell who was signed in all along. A session that has expired may be renewed by the same user.
    if old.isSignedIn { callers.failRefreshing(with: OutboxError.noAnswer) }
    if new.era != old.era { callers.failAll() }
    cancelRequest()
    schedule.restart(wantsFetch: new.begins(after: old))
    lastError.value = nil
    // It may be a token or an address, which must not be saved.
    types.user = try? new.identity?.user.map { try Arguments("\($0.base)".stableHash) }
    claimData()
  }

  private func claimData() {
    guard let user = types.user, synced?.owner != user else { return }
    commit("signed in") { $0.claim(for: user) }
  }

  /// A kill must not take what the user has just done, so that is saved without the usual delay.
  private func saveSoon() {
    guard store?.saver != nil, !exchange(&seen.isSaveDue, with: true) else { return }
    lifetime.clock.later { [self] in
      seen.isSaveDue = false
      store?.saver?.saveNow()
    }
  }

  /// Call when a load, another process or a clear has changed the state from outside the reducers.
  private func didReload(_ state: State) {
    claimData()
    reportUnreadable()
    guard let request else { return }
    if request.isFetch {
      callers.refreshing += exchange(&request.callers, with: [])
      schedule.wantsFetch = true
      return cancelRequest()
    }
    if !request.events.isEmpty { schedule.wantsFetch = true }
    request.start = state
    request.events = []
  }

  func reportUnreadable() {
    for change in synced?.changes ?? [] where change.status == .unreadable && seen.unreadable.insert(change.id).inserted
    {
      Misuse.report(
        "A saved change called \"\(change.name)\" is kept, but cannot be sent: \(change.failure ?? "it does not take the server's id").",
        remedy: "Name its type in `send`, give a new field `withDefaults(from:)` on the log, or `migrate` it.", at: site
      )
    }
  }
}

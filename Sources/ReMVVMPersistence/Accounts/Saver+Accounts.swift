// These run on a job's thread.
extension Saver {
  /// Points the first session at the storage of the account that was last in use.
  nonisolated func findAccount(of session: Session<State>, in job: StorageJob) throws {
    guard hasAccounts, try job.onMain({ session.needsAccount }) else { return }
    try recovering(session, in: job) {
      let list = try readAccountList(in: job).list
      try job.onMain { [self] in
        let place = try place(of: list.current)
        session.place.update { $0 = place }
        session.needsAccount = false
        if session === self.session { accountList = list }
      }
    }
  }

  /// Moves the store to another account's storage. If it throws, the store stays with the account that it has.
  ///
  /// Each session writes only to its own storage, and the list changes in one write. So a kill leaves one account or the other.
  nonisolated func switchAccount(to account: String?, in job: StorageJob) throws {
    let old = try job.onMain { self.session }
    try findAccount(of: old, in: job)
    guard account != old.place.value.account else { return }
    if try job.onMain({ old.isLoaded }) {
      do { try save(old, in: job) } catch let failure as PersistenceFailure where failure.cause == .cleared {}
    }
    let new = try job.onMain { self.makeSession(in: try self.place(of: account)) }
    try load(new, in: job)
    let list = try editAccountList(in: job) { $0.switching(to: account) }
    try whenStoreIsFree(in: job) { self.show(new, list: list) }
  }

  /// Erases a session that has been cleared, and moves the store to where nobody is signed in, whatever fails.
  nonisolated func logOut(of old: Session<State>, erasing erase: StorageJob.Body, in job: StorageJob) throws {
    // In this order, since a kill in between must not leave data that no account owns.
    let erased = Result { try erase(job) }
    let leaving = old.place.value.account
    let listed = Result {
      hasAccounts ? try editAccountList(in: job) { $0.switching(to: nil, loggingOut: leaving) } : AccountList()
    }
    let new = try job.onMain { self.makeSession(in: self.device) }
    let loaded = Result {
      // Its storage may be the one that could not be erased.
      if leaving == nil { try erased.get() }
      try load(new, in: job)
    }
    try whenStoreIsFree(in: job) { [self] in
      show(new, list: (try? listed.get()) ?? (accountList ?? AccountList()).switching(to: nil, loggingOut: leaving))
    }
    _ = try (erased.get(), listed.get(), loaded.get())
  }

  private nonisolated func readAccountList(in job: StorageJob) throws -> (list: AccountList, revisions: Revisions) {
    let stored = try device.backend.read(ReadRequest(version: nil, names: [], revisions: nil))
    let slice = stored?.contents.slices[AccountList.sliceName] ?? stored?.inherited?.slices[AccountList.sliceName]
    do {
      let list = try slice.map { try JSON.decode(AccountList.self, from: $0.json) }
      // The storage may have been deleted since it was read.
      let known = try job.onMain { self.accountList ?? AccountList().switching(to: self.settings.accounts?.first) }
      return (list ?? known, stored?.revisions ?? [:])
    } catch let error as DecodingError {
      throw PersistenceFailure(.damaged, "its list of accounts is damaged", because: error)
    }
  }

  private nonisolated func editAccountList(in job: StorageJob, _ edit: (AccountList) -> AccountList) throws
    -> AccountList
  {
    while true {
      do {
        let (old, revisions) = try readAccountList(in: job)
        let list = edit(old)
        let slices = [AccountList.sliceName: SliceWrite(.value(try JSON.encode(list)))]
        try device.backend.write(Commit(version: nil, expected: revisions, slices: slices))
        return list
      } catch  where !(error is Conflict) {
        throw PersistenceError(error, whileTryingTo: "note the account in", at: device.storage.location)
      } catch {}
    }
  }
}

extension Saver {
  private func place(of account: String?) throws -> Place {
    guard let account, let storage = settings.accounts?.storage(of: account) else { return device }
    guard !storage.isSame(as: device.storage), !storage.isSame(as: session.place.value.storage) else {
      throw PersistenceFailure(.storage, "the account \"\(account)\" needs a storage of its own")
    }
    return Place(storage, account: account, isInterrupted: queue.isInterrupted)
  }

  private func makeSession(in place: Place) -> Session<State> {
    var state = initial
    settings.accounts?.share(session.changes.state, &state)
    return Session(
      in: place, slices: settings.slices, initial: initial, state: state, reducers: session.reducers)
  }

  /// Puts another account's state and screens in the place of the present ones.
  private func show(_ new: Session<State>, list: AccountList) {
    endLaunch()
    let old = session
    let share: @MainActor (State, inout State) -> Void = { [settings] in settings.accounts?.share($0, &$1) }
    let change: @MainActor () -> Void = { [self] in
      var state = new.changes.state
      share(old.changes.state, &state)
      _ = new.follow(state, after: nil)
      new.arrival = (store?.beginEra(isNewUser: true) ?? Origin.beginEra(), share)
      closing.append(old)
      session = new
      accountList = list
      showState()
    }
    for saver in screenSavers { saver.suspend() }
    // A link that waits for a login survives it.
    if old.place.value.account != nil { store?.dropWaitingLinks() }
    if let store { store.replacingScreens(around: change) } else { change() }
    if new.isLoaded { didLoad() } else { accountChanges.value = () }
    saveNow()
  }
}

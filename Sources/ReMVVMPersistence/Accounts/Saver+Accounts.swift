// These run on a job's thread. Each session writes only to its own storage, and the list of accounts changes in one
// write. So a kill at any moment leaves one account or the other in use.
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
        accountList = list
      }
    }
  }

  /// Moves the store to another account's storage. If it throws, the store stays with the account that it has.
  nonisolated func switchAccount(to account: String?, in job: StorageJob) throws {
    try findAccount(of: job.onMain { self.session }, in: job)
    _ = try followOtherProcesses(onlyOutOfAnAccount: true, in: job)
    try move(to: account, in: job) { try editAccountList(in: job) { $0.switching(to: account) } }
  }

  /// Does here what another process has done to the list of accounts.
  ///
  /// - Returns: Whether unsaved changes were dropped, because their account has been logged out of.
  nonisolated func followOtherProcesses(onlyOutOfAnAccount: Bool, in job: StorageJob) throws -> Bool {
    // A list that cannot be read must not keep an account from being saved.
    guard hasAccounts, let old = try job.onMain({ self.session.needsAccount ? nil : self.session }),
      let (list, isChanged) = try? readAccountList(in: job), isChanged
    else { return false }
    guard let account = old.place.value.account, !list.all.contains(account) else {
      if !onlyOutOfAnAccount { try move(to: list.current, in: job) { try job.onMain { self.accountList = list } } }
      return false
    }
    let hasDropped = try job.onMain {
      old.isLoggedOut = true
      self.accountList = list
      return old.hasChanges
    }
    try leave(old, for: list.current, in: job)
    return hasDropped
  }

  /// Erases an account and forgets it. If that is the one in use, the store leaves it whatever fails.
  nonisolated func logOut(of named: String?, in job: StorageJob) throws {
    let shown = try job.onMain { self.session }
    try findAccount(of: shown, in: job)
    let account = named ?? shown.place.value.account
    guard account != nil || !hasAccounts else { return }
    let isShown = account == shown.place.value.account
    let session = isShown ? shown : try job.onMain { self.makeSession(in: try self.place(of: account)) }
    try job.onMain { [self] in
      for old in closing + [session] where old.place.value.account == account { old.isLoggedOut = true }
      if isShown { return beginClear(where: nil) }
      session.willErase(Erasure(), era: 0)
      closing.append(session)
    }
    // In this order, since a kill in between must not leave data that no account owns.
    let erased = Result { try finishClear(of: session, in: job) }
    let listed = Result { if hasAccounts { try editAccountList(in: job) { $0.removing(account) } } }
    let left = Result { if isShown { try leave(session, for: nil, in: job) } }
    try job.onMain { self.accountChanges.value = () }
    _ = try (erased.get(), listed.get(), left.get())
  }

  /// - Parameter note: Makes the change last. It is called once nothing else can fail.
  private nonisolated func move(to account: String?, in job: StorageJob, noting note: () throws -> Void) throws {
    let old = try job.onMain { self.session }
    guard account != old.place.value.account else {
      try note()
      return try job.onMain { self.accountChanges.value = () }
    }
    if try job.onMain({ old.isLoaded }) {
      do { try save(old, in: job) } catch let failure as PersistenceFailure where failure.cause == .cleared {
        try job.onMain { self.tell(self.error(failure, "save")) }
      }
    }
    let new = try job.onMain { self.makeSession(in: try self.place(of: account)) }
    try load(new, in: job)
    try note()
    try whenStoreIsFree(in: job) { self.show(new) }
  }

  /// Moves the store out of an account that has ended, even if the next one cannot be loaded.
  private nonisolated func leave(_ old: Session<State>, for account: String?, in job: StorageJob) throws {
    let new = try job.onMain { [self] in
      // The new session may be on the very storage that could not be erased, and its load must wait for that.
      closing.append(old)
      return makeSession(in: (try? place(of: account)) ?? device)
    }
    let loaded = Result { try load(new, in: job) }
    try whenStoreIsFree(in: job) { self.show(new) }
    try loaded.get()
  }
}

extension Saver {
  /// Throws for work that began for an earlier account, and would otherwise end the present one.
  func checkCallerIsNotLate(to verb: String) throws(PersistenceError) {
    guard store?.isCallerFromEarlierAccount == true else { return }
    throw error(PersistenceFailure(.cleared, "the work that asked for it began for an account that has ended"), verb)
  }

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
    return Session(in: place, slices: settings.slices, initial: initial, state: state, reducers: session.reducers)
  }

  /// Puts another account's state and screens in the place of the present ones.
  private func show(_ new: Session<State>) {
    endLaunch()
    let old = session
    let share: @MainActor (State, inout State) -> Void = { [settings] in settings.accounts?.share($0, &$1) }
    let change: @MainActor () -> Void = { [self] in
      var state = new.changes.state
      share(old.changes.state, &state)
      _ = new.follow(state, after: nil)
      new.arrival = (beginEra(at: new.place.value.account == nil ? .logout : .signIn), share)
      if !old.isLoggedOut { closing.append(old) }
      session = new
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

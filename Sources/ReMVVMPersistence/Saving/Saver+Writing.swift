extension Saver {
  /// Resets the slices in the store at once, and returns the job that removes them from the storage.
  func clearing(where filter: (@Sendable (String) -> Bool)?) throws(PersistenceError) -> Job {
    if store?.isCallerFromEarlierAccount == true {
      // The answer to a logout may well clear again, which is harmless until there is something new to lose.
      let slices = session.slices.filter { filter?($0.name) != false }
      if session.arrival != nil || slices.contains(where: { !$0.isUnchanged(initial, session.changes.state) }) {
        try checkCallerIsNotLate(to: "clear")
      }
    } else {
      beginClear(where: filter)
      Origin.current?.enterNewEra()
    }
    return { [session] _ in { try self.finishClear(of: session, in: $0) } }
  }

  func beginClear(where filter: (@Sendable (String) -> Bool)?) {
    let erasure = Erasure(where: filter, knownNames: session.names.union(screenSavers.map(\.name)))
    session.willErase(erasure, era: beginEra(at: erasure.coversUnknownSlices ? .logout : .partialClear))
    for saver in screenSavers where erasure.covers(saver.name) { saver.didClear() }
    if session.endsAccount(erasure) { store?.dropWaitingLinks() }
    let cleared = session.slices.filter { erasure.covers($0.name) }
    // A store that is launching has only initial values, and is given none that are being cleared.
    guard !cleared.isEmpty, launching == nil else { return }
    editState { [accounts = session.isLoggedOut ? settings.accounts : nil] state in
      let old = state
      for slice in cleared { slice.reset(in: &state) }
      accounts?.share(old, &state)
    }
  }

  /// The job that does all that any session has pending.
  func saving(_ job: StorageJob) -> StorageJob.Body {
    // Usually there is only a write to make, and it then needs no visit to the main actor until it is done.
    let isUsual = !hasAccounts && closing.isEmpty && session.isLoaded && session.erasures.isEmpty
    if isUsual, let prepared = try? prepare(session, in: job) {
      return { [session] in try self.save(session, prepared: prepared, in: $0) }
    }
    return { job in
      let hasDropped = try self.followOtherProcesses(onlyOutOfAnAccount: true, in: job)
      for earlier in try job.onMain({ self.closing }) {
        // It must not fail a flush of the account that is in use.
        do { try self.close(earlier, in: job) } catch let error as PersistenceError {
          try job.onMain {
            if exchange(&earlier.closingFailure, with: error.reason) != error.reason { self.tell(error) }
          }
        }
      }
      try self.save(job.onMain { self.session }, in: job)
      if hasDropped { throw PersistenceFailure.clearedElsewhere }
    }
  }
}

// These run on a job's thread.
extension Saver {
  nonisolated func save(_ session: Session<State>, prepared: Session<State>.Save? = nil, in job: StorageJob) throws {
    if prepared == nil {
      // Clearing first means that cleared data is gone even if the write fails.
      try erase(session, in: job)
      if try job.onMain({ !session.isLoaded && !session.isLoggedOut }) { try load(session, in: job) }
    }
    var prepared = prepared
    try recovering(session, in: job) { try write(session, prepared: prepared.take(), in: job) }
  }

  nonisolated func finishClear(of session: Session<State>, in job: StorageJob) throws {
    do {
      try erase(session, in: job)
      try scrub(session, in: job)
    } catch {
      throw try job.onMain { self.error(error, "clear", in: session) }
    }
    try job.onMain { self.saveSoon() }
    // What kept the load from succeeding may be gone now.
    if try job.onMain({ !session.isLoaded && !session.isLoggedOut }) { try? load(session, in: job) }
  }

  /// Finishes the session of an earlier account, and lets go of it.
  nonisolated func close(_ session: Session<State>, in job: StorageJob) throws {
    do {
      if try job.onMain({ session.needsSave }) { try save(session, in: job) }
      if try job.onMain({ session.needsScrub }) { try scrub(session, in: job) }
    } catch {
      throw try job.onMain { self.error(error, session.isLoggedOut ? "clear" : "save", in: session) }
    }
    try job.onMain { self.closing.removeAll { $0 === session } }
  }

  private func prepare(_ session: Session<State>, in job: StorageJob) throws -> Session<State>.Save? {
    session.isLoggedOut ? nil : try Session.Save(of: session, version: settings.schema.version, in: job)
  }

  private nonisolated func write(_ session: Session<State>, prepared: Session<State>.Save?, in job: StorageJob) throws {
    var prepared = prepared
    var hasDropped = false
    while let save = try prepared.take() ?? job.onMain({ try self.prepare(session, in: job) }) {
      let commit = try save.encode(in: job)
      do {
        try session.place.value.backend.write(commit)
      } catch is Conflict {
        if try read(session, in: job) { hasDropped = true }
        continue
      } catch {
        if commit.hasPassedCheck.value { try job.onMain { session.unconfirmed = save } }
        throw error
      }
      job.withNextStep { session.didWrite(save) }
      // The data is saved, so the rest can wait if it fails now.
      if save.needsScrub { try? scrub(session, in: job) }
      break
    }
    if hasDropped { throw PersistenceFailure.clearedElsewhere }
  }

  /// Carries out the pending clears, which needs no load.
  nonisolated func erase(_ session: Session<State>, in job: StorageJob) throws {
    while let (erasure, endsAccount, needsUpgrade) = try job.onMain({
      session.erasures.first.map { ($0, session.endsAccount($0), session.needsUpgrade) }
    }) {
      try findAccount(of: session, in: job)
      // An unsaved migration may have left the slice under another name.
      if needsUpgrade, !erasure.isTotal { try? write(session, prepared: nil, in: job) }
      let place = session.place.value
      do {
        if endsAccount { try place.storage.removeBackups() }
        try place.backend.erase(erasure)
      } catch  where erasure.isTotal || erasure.coversUnknownSlices && PersistenceFailure(error).cause.isDamage {
        try place.backend.destroy()
        try place.backend.erase(erasure)
        if endsAccount { try place.storage.removeBackups() }
      }
      try job.onMain { session.didErase(erasure) }
    }
  }

  private nonisolated func scrub(_ session: Session<State>, in job: StorageJob) throws {
    try job.onMain { session.needsScrub = true }
    try session.place.value.backend.scrub()
    try job.onMain { session.needsScrub = false }
  }
}

extension Saver {
  /// Resets the slices in the store at once, and returns the job that removes them from the storage.
  func clearing(where filter: (@Sendable (String) -> Bool)?) throws(PersistenceError) -> Job {
    let slices = session.slices.filter { filter?($0.name) != false }
    if store?.isCallerFromEarlierAccount != true {
      beginClear(where: filter)
      Origin.current?.enterNewEra()
    } else if session.arrival != nil || slices.contains(where: { !$0.isUnchanged(initial, session.changes.state) }) {
      try checkCallerIsNotLate(to: "clear")
    } else if slices.isEmpty {
      beginClear(where: filter)
    }
    // Otherwise the answer to a logout has asked for it again. A new era would bar a login that has begun meanwhile.
    return { [session] _ in { try self.finishClear(of: session, in: $0) } }
  }

  func beginClear(where filter: (@Sendable (String) -> Bool)?) {
    let erasure = Erasure(where: filter, knownNames: session.names.union(screenSavers.map(\.name)))
    session.willErase(erasure, era: beginEra(at: erasure.coversUnknownSlices ? .logout : .partialClear))
    for saver in screenSavers where erasure.covers(saver.name) { saver.didClear() }
    if session.endsAccount(erasure) { store?.dropWaitingLinks() }
    let cleared = session.slices.filter { erasure.covers($0.name) }
    // A store that is launching has only initial values, and is given none that are being cleared.
    if launching != nil, !session.isLoaded { hideFirstScreens() }
    guard !cleared.isEmpty, launching == nil else { return }
    editState { [accounts = session.isLoggedOut ? settings.accounts : nil] state in
      let old = state
      for slice in cleared { slice.reset(in: &state) }
      accounts?.share(old, &state)
    }
  }
}

// These run on a job's thread.
extension Saver {
  nonisolated func finishClear(of session: Session<State>, in job: StorageJob) throws {
    do {
      let mayRebuild = try job.onMain {
        self.policy != .fail || session.erasures.contains(where: \.coversUnknownSlices)
      }
      try erase(session, in: job)
      do { try scrub(session, in: job) } catch let failure as PersistenceFailure
        where failure.cause.isDamage && mayRebuild
      {
        // Only a new file is sure to have none of the cleared bytes.
        _ = try session.place.value.backend.setDamageAside(keepingReadableSlices: true)
        try session.place.value.storage.removeBackups()
        try job.onMain { self.tell(self.error(failure, "keep all of", in: session)) }
      }
    } catch {
      throw try job.onMain { self.error(error, "clear", in: session) }
    }
    try job.onMain { self.saveSoon() }
    // What kept the load from succeeding may be gone now.
    if try job.onMain({ !session.isLoaded && !session.isLoggedOut }) { try? load(session, in: job) }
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
      try recovering(session, in: job) {
        do {
          if endsAccount { try place.storage.removeBackups() }
          try place.backend.erase(erasure)
        } catch {
          // What cannot be read or has no room to be edited can still be removed, if nothing in it need be kept.
          guard erasure.isTotal || erasure.coversUnknownSlices && PersistenceFailure(error).cause.isDamage else {
            throw error
          }
          try place.backend.destroy()
          try place.backend.erase(erasure)
          try place.storage.removeBackups()
        }
      }
      try job.onMain { session.didErase(erasure) }
    }
  }

  nonisolated func scrub(_ session: Session<State>, in job: StorageJob) throws {
    try job.onMain { session.needsScrub = true }
    try session.place.value.backend.scrub()
    try job.onMain { session.needsScrub = false }
  }
}

extension Saver {
  /// Resets the slices in the store at once, and returns the job that removes them from the storage.
  func beginClear(where filter: (@Sendable (String) -> Bool)?) -> StorageJob.Body {
    let erasure = Erasure(where: filter, knownNames: session.names.union(screenSavers.map(\.name)))
    let era = store?.beginEra(isNewUser: erasure.coversUnknownSlices) ?? Origin.beginEra()
    Origin.current?.enterNewEra()
    session.willErase(erasure, era: era)
    didClear(where: erasure.covers, endsAccount: session.endsAccount(erasure))
    let cleared = session.slices.filter { erasure.covers($0.name) }
    // A store that is launching has only initial values, and is given none that are being cleared.
    if !cleared.isEmpty, launching == nil { editState { for slice in cleared { slice.reset(in: &$0) } } }

    return { [session] job in
      try self.erase(session, in: job)
      try self.scrub(session, in: job)
      try job.onMain { self.saveSoon() }
      // What kept the load from succeeding may be gone now.
      if try job.onMain({ !session.isLoaded && !session.isLoggedOut }) { try? self.load(session, in: job) }
    }
  }

  /// The job that does all that any session has pending.
  func saving(_ job: StorageJob) -> StorageJob.Body {
    // Usually there is only a write to make, and it then needs no visit to the main actor until it is done.
    let isUsual = closing.isEmpty && session.isLoaded && session.erasures.isEmpty
    let prepared = isUsual ? try? prepare(session, in: job) : nil
    return { [session, closing] job in
      let earlier = Result { for session in closing { try self.close(session, in: job) } }
      try self.save(session, prepared: prepared, in: job)
      try earlier.get()
    }
  }

  func didClear(where isCleared: (String) -> Bool, endsAccount: Bool) {
    for saver in screenSavers where isCleared(saver.name) { saver.didClear() }
    if endsAccount { store?.dropWaitingLinks() }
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

  /// Finishes the session of an earlier account, and lets go of it.
  nonisolated func close(_ session: Session<State>, in job: StorageJob) throws {
    do {
      try erase(session, in: job)
      if try job.onMain({ session.isLoaded && session.needsSave }) { try save(session, in: job) }
      if try job.onMain({ session.needsScrub }) { try scrub(session, in: job) }
    } catch {
      throw try job.onMain { self.error(error, "save", in: session) }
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

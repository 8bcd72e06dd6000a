extension Saver {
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

  /// Finishes the session of an earlier account, and releases it.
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

  nonisolated func write(_ session: Session<State>, prepared: Session<State>.Save?, in job: StorageJob) throws {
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
}

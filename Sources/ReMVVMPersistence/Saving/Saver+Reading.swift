import Foundation

// These run on a job's thread.
extension Saver {
  nonisolated func load(_ session: Session<State>, in job: StorageJob) throws {
    do {
      try findAccount(of: session, in: job)
      // What an earlier visit to the account has left unsaved or unerased comes first.
      let account = session.place.value.account
      let earlier = try job.onMain { self.closing.prefix { $0 !== session } }
      for earlier in earlier where earlier.place.value.account == account {
        try close(earlier, in: job)
      }
      try recovering(session, in: job) {
        guard try read(session, in: job) else { return }
        try job.onMain { self.tell(self.error(PersistenceFailure.clearedElsewhere, "save", in: session)) }
      }
    } catch {
      throw try job.onMain {
        let error = self.error(error, "read", in: session)
        if !session.isLoaded { session.loadError = error }
        return error
      }
    }
  }

  /// Runs `body`. If that meets damage and the policy allows, it sets the damage aside and tries again.
  nonisolated func recovering(_ session: Session<State>, in job: StorageJob, _ body: () throws -> Void) throws {
    // There may be two files to set aside: the storage, and the one that it takes over.
    for _ in 0..<2 {
      do { return try body() } catch let failure as PersistenceFailure where failure.cause.isDamage {
        let (policy, isLoaded) = try job.onMain { (self.policy, session.isLoaded) }
        guard policy != .fail else { throw failure }
        let backend = session.place.value.backend
        let backup = try backend.setDamageAside(keepingReadableSlices: isLoaded || policy == .keepReadableSlices)
        try job.onMain { self.tell(self.error(failure.keptAt(backup), "read", in: session)) }
      }
    }
    try body()
  }

  /// Takes in what the storage has. Nothing changes until every slice is decoded, and then the state changes in one step.
  ///
  /// - Returns: Whether unsaved changes were dropped, because another process has cleared their slices.
  nonisolated func read(_ session: Session<State>, in job: StorageJob) throws -> Bool {
    let backend = session.place.value.backend
    let (request, skipsDamage) = try job.onMain { [self] in
      let skipsDamage = policy == .keepReadableSlices || policy == .startAfresh && session.isLoaded
      return (session.request(version: settings.schema.version), skipsDamage)
    }
    let found = try backend.read(request) { stored in
      let reading = try job.onMain {
        try session.migrate(stored, with: self.settings.schema, skipsBadRows: skipsDamage, in: job)
      }
      let rawValues = try reading.loaded.values(except: reading.registeredNames)
      var decoded: [String: DecodedSlice] = [:]
      var losses = reading.displacement.map { [$0] } ?? []
      func decode(_ decodings: [(name: String, work: CodingWork<DecodedSlice>)]) throws {
        for (name, work) in decodings {
          do {
            decoded[name] = try work.perform(in: job)
            if let damage = decoded[name]?.damage { losses.append(damage) }
          } catch let failure as PersistenceFailure where skipsDamage && failure.cause == .damaged {
            losses.append(failure)
          }
        }
      }

      let firstScreens =
        reading.loaded.needsUpgrade || request.revisions != nil ? nil : rawValues[FirstScreens.sliceName]
      let long = try stored.rows.filter { try firstScreens != nil && $1.isLong }
      try decode(reading.decodings.filter { long[$0.name] == nil })
      if let firstScreens, !long.isEmpty, losses.isEmpty {
        // It waits, or the decoding would take the main actor's core.
        try job.onMain { [decoded] in self.showFirstScreens(from: firstScreens, with: decoded, of: session) }
      }
      try decode(reading.decodings.filter { long[$0.name] != nil })
      return (stored, reading, decoded, rawValues, losses)
    }
    guard let (stored, reading, decoded, rawValues, losses) = found else { return false }
    let backup = losses.isEmpty ? nil : try backend.backUp()
    let remarks = [stored.notice] + reading.decodings.map { decoded[$0.name]?.notice }
    let notices = losses.map { $0.keptAt(backup) } + remarks.compactMap { $0 }

    return try whenStoreIsFree(in: job) { [self] in
      if stored.needsScrub { session.needsScrub = true }
      let hasDropped = try takeIn(reading, decoded: decoded, rawValues: rawValues, for: session)
      for notice in notices { tell(error(notice, "read all of", in: session)) }
      if session === self.session { endLaunch() }
      return hasDropped
    }
  }

  /// Runs `body` on the main actor, between two of the store's actions.
  nonisolated func whenStoreIsFree<Value>(in job: StorageJob, _ body: @escaping @MainActor () throws -> Value) throws
    -> Value
  {
    while true {
      let value = try job.onMain { [self] in launching == nil && store?.isBusy == true ? nil : try [body()] }
      if let value { return value[0] }
      // An action can be in progress here only if it runs a run loop of its own, as a modal panel does.
      Thread.sleep(forTimeInterval: 0.05)
    }
  }
}

extension Saver {
  /// The job that loads the session which the store shows.
  func loading(_: StorageJob) -> StorageJob.Body {
    { job in
      if try self.followOtherProcesses(onlyOutOfAnAccount: false, in: job) {
        try job.onMain { self.tell(self.error(PersistenceFailure.clearedElsewhere, "save")) }
      }
      try self.load(job.onMain { self.session }, in: job)
    }
  }
}

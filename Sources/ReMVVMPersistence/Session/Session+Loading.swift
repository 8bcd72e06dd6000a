import Foundation

/// What one read has found, before it is decoded.
struct Reading: Sendable {
  let loaded: LoadedState
  let registeredNames: Set<String>
  /// For the slices that are new to the session.
  let decodings: [(name: String, work: CodingWork<DecodedSlice>)]
  /// The slices that another process has cleared.
  let cleared: Set<String>
  /// Set if a value of the storage's own gives way to an inherited one.
  let displacement: PersistenceFailure?
}

extension Session {
  func request(version: Int) -> ReadRequest {
    ReadRequest(version: version, revisions: isLoaded ? revisions : nil)
  }

  func migrate(_ stored: StoredState, with schema: Schema, skipsBadRows: Bool, in job: StorageJob) throws -> Reading {
    settleUnconfirmedSave(by: stored.revisions)
    let defaults = Dictionary(uniqueKeysWithValues: slices.map { ($0.name, $0.defaults(in: job)) })
    let lists = Set(slices.filter(\.isList).map(\.name))
    let loaded = try LoadedState(stored, schema: schema, defaults: defaults, lists: lists)
    let cleared = names.filter { isLoaded && loaded.marks.hasCleared($0, since: marks) && !$0.isReservedSliceName }

    let keepsRows = place.value.backend.keepsRows
    var decodings: [(name: String, work: CodingWork<DecodedSlice>)] = []
    for slice in slices where !isBeingErased(slice.name) {
      guard let found = loaded.slices[slice.name] else { continue }
      let isKnown = isLoaded && found.origin == .storage && loaded.revisions[slice.name] == revisions[slice.name]
      guard !isKnown || cleared.contains(slice.name) else { continue }
      let decoder = SliceDecoder(
        defaults: slice.defaults(in: job), keepsRows: keepsRows, skipsBadRows: skipsBadRows,
        knownRevision: revisions[slice.name])
      decodings.append((slice.name, slice.decoding(found, replacing: changes.base, with: decoder)))
    }

    let lost = loaded.displaced.filter { name, json in defaults[name].flatMap { try? JSON.encode($0.initial) } != json }
    let displacement = lost.keys.min().map {
      PersistenceFailure(
        .migration, "it had a value for \"\($0)\" already, and the one that it takes over replaces that")
    }
    return Reading(
      loaded: loaded, registeredNames: Set(slices.map(\.name)), decodings: decodings, cleared: cleared,
      displacement: displacement)
  }

  /// Makes what was read the base of the unsaved changes. It changes nothing if it throws.
  ///
  /// Changes to different slices or rows are merged, so an action that names a row by its position still means that row.
  /// Where both writers have changed the same one, or nothing was loaded before, the unsaved actions are reduced again.
  ///
  /// - Parameter decoded: It lacks the slices that could not be decoded.
  /// - Returns: Whether the state has changed.
  func takeIn(_ reading: Reading, decoded: [String: DecodedSlice], rawValues: [String: Data]) throws -> Bool {
    // A clear may have come while the slices were decoded.
    let decoded = decoded.filter { !isBeingErased($0.key) }
    var base = changes.base
    var state = isLoaded ? changes.state : base
    var isMerged = isLoaded
    for slice in slices {
      if let theirs = decoded[slice.name], !slice.merge(theirs, base: &base, state: &state) { isMerged = false }
    }
    guard isMerged || changes.isComplete else {
      let limit = UnsavedChanges<State>.stepLimit
      throw PersistenceFailure(.storage, "over \(limit) actions have not been saved, too many to repeat")
    }
    let isChanged = !isLoaded || !decoded.isEmpty || slices.contains { reading.cleared.contains($0.name) }
    if !isMerged {
      state = repeatingActions(on: base)
    } else if isChanged {
      reduce(loadedAction, into: &state)
    }

    let loaded = reading.loaded
    for slice in slices {
      if let theirs = decoded[slice.name] {
        slice.adopt(theirs.coder)
      } else if loaded.revisions[slice.name] == nil || loaded.removed.contains(slice.name)
        || reading.decodings.contains(where: { $0.name == slice.name })
      {
        slice.didLose()
      }
    }
    rawSlices.takeIn(loaded, values: rawValues) { name in
      name == ClearMarks.sliceName || isBeingErased(name) || slices.contains { $0.name == name }
    }
    revisions = loaded.revisions
    marks = loaded.marks
    needsUpgrade = loaded.needsUpgrade
    includesInherited = loaded.includesInherited
    didLoad(base: base, state: state)
    return isChanged
  }

  /// Call when the storage has been set aside, to go on with the state as it is.
  func startAfresh() {
    revisions = [:]
    unconfirmed = nil
    needsUpgrade = false
    includesInherited = false
    rawSlices.didLose { _ in true }
    for slice in slices { slice.didLose() }
    didLoad(base: changes.base, state: changes.state)
  }

  private func didLoad(base: State, state: State) {
    isLoaded = true
    loadError = nil
    changes.base = base
    changes.state = state
    changes.isOpen = true
    closeChangesIfSaved()
  }
}

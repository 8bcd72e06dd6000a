import Foundation

/// Holds the slices that should be saved, and writes or clears them in the storage, one job at a time.
///
/// Invariants:
///
/// - Jobs run in the order in which they were queued, and never overlap.
/// - A job carries no data. It reads `clears`, `needsWrite` and the slices when it starts, so saves that pile up behind a
///   slow disk become one write, and a write that was queued before a clear cannot bring the data back.
/// - A job resets `needsWrite` before it suspends, so a change made meanwhile sets it again. A job that fails leaves its
///   work pending, so the next job retries.
/// - A pending clear runs before any write.
/// - While `loadError` is set only loads touch the storage, so unreadable data is never overwritten.
@MainActor final class StateWriter {
  typealias Job = @MainActor () async -> PersistenceError?

  let backend: any Backend
  var loadError: PersistenceError?
  /// The slices whose newest value could not be handed over, and why. While there are any, a flush fails.
  var refusals: [String: PersistenceError] = [:]
  var slices: [String: any AnyTrackedSlice] = [:]
  private(set) var revisions: Revisions = [:]

  private let location: String
  private let version: Int
  /// Independent of the store's lifetime, so that a write in progress or a last flush can outlive the store.
  private let lifetime: Lifetime
  private let debouncer: Debouncer
  private let errorHandler: @MainActor (PersistenceError) -> Void
  private var isHandlingError: Bool = false
  private var lastChangeWasFromErrorHandler: Bool = false

  private var needsWrite: Bool = false
  /// Whether the storage holds an older form of what was loaded, which may have cleared data under another name.
  private var needsUpgrade: Bool = false
  private var includesInherited: Bool = false
  /// The clears that have not been carried out. `nil` clears everything.
  private var clears: [SliceFilter?] = []

  init(
    storage: any StateStorage, version: Int, clock: AppClock, delays: Debouncer.Delays,
    onError: @escaping @MainActor (PersistenceError) -> Void
  ) {
    backend = (storage as? any DatabaseStorage)?.makeBackend() ?? JSONBackend(storage)
    location = storage.location
    self.version = version
    errorHandler = onError
    lifetime = Lifetime(clock: clock)
    debouncer = Debouncer(in: lifetime.scope, delays: delays)
  }

  // MARK: Slices

  /// The JSON of a slice that is not part of the state, or `nil` if `name` is registered as one that is.
  func rawSlice(_ name: String) -> TrackedSlice<Data?>? {
    if slices[name] == nil { slices[name] = TrackedSlice(name: name, coder: RawCoder(), isSendable: true) }
    return (slices[name] as? TrackedSlice<Data?>).flatMap { $0.coder is RawCoder ? $0 : nil }
  }

  func isBeingCleared(_ name: String) -> Bool {
    clears.contains { $0?(name) ?? true }
  }

  /// Whether another process has cleared the slice since it was last read or written.
  func isMissing(_ name: String, from newer: Revisions) -> Bool { revisions[name] != nil && newer[name] == nil }

  func didLoad(_ loaded: LoadedState, needsRewrite: Bool, hasChanges: Bool) {
    for name in revisions.keys where isMissing(name, from: loaded.revisions) {
      rawSlice(name)?.didLoad(nil, needsBase: false)
    }
    for name in loaded.removed { rawSlice(name)?.didLoad(.some(nil), needsBase: true) }
    for (name, slice) in loaded.slices where !isBeingCleared(name) {
      let isStored = slice.origin == .storage
      if !isStored || slice.stored.rowIDs == nil { rawSlice(name)?.didLoad(slice.stored.json, needsBase: !isStored) }
    }
    loadError = nil
    revisions = loaded.revisions
    includesInherited = loaded.includesInherited
    needsUpgrade = needsUpgrade || loaded.needsUpgrade || needsRewrite
    if hasChanges || needsUpgrade || needsWrite { saveSoon() }
    if !clears.isEmpty { runInBackground(erase) }
  }

  func didStartAfresh() {
    loadError = nil
    if needsWrite { saveSoon() }
  }

  // MARK: Requests

  func saveSoon() {
    needsWrite = true
    // A handler that notes each failure in a saved slice would otherwise cause the next failure, without end.
    if exchange(&lastChangeWasFromErrorHandler, with: isHandlingError), isHandlingError { return }
    debouncer.recordChange { [weak self] in if let self { runInBackground(write) } }
  }

  func flush() async throws(PersistenceError) {
    debouncer.cancel()
    try await Self.wait { enqueue(unlessLoadFailed(write), then: $0) }
    if let refusal = refusals.min(by: { $0.key < $1.key }) { throw refusal.value }
  }

  func clear(where filter: SliceFilter?) async throws(PersistenceError) {
    discardSlices(where: filter)
    try await Self.wait { enqueue(unlessLoadFailed(erase), then: $0) }
  }

  func clearInBackground(where filter: SliceFilter?) {
    discardSlices(where: filter)
    runInBackground(erase)
  }

  func onError(_ error: PersistenceError) {
    let wasHandling = exchange(&isHandlingError, with: true)
    errorHandler(error)
    isHandlingError = wasHandling
  }

  func report(_ error: any Error, whileTryingTo verb: String) {
    onError(failure(error, verb))
  }

  func failure(_ error: any Error, _ verb: String) -> PersistenceError {
    PersistenceError(error, whileTryingTo: verb, at: location)
  }

  private func discardSlices(where filter: SliceFilter?) {
    clears.append(filter)
    for (name, slice) in slices where filter?(name) ?? true {
      slice.discard()
      refusals[name] = nil
    }
    guard filter == nil else { return }
    debouncer.cancel()
    needsWrite = false
  }

  // MARK: Jobs

  /// A job must retain the writer, which owns the lifetime, so that it is never cancelled.
  func enqueue(_ job: @escaping Job, then finish: @escaping @MainActor (PersistenceError?) -> Void) {
    lifetime.run(key: "storage", policy: .queue, job, then: finish)
  }

  private func unlessLoadFailed(_ job: @escaping Job) -> Job {
    { [self] in loadError == nil ? await job() : loadError }
  }

  private func runInBackground(_ job: @escaping Job) {
    enqueue(unlessLoadFailed(job)) { [self] in $0.map(onError) }
  }

  /// Waits, even if the task is cancelled, until `start` has called back.
  static func wait(for start: (@escaping @MainActor (PersistenceError?) -> Void) -> Void) async throws(PersistenceError)
  {
    let error = await withCheckedContinuation { caller in start { caller.resume(returning: $0) } }
    if let error { throw error }
  }

  private func erase() async -> PersistenceError? {
    while !clears.isEmpty {
      let count = clears.count
      let filters = clears.compactMap { $0 }
      do {
        if filters.count < count {
          try await inBackground { [backend] in try backend.removeAll() }
          revisions = [:]
          needsUpgrade = false
          includesInherited = false
        } else {
          guard try await commit(erasing: { name in filters.contains { $0(name) } }) else { continue }
        }
      } catch {
        return failure(error, "clear")
      }
      clears.removeFirst(count)
    }
    return nil
  }

  private func write() async -> PersistenceError? {
    while true {
      // Clearing first means that cleared data is gone even if this write fails.
      if let error = await erase() { return error }
      guard exchange(&needsWrite, with: false) else { return nil }
      do {
        if try await commit(erasing: nil) { return nil }
        needsWrite = true
      } catch {
        needsWrite = true
        return failure(error, "save")
      }
    }
  }

  /// Saves or, given a filter, clears. Returns false if it has done neither, and must be called again.
  private func commit(erasing filter: SliceFilter?) async throws -> Bool {
    let commit = Commit(version: version, revisions: revisions, includesInherited: includesInherited, erases: filter)
    // All values are taken in one turn, so that they come from one state.
    let writes = try slices.compactMapValues {
      filter == nil || needsUpgrade ? try $0.prepareWrite(includingChange: filter == nil) : nil
    }
    guard !writes.isEmpty || needsUpgrade || filter != nil else { return true }
    let encodings = try writes.sorted { $0.key < $1.key }.map { ($0.key, try $0.value.work.movable()) }

    do {
      // One visit to a thread does it all, since a change of thread costs as much as a small commit.
      revisions = try await inBackground { [backend, commit] in
        var commit = commit
        for (name, encode) in encodings { commit.slices[name] = try encode() }
        return try backend.write(commit)
      }
    } catch is DatabaseWasRemoved {
      revisions = [:]
      for slice in slices.values { slice.rewrite() }
      return false
    }
    needsUpgrade = false
    includesInherited = false
    for write in writes.values { write.didWrite() }
    return true
  }
}

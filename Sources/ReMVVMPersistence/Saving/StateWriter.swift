import Foundation

/// Holds the slices that should be saved, and writes or removes them in the storage, one job at a time.
///
/// Invariants:
///
/// - Jobs run in the order in which they were queued, and never overlap.
/// - A job carries no data. It reads `needsRemoval`, `needsWrite` and `pendingSlices` when it starts, so saves that pile up
///   behind a slow disk become one write, and a write that was queued before a clear cannot bring the data back.
/// - A job resets its flag before it suspends, so a change made meanwhile sets it again. A job that fails sets its flag
///   again, so the next job retries.
/// - A pending removal runs before any write.
/// - While `loadError` is set no job touches the storage, so unreadable data is never overwritten.
@MainActor final class StateWriter {
  private(set) var loadError: PersistenceError?

  private let storage: any StateStorage
  private let version: Int
  private let onError: @MainActor (PersistenceError) -> Void
  /// Independent of the store's lifetime, so that a write in progress or a last flush can outlive the store.
  private let lifetime: Lifetime
  private let debouncer: Debouncer
  private let queue = BlockingQueue()

  private var pendingSlices: [String: PendingSlice] = [:]
  private var needsWrite = false
  private var needsRemoval = false
  /// What the storage holds, to skip a write of the same bytes. `nil` if it is empty or, after a failure, unknown.
  private var storedData: Data?

  init(
    storage: any StateStorage, version: Int, clock: AppClock, delays: Debouncer.Delays,
    onError: @escaping @MainActor (PersistenceError) -> Void
  ) {
    self.storage = storage
    self.version = version
    self.onError = onError
    lifetime = Lifetime(clock: clock)
    debouncer = Debouncer(in: lifetime.scope, delays: delays)
  }

  // MARK: Loading

  /// Reads the storage. `restore` decodes the slices that the app has registered, and returns the others to be kept.
  func load(_ restore: (inout SavedValues, _ version: Int) throws -> [String: Data]) {
    do {
      guard let data = try storage.read() else { return }
      try StateFile.read(data) { values, saved in
        pendingSlices = try restore(&values, saved).mapValues(PendingSlice.init(encoded:))
        if saved < version { saveSoon() }
      }
      storedData = data
    } catch {
      loadError = failure(error, "read")
    }
  }

  func startAfresh() throws(PersistenceError) -> String? {
    guard loadError != nil else { return nil }
    let location: String?
    do { location = try storage.setAside() } catch { throw failure(error, "set aside") }
    loadError = nil
    if needsWrite { saveSoon() }
    return location
  }

  // MARK: Changes

  func encoded(_ name: String) -> Data? {
    pendingSlices[name]?.encoded
  }

  /// Adds a slice to the next write, without causing one.
  func include(_ pending: PendingSlice, as name: String) {
    pendingSlices[name] = pending
  }

  func change(_ name: String, to pending: PendingSlice) {
    include(pending, as: name)
    saveSoon()
  }

  func flush() async throws(PersistenceError) {
    debouncer.cancel()
    try await runAndWait(write)
  }

  func clear() async throws(PersistenceError) {
    discardSlices()
    try await runAndWait(remove)
  }

  func clearInBackground() {
    discardSlices()
    runInBackground(remove)
  }

  func report(_ error: any Error, whileTryingTo verb: String) {
    onError(failure(error, verb))
  }

  private func saveSoon() {
    needsWrite = true
    debouncer.recordChange { [weak self] in if let self { runInBackground(write) } }
  }

  private func discardSlices() {
    debouncer.cancel()
    pendingSlices = [:]
    (needsWrite, needsRemoval) = (false, true)
  }

  // MARK: Jobs

  private typealias Job = @MainActor () async -> PersistenceError?

  /// The job retains the writer, which owns the lifetime, so the job is never cancelled.
  private func enqueue(_ job: @escaping Job, then finish: @escaping @MainActor (PersistenceError?) -> Void) {
    lifetime.run(key: "storage", policy: .queue, { [self] in loadError == nil ? await job() : loadError }, then: finish)
  }

  private func runInBackground(_ job: @escaping Job) {
    enqueue(job) { [onError] in $0.map(onError) }
  }

  private func runAndWait(_ job: @escaping Job) async throws(PersistenceError) {
    let error = await withCheckedContinuation { caller in enqueue(job) { caller.resume(returning: $0) } }
    if let error { throw error }
  }

  private func remove() async -> PersistenceError? {
    guard exchange(&needsRemoval, with: false) else { return nil }
    storedData = nil
    do {
      try await queue.run { [storage] in try storage.remove() }
      return nil
    } catch {
      needsRemoval = true
      return failure(error, "clear")
    }
  }

  private func write() async -> PersistenceError? {
    // Removing first means that cleared data is gone even if this write fails.
    while needsRemoval { if let error = await remove() { return error } }
    guard exchange(&needsWrite, with: false) else { return nil }
    do {
      let slices = try await encodeSlices()
      // A clear arrived while the slices were being encoded.
      guard !needsRemoval else { return nil }
      storedData = try await queue.run { [storage, version, old = storedData.take()] in
        let data = try StateFile.data(slices: slices, version: version)
        if data != old { try storage.write(data) }
        return data
      }
      return nil
    } catch {
      if !needsRemoval { needsWrite = true }
      return failure(error, "save")
    }
  }

  private func encodeSlices() async throws -> [String: Data] {
    var slices: [String: Data] = [:]
    for (name, pending) in pendingSlices {
      do {
        slices[name] = try await pending.data(using: queue)
      } catch {
        throw PersistenceFailure(.encoding, "\"\(name)\" cannot be encoded", because: error)
      }
    }
    return slices
  }

  private func failure(_ error: any Error, _ verb: String) -> PersistenceError {
    PersistenceError(error, whileTryingTo: verb, at: storage.location)
  }
}

/// Reads the storage and puts its slices into the store: at launch, after a failure, and when others have changed them.
///
/// Invariants:
///
/// - Loads are jobs of the writer, so none overlaps another, a write or a clear.
/// - Nothing is changed until every slice has been decoded. Then the state changes in one step.
/// - Until a load succeeds, `unloaded` has all that is needed to build the state again as if one had at launch.
@MainActor final class StateLoader<State> {
  private struct Unloaded {
    let initial: State
    /// The actions that have been reduced since launch, or `nil` if they are too many.
    var actions: [any StoreAction]? = []
  }

  private typealias Restorations = [String: Restoration<State>]

  private static var actionLimit: Int { 10_000 }

  let slices: [any StateSlice<State>]
  weak var store: Store<State>?

  private let writer: StateWriter
  private let schema: Schema
  private let site: CallSite
  private var unloaded: Unloaded?
  private var queuedLoads = 0
  private var isHoldingActions = false
  private var launchCallbacks: [@MainActor () -> Void] = []

  init(slices: [any StateSlice<State>], initial: State, schema: Schema, writer: StateWriter, at site: CallSite) {
    (self.slices, self.schema, self.writer, self.site) = (slices, schema, writer, site)
    unloaded = Unloaded(initial: initial)
  }

  /// Loads on the main actor, before there is a store. Returns the state to start with, or `nil` if that failed.
  func loadNow() -> State? {
    do {
      guard var state = unloaded?.initial, let stored = try writer.backend.read(request) else { return nil }
      let loaded = try migrate(stored)
      let restorations = try slices.compactMap { try loaded.slices[$0.name].map($0.decode) }
      for restoration in restorations { restoration.apply(&state) }
      finish(loaded, with: state, needsRewrite: restorations.contains(where: \.needsRewrite))
      return state
    } catch {
      writer.loadError = writer.failure(error, "read")
      return nil
    }
  }

  /// Starts the first load, and holds the store's actions until it is over.
  func loadInBackground() {
    store?.holdActions()
    isHoldingActions = true
    enqueueLoad(ifDamaged: .fail) { [self] error in if let error, queuedLoads == 0 { writer.onError(error) } }
  }

  func load(ifDamaged policy: DamagePolicy) async throws(PersistenceError) {
    let error = await withCheckedContinuation { caller in
      enqueueLoad(ifDamaged: policy) { caller.resume(returning: $0) }
    }
    if let error { throw error }
  }

  func startAfresh() throws(PersistenceError) -> String? {
    guard let error = writer.loadError, !error.isLockedDevice, queuedLoads == 0 else { return nil }
    let backup: String?
    do { backup = try writer.backend.setAside() } catch { throw writer.failure(error, "set aside") }
    unloaded = nil
    for slice in slices { slice.didStartAfresh() }
    writer.didStartAfresh()
    return backup
  }

  /// Calls `callback` now or, if the first load is in progress, when that is over.
  func afterLaunch(_ callback: @escaping @MainActor () -> Void) {
    if isHoldingActions { launchCallbacks.append(callback) } else { callback() }
  }

  func didReduce(_ action: any StoreAction) {
    guard let count = unloaded?.actions?.count else { return }
    if count < Self.actionLimit { unloaded?.actions?.append(action) } else { extendLifetime(unloaded?.actions.take()) }
  }

  private var request: ReadRequest {
    ReadRequest(
      version: schema.version, names: Set(slices.map(\.name)), revisions: unloaded == nil ? writer.revisions : nil)
  }

  private func migrate(_ stored: StoredState) throws -> LoadedState {
    try LoadedState(stored, schema: schema, defaults: Dictionary(slices.map { ($0.name, $0.defaults) }) { $1 })
  }

  private func enqueueLoad(
    ifDamaged policy: DamagePolicy, then finish: @escaping @MainActor (PersistenceError?) -> Void
  ) {
    queuedLoads += 1
    let job: StateWriter.Job = { [self] in
      var failure: PersistenceError?
      do {
        try await read(ifDamaged: unloaded == nil ? .fail : policy)
      } catch {
        failure = writer.failure(error, "read")
        if unloaded != nil { writer.loadError = failure }
      }
      queuedLoads -= 1
      // A load that is waiting may yet succeed, and the held actions should then see what it finds.
      if isHoldingActions, unloaded == nil || queuedLoads == 0 {
        isHoldingActions = false
        for callback in exchange(&launchCallbacks, with: []) { callback() }
        store?.releaseActions(at: site)
      }
      return failure
    }
    writer.enqueue(job, then: finish)
  }

  /// - Parameter backups: How many files may still be set aside: a database, and the JSON file that it takes over.
  private func read(ifDamaged policy: DamagePolicy, backups: Int = 2) async throws {
    let (backend, queue, request) = (writer.backend, writer.queue, request)
    do {
      guard let stored = try await queue.run({ try backend.read(request) }) else { return }
      let loaded = try migrate(stored)
      try await install(loaded, decode(loaded, keepingReadableSlices: policy.keepsReadableSlices))
    } catch  where policy.recovers && backups > 0 && writer.failure(error, "read").isDamage {
      let backup = try await queue.run { try backend.setAsideFileAtFault() }
      writer.report(PersistenceFailure(error).keptAt(backup), whileTryingTo: "read")
      try await read(ifDamaged: policy, backups: backups - 1)
    }
  }

  private func decode(_ loaded: LoadedState, keepingReadableSlices: Bool) async throws -> Restorations {
    var (restorations, damage) = (Restorations(), [PersistenceFailure]())
    for slice in slices {
      guard let found = loaded.slices[slice.name] else { continue }
      do {
        restorations[slice.name] = try await slice.decode(found, on: writer.queue)
      } catch let failure as PersistenceFailure where keepingReadableSlices && failure.cause == .damaged {
        damage.append(failure)
        restorations[slice.name] = Restoration(needsRewrite: true) { slice.reset(&$0) }
      }
    }
    guard !damage.isEmpty else { return restorations }
    let backup = try await writer.queue.run { [backend = writer.backend] in try backend.backUp() }
    for failure in damage { writer.report(failure.keptAt(backup), whileTryingTo: "read all of") }
    return restorations
  }

  private func install(_ loaded: LoadedState, _ restorations: Restorations) async throws {
    // An action can be in progress here only if it runs a run loop of its own, as a modal panel does.
    while !isHoldingActions, let store, store.isBusy {
      await withCheckedContinuation { caller in store.whenIdle { caller.resume() } }
    }
    guard let store else { throw PersistenceFailure(.storage, "its store has been deallocated") }
    guard let missedActions = unloaded == nil ? [] : unloaded?.actions else {
      throw PersistenceFailure(.storage, "over \(Self.actionLimit) actions have run since launch, too many to repeat")
    }
    if !isHoldingActions { store.holdActions() }
    defer { if !isHoldingActions { store.releaseActions(at: site) } }

    var state = unloaded?.initial ?? store.state
    for slice in slices where unloaded != nil || !writer.isBeingCleared(slice.name) {
      if let restoration = restorations[slice.name] {
        restoration.apply(&state)
      } else if loaded.removed.contains(slice.name) || writer.isMissing(slice.name, from: loaded.revisions) {
        slice.reset(&state)
      }
    }
    for action in [SavedStateLoaded()] + missedActions { store.reduce(&state, with: action) }
    finish(loaded, with: state, needsRewrite: restorations.values.contains(where: \.needsRewrite))
    store.replaceState(with: state, for: SavedStateLoaded(), at: site)
  }

  private func finish(_ loaded: LoadedState, with state: State, needsRewrite: Bool) {
    extendLifetime(unloaded.take())
    let changed = slices.filter { $0.didLoad(state, isBeingCleared: writer.isBeingCleared($0.name)) }
    writer.didLoad(loaded, needsRewrite: needsRewrite, hasChanges: !changed.isEmpty)
  }
}

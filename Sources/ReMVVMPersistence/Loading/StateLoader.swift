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

  private static var actionLimit: Int { 10_000 }

  private(set) weak var store: Store<State>?

  private let slices: [any StateSlice<State>]
  private let writer: StateWriter
  private let schema: Schema
  private let site: CallSite
  private var unloaded: Unloaded?
  private var queuedLoads: Int = 0
  private var isHoldingActions: Bool = false
  private var launchCallbacks: [@MainActor () -> Void] = []

  init(slices: [any StateSlice<State>], for store: Store<State>, schema: Schema, writer: StateWriter, at site: CallSite)
  {
    self.slices = slices
    self.schema = schema
    self.writer = writer
    self.site = site
    self.store = store
    unloaded = Unloaded(initial: store.state)
  }

  /// Starts the first load, and holds the store's actions until it is over. With `atOnce`, it is over when this returns.
  func launch(atOnce: Bool) {
    store?.holdActions()
    isHoldingActions = true
    guard atOnce else {
      return enqueueLoad(ifDamaged: .fail) { [self] error in if let error, queuedLoads == 0 { writer.onError(error) } }
    }
    do {
      if let loaded = try writer.backend.read(request).map(migrate) {
        try install(loaded, decodings(of: loaded).reduce(into: [:]) { $0[$1.name] = try $1.work.perform() })
      }
      endLoad(failure: nil)
    } catch {
      endLoad(failure: writer.failure(error, "read"))
    }
  }

  func load(ifDamaged policy: DamagePolicy) async throws(PersistenceError) {
    try await StateWriter.wait { enqueueLoad(ifDamaged: policy, then: $0) }
  }

  func startAfresh() throws(PersistenceError) -> String? {
    guard let error = writer.loadError, !error.isLockedDevice, queuedLoads == 0 else { return nil }
    let backup: String?
    do { backup = try writer.backend.setAside(onlyAtFault: false) } catch { throw writer.failure(error, "set aside") }
    unloaded = nil
    for slice in slices { slice.didStartAfresh() }
    writer.didStartAfresh()
    store?.reduce(SavedStateLoaded(), at: site)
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
      do { try await read(ifDamaged: unloaded == nil ? .fail : policy) } catch {
        failure = writer.failure(error, "read")
      }
      queuedLoads -= 1
      endLoad(failure: failure)
      return failure
    }
    writer.enqueue(job, then: finish)
  }

  private func endLoad(failure: PersistenceError?) {
    if unloaded != nil { writer.loadError = failure }
    // A load that is waiting may yet succeed, and the held actions should then see what it finds.
    if isHoldingActions, unloaded == nil || queuedLoads == 0 {
      isHoldingActions = false
      for callback in exchange(&launchCallbacks, with: []) { callback() }
      store?.releaseActions(at: site)
    }
  }

  /// - Parameter backups: How many files may still be set aside: a database, and the JSON file that it takes over.
  private func read(ifDamaged policy: DamagePolicy, backups: Int = 2) async throws {
    let backend = writer.backend
    do {
      guard let stored = try await inBackground({ [request] in try backend.read(request) }) else { return }
      let loaded = try migrate(stored)
      let decoded = try await decode(loaded, keepingReadableSlices: policy == .keepReadableSlices)
      // An action can be in progress here only if it runs a run loop of its own, as a modal panel does.
      while !isHoldingActions, let store, store.isBusy {
        await withCheckedContinuation { caller in store.pipeline.whenIdle { caller.resume() } }
      }
      try install(loaded, decoded)
    } catch  where policy != .fail && backups > 0 && writer.failure(error, "read").isDamage {
      let backup = try await inBackground { try backend.setAside(onlyAtFault: true) }
      writer.report(PersistenceFailure(error).keptAt(backup), whileTryingTo: "read")
      try await read(ifDamaged: policy, backups: backups - 1)
    }
  }

  private func decodings(of loaded: LoadedState) -> [(name: String, work: CodingWork<DecodedSlice>)] {
    slices.compactMap { slice in loaded.slices[slice.name].map { (slice.name, slice.decoding($0)) } }
  }

  private func decode(_ loaded: LoadedState, keepingReadableSlices: Bool) async throws -> [String: DecodedSlice] {
    var decoded: [String: DecodedSlice] = [:]
    var damage: [PersistenceFailure] = []
    for (name, work) in decodings(of: loaded) {
      do {
        decoded[name] = try await work.performInBackground()
      } catch let failure as PersistenceFailure where keepingReadableSlices && failure.cause == .damaged {
        damage.append(failure)
        decoded[name] = DecodedSlice(value: nil, needsRewrite: true)
      }
    }
    guard !damage.isEmpty else { return decoded }
    let backup = try await inBackground { [backend = writer.backend] in try backend.backUp() }
    for failure in damage { writer.report(failure.keptAt(backup), whileTryingTo: "read all of") }
    return decoded
  }

  private func install(_ loaded: LoadedState, _ decoded: [String: DecodedSlice]) throws {
    guard let store else { throw PersistenceFailure(.storage, "its store has been deallocated") }
    guard let missedActions = unloaded == nil ? [] : unloaded?.actions else {
      throw PersistenceFailure(.storage, "over \(Self.actionLimit) actions have run since launch, too many to repeat")
    }
    if !isHoldingActions { store.holdActions() }
    defer { if !isHoldingActions { store.releaseActions(at: site) } }

    var state = unloaded?.initial ?? store.state
    for slice in slices where unloaded != nil || !writer.isBeingCleared(slice.name) {
      let isGone = loaded.removed.contains(slice.name) || writer.isMissing(slice.name, from: loaded.revisions)
      if decoded[slice.name] != nil || isGone { slice.restore(decoded[slice.name], into: &state) }
    }
    for action in [SavedStateLoaded()] + missedActions {
      AnyReducer(with: store.reducers).reduce(into: &state, with: action)
    }
    extendLifetime(unloaded.take())
    let changed = slices.filter { $0.didLoad(state, isBeingCleared: writer.isBeingCleared($0.name)) }
    writer.didLoad(loaded, needsRewrite: decoded.values.contains(where: \.needsRewrite), hasChanges: !changed.isEmpty)
    store.replaceState(with: state, for: SavedStateLoaded(), at: site)
  }
}

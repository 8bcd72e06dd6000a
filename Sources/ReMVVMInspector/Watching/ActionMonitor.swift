/// Turns a store's traces into entries. It holds one snapshot of the state, the `Entities` that this was read from, and
/// the actions that are in progress.
@MainActor final class ActionMonitor<State> {
  /// Is given each entry, with its action if that has ended.
  typealias Listener = @MainActor (RecordedAction, (any StoreAction)?, _ mayHoldSecret: Bool) -> Void

  private(set) var snapshot: Snapshot
  /// Whether the first snapshot shows all of the state.
  let isFirstSnapshotComplete: Bool

  private let redaction: Redaction
  private let rowCache: RowCache = RowCache()
  private let clock: AppClock
  private let origin: Duration
  private var inProgress: [Int: RecordedAction] = [:]

  init(_ store: Store<State>, redaction: Redaction) {
    self.redaction = redaction
    // With no earlier rows, one pass reads everything.
    var reflector = Reflector(redaction: redaction, fingerprints: true, cache: rowCache)
    snapshot = rowCache.snapshot { reflector.snapshot(of: store.state) }
    isFirstSnapshotComplete = !reflector.hasOmittedValues
    clock = store.lifetime.clock
    origin = clock.now
  }

  func watch(_ store: Store<State>, in lifetime: Lifetime, _ listener: @escaping Listener) {
    store.trace(in: lifetime) { self.note($0, state: $1, to: listener) }
    store.onCommit(in: lifetime) { outcome, state in
      if outcome.trace == nil, outcome.mayHaveChangedState { self.noteUntracedChange(to: state, to: listener) }
    }
  }

  private var now: Int64 { Int64(min((clock.now - origin) / .microseconds(1), Double(Int64.max / 2))) }

  private func note(_ trace: ActionTrace, state: State, to listener: Listener) {
    let type = "\(type(of: trace.action))"
    let source = "\(trace.fileID):\(trace.line)"
    var entry =
      inProgress.removeValue(forKey: trace.id)
      ?? RecordedAction(id: trace.id, cause: trace.cause, phase: .began, type: type, source: source, start: now)
    // Also when it begins, so that a recording shows the action that the process died in.
    var reflector = Reflector(redaction: redaction, fingerprints: true)
    entry.value = reflector.snapshot(of: trace.action)
    guard trace.phase != .began else {
      inProgress[trace.id] = entry
      return listener(entry, nil, false)
    }

    entry.duration = now - entry.start
    entry.phase = trace.phase == .reduced ? .reduced : .dropped
    if entry.type != type { entry.replaces = exchange(&entry.type, with: type) }
    entry.middleware = trace.middleware
    entry.reducers = trace.reducers
    if !trace.reducers.isEmpty { entry.changes = advance(to: state) }
    listener(entry, trace.action, reflector.hasOmittedValues && !redaction.isEmpty)
  }

  /// An action that began before the store was traced has no trace, and its change must not be put down to the next.
  private func noteUntracedChange(to state: State, to listener: Listener) {
    var entry = RecordedAction(
      id: 0, phase: .reduced, type: "An earlier action", source: "before the inspector began", start: now)
    entry.changes = advance(to: state)
    if entry.changes?.isEmpty == false { listener(entry, nil, false) }
  }

  private func advance(to state: State) -> [Change] {
    let new = rowCache.snapshot {
      var reflector = Reflector(redaction: redaction, fingerprints: true, cache: rowCache)
      return reflector.snapshot(of: state)
    }
    return exchange(&snapshot, with: new).changes(to: new)
  }
}

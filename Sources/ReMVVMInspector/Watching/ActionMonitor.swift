/// Turns a store's traces into entries that are safe to write. It holds one snapshot of the state, the `Entities` that this
/// was read from, and the actions that are in progress.
@MainActor final class ActionMonitor<State> {
  /// Is given each entry, with its action if that has ended.
  typealias Listener = @MainActor (RecordedAction, (any StoreAction)?, _ mayHoldSecret: Bool) -> Void

  private let secrets: Secrets
  private let clock: AppClock
  private let origin: Duration
  /// It may show copies of secrets.
  private var snapshot: Snapshot = Snapshot(leaf: "")
  private var rowCache: SnapshotCache = SnapshotCache()
  private var isFirstSnapshotComplete: Bool = true
  /// Whether `snapshot` was taken before a name was added to the secrets.
  private var showsTooMuch: Bool = false
  private var hasSeenAction: Bool = false
  private var inProgress: [Int: RecordedAction] = [:]

  init(_ store: Store<State>, secrets: Secrets) {
    self.secrets = secrets
    clock = store.lifetime.clock
    origin = clock.now
    takeFirstSnapshot(of: store.state)
  }

  /// The state before any action, and whether that shows all of it.
  var start: (snapshot: Snapshot, isComplete: Bool) {
    (secrets.hidingCopies(in: snapshot), isFirstSnapshotComplete && !secrets.holdsCopy(snapshot))
  }

  /// - Parameter restart: Called if `start` has changed, because a name was added to the secrets before any action.
  func watch(
    _ store: Store<State>, in lifetime: Lifetime, restart: (@MainActor () -> Void)?,
    listener: @escaping Listener
  ) {
    store.trace(in: lifetime) { self.note($0, state: $1, to: listener) }
    store.onCommit(in: lifetime) { outcome, state in
      if outcome.trace == nil, outcome.mayHaveChangedState { self.noteUntracedChange(to: state, to: listener) }
    }
    secrets.additions.subscribe(in: lifetime) { [self, weak store] in
      rowCache = SnapshotCache()
      showsTooMuch = hasSeenAction
      guard let store, !hasSeenAction else { return }
      takeFirstSnapshot(of: store.state)
      restart?()
    }
  }

  private var now: Int64 { Int64(min((clock.now - origin) / .microseconds(1), Double(Int64.max / 2))) }

  private func note(_ trace: ActionTrace, state: State, to listener: Listener) {
    hasSeenAction = true
    let type = "\(type(of: trace.action))"
    let source = "\(trace.fileID):\(trace.line)"
    var entry =
      inProgress.removeValue(forKey: trace.id)
      ?? RecordedAction(id: trace.id, cause: trace.cause, phase: .began, type: type, source: source, start: now)
    // Also when it begins, so that a recording shows the action that the process died in.
    let (value, isComplete) = read(trace.action, cache: nil)
    guard trace.phase != .began else {
      inProgress[trace.id] = entry
      entry.value = secrets.hidingCopies(in: value)
      return listener(entry, nil, false)
    }

    entry.duration = now - entry.start
    entry.phase = trace.phase == .reduced ? .reduced : .dropped
    if entry.type != type { entry.replaces = exchange(&entry.type, with: type) }
    entry.middleware = trace.middleware
    entry.reducers = trace.reducers
    if !trace.reducers.isEmpty { entry.changes = advance(to: state) }
    entry.value = secrets.hidingCopies(in: value)
    listener(entry, trace.action, !isComplete || secrets.holdsCopy(value))
  }

  /// An action that began before the store was traced has no trace, and its change must not be put down to the next.
  private func noteUntracedChange(to state: State, to listener: Listener) {
    hasSeenAction = true
    var entry = RecordedAction(
      id: 0, phase: .reduced, type: "An earlier action", source: "before the inspector began", start: now)
    entry.changes = advance(to: state)
    if entry.changes?.isEmpty == false { listener(entry, nil, false) }
  }

  private func takeFirstSnapshot(of state: State) {
    let first = read(state, cache: rowCache)
    snapshot = first.snapshot
    isFirstSnapshotComplete = first.isComplete
  }

  private func advance(to state: State) -> [Change] {
    let hidesOldValues = exchange(&showsTooMuch, with: false)
    return exchange(&snapshot, with: read(state, cache: rowCache).snapshot).changes(to: snapshot).map { change in
      let old = change.old.map { hidesOldValues ? Snapshot(leaf: Snapshot.redactedText) : secrets.hidingCopies(in: $0) }
      return Change(path: change.path, old: old, new: change.new.map(secrets.hidingCopies))
    }
  }

  /// Reads `value` again if that has shown a new secret, which a key before it may be a copy of.
  private func read(_ value: Any, cache: SnapshotCache?) -> (snapshot: Snapshot, isComplete: Bool) {
    var isComplete = true
    func pass() -> Snapshot {
      var reflector = secrets.makeReflector(cache: cache)
      defer { if reflector.hasOmittedValues { isComplete = false } }
      return reflector.snapshot(of: value)
    }
    let known = secrets.values.learnedCount
    var snapshot = cache?.snapshot(pass) ?? pass()
    if secrets.values.learnedCount != known { snapshot = cache?.snapshot(pass) ?? pass() }
    return (snapshot, isComplete)
  }
}

/// The end of one action: it has been reduced, or dropped.
@MainActor package struct Commit {
  /// The action as it was dispatched.
  package let dispatched: any StoreAction
  /// The action, or what middleware has put in its place.
  package let action: any StoreAction
  package let isDropped: Bool
  /// Whether any reducer ran.
  package let mayHaveChangedState: Bool
  /// `nil` if nothing was tracing the store when the action began.
  package let trace: ActionTrace?
  /// Whether it comes before a point that `Store.markPointInOrder()` marked, though it was still queued then.
  package let isBeforeMark: Bool
}

/// The one place where the library follows a store's actions: navigation, persistence, tracing and `during`.
///
/// It is synchronous. It runs once for each action, when the new state can be read but before any subscriber, observer or
/// completion is called, and the store queues whatever is dispatched meanwhile. A store that needs none has none.
@MainActor @usableFromInline final class CommitHook {
  let beginnings = PushSignal<ActionTrace>()
  let commits = PushSignal<Commit>()
  /// Runs before the listeners.
  var onStateChange: (@MainActor () -> Void)?
  var order = ActionOrder()

  /// Call for each action, and again for each late `next`.
  @usableFromInline func beginJob(queued: Int) {
    order.beginJob(queued: queued)
  }

  /// Returns a record if the action is traced.
  @usableFromInline func begin(_ action: any StoreAction, at site: CallSite, queued: Int) -> ActionRecord? {
    beginJob(queued: queued)
    guard beginnings.hasListeners else { return nil }
    let trace = ActionTrace(
      id: ActionCause.makeID(), cause: ActionCause.current, fileID: "\(site.fileID)", line: site.line, action: action)
    beginnings.send(trace)
    return ActionRecord(action, trace: trace)
  }

  @usableFromInline func didReduce(_ action: any StoreAction, by reducers: [Any.Type], record: ActionRecord?) {
    if !reducers.isEmpty { onStateChange?() }
    send(action, as: .reduced, by: reducers, record: record)
  }

  func send(_ action: any StoreAction, as phase: ActionTrace.Phase, by reducers: [Any.Type], record: ActionRecord?) {
    guard commits.hasListeners else { return }
    var trace = record?.trace
    trace?.phase = phase
    trace?.reducers = reducers.map { "\($0)" }
    commits.send(
      Commit(
        dispatched: record?.dispatched ?? action, action: action, isDropped: phase == .dropped,
        mayHaveChangedState: !reducers.isEmpty, trace: trace, isBeforeMark: order.isBeforeMark))
  }
}

extension Store {
  /// Calls `listener` at the end of each action, with the state then, until `lifetime` ends. See `CommitHook`.
  ///
  /// A drop by middleware that had kept its interceptor is reported on a later turn of the main actor.
  package func onCommit(in lifetime: Lifetime, _ listener: @escaping @MainActor (Commit, State) -> Void) {
    makeHook().commits.subscribe(in: lifetime) { [weak self] commit in if let self { listener(commit, state) } }
  }

  /// Marks the point that the caller has reached in the order of actions. See `ActionOrder`.
  package func markPointInOrder() {
    guard queue.isRunning, let hook else { return }
    hook.order.mark(queued: queue.count, includesCurrentJob: source.isCommitting)
    // Ahead of the other callbacks, which may dispatch.
    idleCallbacks.insert({ hook.order.reset() }, at: 0)
  }

  func makeHook() -> CommitHook {
    if let hook { return hook }
    let new = CommitHook()
    hook = new
    return new
  }

  @usableFromInline func dropReporter(for action: any StoreAction, record: ActionRecord?) -> (@MainActor () -> Void)? {
    guard hook?.commits.hasListeners == true else { return nil }
    return { [weak self] in
      guard let self else { return }
      queuingActions(at: CallSite(#fileID, #line)) { hook?.send(action, as: .dropped, by: [], record: record) }
    }
  }
}

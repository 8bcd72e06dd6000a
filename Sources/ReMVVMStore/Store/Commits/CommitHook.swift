/// The end of one action: it has been reduced, or dropped.
@MainActor package struct ActionOutcome {
  /// The action as it was dispatched.
  package let dispatched: any StoreAction
  /// The action, or what middleware has put in its place.
  package let action: any StoreAction
  package let isDropped: Bool
  /// Whether any reducer ran.
  package let mayHaveChangedState: Bool
  /// `nil` if nothing was tracing the store when the action began.
  package let trace: ActionTrace?
  /// The labels of the points that `Store.markPointInOrder` marked while it was queued, and that it comes before.
  package let marksAhead: [String]
}

/// The one place where the library follows a store's actions: navigation, persistence, tracing and `during`.
///
/// It is synchronous. It runs once for each action, when the new state can be read but before any subscriber, observer or
/// completion is called, and the store queues whatever is dispatched meanwhile. A store that needs none has none.
@MainActor @usableFromInline final class CommitHook {
  let beginnings = PushSignal<ActionTrace>()
  let outcomes = PushSignal<ActionOutcome>()
  /// Runs before the listeners.
  var onStateChange: (@MainActor () -> Void)?
  var order = ActionOrder()

  /// Call for each action, and again for each late `next`.
  @usableFromInline func beginJob(queued: Int) {
    order.beginJob(queued: queued)
  }

  /// Returns a history if the action is traced.
  @usableFromInline func begin(_ action: any StoreAction, at site: CallSite, queued: Int) -> ActionHistory? {
    beginJob(queued: queued)
    return beginTrace(of: action, at: site)
  }

  func beginTrace(of action: any StoreAction, at site: CallSite) -> ActionHistory? {
    guard beginnings.hasListeners else { return nil }
    let trace = ActionTrace(
      id: ActionCause.makeID(), cause: ActionCause.current, fileID: "\(site.fileID)", line: site.line, action: action)
    beginnings.send(trace)
    return ActionHistory(action, trace: trace)
  }

  @usableFromInline func didReduce(_ action: any StoreAction, by reducers: [Any], history: ActionHistory?) {
    if !reducers.isEmpty { onStateChange?() }
    send(action, as: .reduced, by: reducers, history: history)
  }

  func send(_ action: any StoreAction, as phase: ActionTrace.Phase, by reducers: [Any], history: ActionHistory?) {
    guard outcomes.hasListeners else { return }
    var trace = history?.trace
    trace?.phase = phase
    trace?.reducers = reducers.map { "\($0)" }
    outcomes.send(
      ActionOutcome(
        dispatched: history?.dispatched ?? action, action: action, isDropped: phase == .dropped,
        mayHaveChangedState: !reducers.isEmpty, trace: trace, marksAhead: order.marksAhead))
  }
}

extension Store {
  /// Calls `listener` at the end of each action, with the state then, until `lifetime` ends. See `CommitHook`.
  ///
  /// A drop by middleware that had kept its interceptor is reported on a later turn of the main actor.
  package func onCommit(in lifetime: Lifetime, _ listener: @escaping @MainActor (ActionOutcome, State) -> Void) {
    makeHook().outcomes.subscribe(in: lifetime) { [weak self] outcome in if let self { listener(outcome, state) } }
  }

  /// Marks the point that the caller has reached in the order of actions. See `ActionOrder`.
  package func markPointInOrder(_ labels: [String]) {
    guard queue.isRunning, let hook else { return }
    hook.order.mark(labels, queued: queue.count, includesCurrentJob: stateNode.isCommitting)
    // Ahead of the other callbacks, which may dispatch.
    idleCallbacks.insert({ hook.order.reset() }, at: 0)
  }

  func makeHook() -> CommitHook {
    if let hook { return hook }
    let new = CommitHook()
    hook = new
    return new
  }

  @usableFromInline func dropReporter(for action: any StoreAction, history: ActionHistory?) -> (@MainActor () -> Void)?
  {
    guard hook?.outcomes.hasListeners == true else { return nil }
    return { [weak self] in
      guard let self else { return }
      whileBusy(at: CallSite(#fileID, #line)) { hook?.send(action, as: .dropped, by: [], history: history) }
    }
  }
}

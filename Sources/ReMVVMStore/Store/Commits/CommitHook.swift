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
}

/// The one place where the library follows a store's actions: navigation, persistence, tracing and `during`.
///
/// It is synchronous. It runs once for each action, when the new state can be read but before any subscriber, observer or
/// completion is called, and the store queues whatever is dispatched meanwhile. A store that needs none has none.
@MainActor final class CommitHook {
  let beginnings: PushSignal<ActionTrace> = PushSignal()
  let outcomes: PushSignal<ActionOutcome> = PushSignal()
  /// Runs before the listeners.
  var onStateChange: (@MainActor () -> Void)?
  /// `nil` unless the store is saved.
  var eras: ActionEras?

  /// Returns `nil` unless something is tracing.
  func begin(_ action: any StoreAction, at site: CallSite) -> ActionHistory? {
    eras?.willStart(action)
    guard beginnings.hasListeners else { return nil }
    let trace = ActionTrace(
      id: ActionCause.makeID(), cause: ActionCause.current, fileID: "\(site.fileID)", line: site.line, action: action)
    beginnings.send(trace)
    return ActionHistory(action, trace: trace)
  }

  /// - Parameter reducers: `nil` if the action was dropped.
  func didEnd(_ action: any StoreAction, reducedBy reducers: [ReducerSlot]?, after history: ActionHistory?) {
    if reducers?.isEmpty == false {
      eras?.amendIfLate(action)
      onStateChange?()
    }
    guard outcomes.hasListeners else { return }
    history?.trace?.phase = reducers == nil ? .dropped : .reduced
    history?.trace?.reducers = reducers?.map { "\($0.origin)" } ?? []
    outcomes.send(
      ActionOutcome(
        dispatched: history?.dispatched ?? action, action: action, isDropped: reducers == nil,
        mayHaveChangedState: reducers?.isEmpty == false, trace: history?.trace))
  }
}

/// The past of an action that is traced, that middleware has replaced, or that may be made again. Other actions have none.
@MainActor final class ActionHistory {
  let dispatched: any StoreAction
  var trace: ActionTrace?
  var remake: (@MainActor (any StoreAction) -> (any StoreAction)?)?

  init(_ dispatched: any StoreAction, trace: ActionTrace? = nil) {
    self.dispatched = dispatched
    self.trace = trace
  }
}

extension Store {
  /// Calls `listener` at the end of each action, with the state then, until `lifetime` ends. See `CommitHook`.
  ///
  /// A drop by middleware that had kept its interceptor is reported on a later turn of the main actor.
  package func onCommit(in lifetime: Lifetime, _ listener: @escaping @MainActor (ActionOutcome, State) -> Void) {
    pipeline.makeHook().outcomes.subscribe(in: lifetime) { [weak self] outcome in
      if let self { listener(outcome, stateNode.value) }
    }
  }
}

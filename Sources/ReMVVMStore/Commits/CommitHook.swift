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
  fileprivate let job: Int
}

/// The point in a store's order of actions at which a call was made. It is valid until the store is next idle.
///
/// A caller inside the store, such as a subscriber, has dispatched actions that are still queued. From the top level they
/// would have finished by now.
@MainActor package struct ActionBookmark {
  fileprivate let currentJob: Int
  fileprivate let isCurrentJobReduced: Bool
  fileprivate let lastQueuedJob: Int

  /// Whether the commit's action came before this point.
  package func isAfter(_ commit: Commit) -> Bool {
    commit.job == currentJob ? isCurrentJobReduced : commit.job <= lastQueuedJob
  }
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
  /// Counts the store's jobs: one for each action, and one more for each late `next`.
  private(set) var job = 0

  @usableFromInline func beginJob() {
    job += 1
  }

  /// Returns a record if the action is traced.
  @usableFromInline func begin(_ action: any StoreAction, at site: CallSite) -> ActionRecord? {
    beginJob()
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
        mayHaveChangedState: !reducers.isEmpty, trace: trace, job: job))
  }
}

extension Store {
  /// Calls `listener` at the end of each action, with the state then, until `lifetime` ends. See `CommitHook`.
  ///
  /// A drop by middleware that had kept its interceptor is reported on a later turn of the main actor.
  package func onCommit(in lifetime: Lifetime, _ listener: @escaping @MainActor (Commit, State) -> Void) {
    makeHook().commits.subscribe(in: lifetime) { [weak self] commit in if let self { listener(commit, state) } }
  }

  /// The point that the caller has reached in the order of actions, or `nil` if the store is idle.
  package func bookmark() -> ActionBookmark? {
    guard queue.isRunning else { return nil }
    let job = makeHook().job
    return ActionBookmark(currentJob: job, isCurrentJobReduced: source.isCommitting, lastQueuedJob: job + queue.count)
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

/// The actions of a store that a test has not yet checked, in the order in which they were reduced or dropped.
@MainActor final class ActionQueue<State> {
  struct CompletedAction {
    let trace: ActionTrace
    let before: State
    let after: State
  }

  var completed: [CompletedAction] = []
  /// The actions that have begun and not ended, by id.
  private(set) var inProgress: [Int: ActionTrace] = [:]

  /// The latest trace of the action that the test sent last.
  private(set) var lastSent: ActionTrace?

  private var state: State
  private var isSending: Bool = false
  private var sentIDs: [Int] = []
  private let lifetime: Lifetime

  init(of store: Store<State>) {
    state = store.state
    lifetime = Lifetime(clock: store.lifetime.clock)
    store.trace(in: lifetime) { [weak self] in self?.record($0, state: $1) }
  }

  /// Runs `dispatch`, and records the first action that begins during it as sent by the test.
  func sending(_ dispatch: () -> Void) {
    isSending = true
    dispatch()
    isSending = false
  }

  /// Removes and returns the action that the test sent last, if it is first in the queue.
  func takeSent() -> CompletedAction? {
    guard let first = completed.first, first.trace.id == sentIDs.last else { return nil }
    return completed.removeFirst()
  }

  private func record(_ trace: ActionTrace, state new: State) {
    inProgress[trace.id] = trace.phase == .began ? trace : nil
    let old = exchange(&state, with: new)
    switch trace.phase {
    case .began:
      if isSending { sentIDs.append(trace.id) }
      isSending = false
    case .dropped where sentIDs.contains(trace.id):
      // The test need not receive its own action, and a dropped action leaves no state change to check.
      break
    case .dropped, .reduced:
      completed.append(CompletedAction(trace: trace, before: old, after: new))
    }
    if trace.id == sentIDs.last { lastSent = trace }
  }
}

extension ActionTrace {
  var summary: String { "\(action), dispatched at \(fileID):\(line)" }
}

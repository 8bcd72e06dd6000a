/// The callers that await a screen, a flow or an alert. Each gets exactly one answer.
///
/// One rule covers every way of ending: once its request has been reduced or dropped, a caller is answered as soon as what
/// it opened is not in the state. Only a root can finish and stay.
@MainActor final class PendingAnswers {
  @MainActor final class Caller {
    let promise: Promise<Any?> = Promise()
    /// Set if what it waits for has opened in a window of its own.
    fileprivate(set) weak var window: Navigator?
    /// When they all end together, the newest is answered first.
    fileprivate var number: Int = 0
  }

  private var callers: [NavigationID: Caller] = [:]
  /// What the callers wait for that has been opened, the oldest first.
  private var open: [NavigationID] = []
  /// Requests whose callers were cancelled while middleware or a veto was still holding them.
  private var withdrawn: Set<NavigationID> = []
  private var callerCount: Int = 0

  init(in lifetime: Lifetime) {
    lifetime.onEnd {
      let callers = exchange(&self.callers, with: [:]).values
      for caller in callers.sorted(by: { $0.number > $1.number }) { caller.promise.fulfil(nil) }
    }
  }

  var awaited: some Collection<NavigationID> { callers.keys }

  func expect(_ id: NavigationID) -> Caller {
    let caller = Caller()
    add(caller, for: id)
    return caller
  }

  private func add(_ caller: Caller, for id: NavigationID) {
    callerCount += 1
    caller.number = callerCount
    callers[id] = caller
  }

  /// Leaves a caller, if there is one, to be answered by the window in which its screen has opened.
  func handOver(_ id: NavigationID, to window: Navigator) {
    guard let caller = callers.removeValue(forKey: id) else { return }
    caller.window = window
    window.answers.add(caller, for: id)
    window.answers.open.append(id)
  }

  func isWithdrawn(_ id: NavigationID) -> Bool { withdrawn.contains(id) }

  /// Forgets a caller whose task was cancelled, and says whether what it opened has to be closed now.
  func withdraw(_ id: NavigationID) -> Bool {
    guard callers.removeValue(forKey: id) != nil else { return false }
    let wasOpen = open.contains(id)
    if wasOpen { open.removeAll { $0 == id } } else { withdrawn.insert(id) }
    return wasOpen
  }

  /// Answers a caller whose request was vetoed, and will not be sent again.
  func giveUp(_ id: NavigationID) {
    withdrawn.remove(id)
    callers.removeValue(forKey: id)?.promise.fulfil(nil)
  }

  /// Answers the callers that `state` has nothing for, and returns what was opened for one that has left.
  ///
  /// - Parameter vetoed: What the action would have opened. Its caller goes on waiting, since the user may yet agree.
  func update(after outcome: ActionOutcome, in state: NavigationState, vetoed: NavigationID?) -> NavigationID? {
    var unwanted: NavigationID?
    // A caller waits for what it asked to open, whatever middleware has put in the request's place.
    if let opened = (outcome.dispatched as? NavigationAction)?.opened, opened != vetoed {
      if callers[opened] != nil { open.append(opened) }
      if withdrawn.remove(opened) != nil, state.contains(opened) { unwanted = opened }
    }
    let reduced = outcome.isDropped ? nil : outcome.action as? NavigationAction
    for closed in open.reversed() where !state.contains(closed) || reduced?.answer(for: closed) != nil {
      open.removeAll { $0 == closed }
      callers.removeValue(forKey: closed)?.promise.fulfil(reduced?.answer(for: closed))
    }
    return unwanted
  }
}

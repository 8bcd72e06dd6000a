/// When an outbox may make its next request.
@MainActor struct Schedule {
  var sending: Backoff = Backoff()
  var fetching: Backoff = Backoff()
  /// The end of the wait that the server has asked for. Neither the user nor a new connection cuts it short.
  var quietUntil: Duration = .zero
  var wantsFetch: Bool = false
  /// The change that replies and events are waiting for, and when they stop.
  var holdUp: (id: PendingChange.ID, end: Duration)?
  /// How often in a row another process has been sending.
  var missedTurns: Int = 0
  private var alarm: (deadline: Duration, timer: Scope)?

  mutating func reconnect() {
    sending = Backoff()
    fetching = Backoff()
    wantsFetch = true
    holdUp = nil
  }

  mutating func restart(wantsFetch: Bool) {
    reconnect()
    quietUntil = .zero
    self.wantsFetch = wantsFetch
  }

  func time(toSend change: PendingChange) -> Duration { max(change.heldUntil, sending.end, quietUntil) }

  /// The server's data may or may not have the effect of a change that is unanswered, which could then show twice. So a
  /// fetch waits for the answer, unless the change seems stuck.
  func time(toFetchBefore next: PendingChange?) -> Duration? {
    next?.isUnsent == false && sending.failureCount + missedTurns < 3 ? nil : max(fetching.end, quietUntil)
  }

  mutating func waitForAnotherProcess(until end: Duration) {
    sending.end = end
    missedTurns += 1
  }

  mutating func setAlarm(at deadline: Duration?, in scope: Scope, _ ring: @escaping @MainActor () -> Void) {
    guard deadline != alarm?.deadline else { return }
    alarm.take()?.timer.end()
    guard let deadline else { return }
    let timer = scope.child()
    timer.schedule(at: deadline, ring)
    alarm = (deadline, timer)
  }
}

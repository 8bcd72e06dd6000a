/// Counts the busy work of one clock, so that `settle()` knows when there is none and never has to guess.
@MainActor package final class Activity {
  /// Work whose task has not returned, whether busy or idle.
  package internal(set) var running: [ObjectIdentifier: Work] = [:]
  var inboxes: [Int: Inbox] = [:]

  private var eventCount = 0
  private var waiters: [Promise<Void>] = []

  nonisolated init() {}

  var busyCount = 0 {
    didSet {
      recordEvent()
      guard busyCount == 0 else { return }
      while let waiter = waiters.popLast() { waiter.fulfil(()) }
    }
  }

  /// Records that something happened, which may have put more on the main actor's queue.
  func recordEvent() {
    eventCount += 1
  }

  /// Keeps the clock busy until `endPendingCall()`, for a call that the library will make on a later turn.
  package func beginPendingCall() {
    busyCount += 1
  }

  package func endPendingCall() {
    busyCount -= 1
  }

  func add(_ inbox: Inbox) -> Int {
    recordEvent()
    inboxes[eventCount] = inbox
    return eventCount
  }

  /// Returns after a full pass over the main actor's queue and the inboxes in which nothing happened.
  func settle() async {
    let caller = Work.current.wrappedValue
    caller?.beginWait(isOpenEnded: false)
    defer { caller?.endWait() }

    await Work.current.withValue(nil) {
      while !Task.isCancelled {
        if busyCount > 0 {
          let idle = Promise<Void>()
          waiters.append(idle)
          await idle.value(isOpenEnded: false)
        }
        let before = eventCount
        await Task { @MainActor in }.value
        for inbox in inboxes.values { await inbox.flush() }
        if eventCount == before, busyCount == 0 { return }
      }
    }
  }
}

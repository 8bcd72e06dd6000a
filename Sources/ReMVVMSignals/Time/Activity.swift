/// Counts the busy work of one clock, so that `settle()` knows when there is none and never has to guess.
@MainActor package final class Activity {
  /// Work whose task has not returned, whether busy or idle.
  package internal(set) var running: [ObjectIdentifier: Work] = [:]
  var inboxes: [ObjectIdentifier: Inbox] = [:]

  private var eventCount: Int = 0
  private var waiters: [Promise<Void>] = []
  /// Work that is itself in `settle()`. It counts as idle, but is about to go on, so other callers wait for it.
  private var settlingWorkCount: Int = 0

  private var executor: CountingExecutor?
  private var finishedJobCount: Int = 0 { didSet { wakeIfIdle() } }

  nonisolated init() {}

  /// The busy work, and the calls that the library will make on a later turn.
  package var busyCount: Int = 0 { didSet { wakeIfIdle() } }

  /// An executor whose jobs keep the clock busy.
  var countingExecutor: CountingExecutor {
    let executor = executor ?? CountingExecutor { [weak self] in self?.finishedJobCount += 1 }
    self.executor = executor
    return executor
  }

  private var isIdle: Bool { busyCount == 0 && finishedJobCount == executor?.enqueuedCount ?? 0 }

  private func wakeIfIdle() {
    recordEvent()
    guard !waiters.isEmpty, isIdle else { return }
    while let waiter = waiters.popLast() { waiter.fulfil(()) }
  }

  /// Records that something happened, which may have put more on the main actor's queue.
  package func recordEvent() {
    eventCount += 1
  }

  /// Returns after a full pass over the main actor's queue and the inboxes in which nothing happened.
  func settle() async {
    let caller = Work.current.wrappedValue
    caller?.beginWait(isOpenEnded: false)
    if caller != nil { settlingWorkCount += 1 }
    defer {
      caller?.endWait()
      if caller != nil { settlingWorkCount -= 1 }
    }

    await Work.current.withValue(nil) {
      while !Task.isCancelled {
        if !isIdle {
          let idle = Promise<Void>()
          waiters.append(idle)
          await idle.value(isOpenEnded: false)
        }
        let before = eventCount
        await Task { @MainActor in }.value
        guard inboxes.values.allSatisfy(\.isEmpty) else { continue }
        if eventCount == before, isIdle, caller != nil || settlingWorkCount == 0 { return }
      }
    }
  }
}

/// Counts the busy work of one clock, so that `settle()` knows when there is none and never has to guess.
@MainActor package final class Activity {
  /// Work whose task has not returned, whether busy or idle.
  package internal(set) var running: [ObjectIdentifier: Work] = [:]
  var inboxes: [ObjectIdentifier: Inbox] = [:]
  /// What saves the stores on this clock, the oldest first.
  package var savers: [Weak<AnyObject>] = []
  /// Each is a `ServerMirror`.
  package var outboxes: [Weak<AnyObject>] = []

  /// Set while lifetimes are ended that the app may not expect to end. See `AppClock.reportingLostWork`.
  var reportLostWork: (@MainActor (CallSite) -> Void)?
  /// How many tasks are inside `Work.idling`, and prefer the `countingExecutor`.
  var idlingCount: Int = 0

  package private(set) var eventCount: Int = 0
  /// Goes up as a call of `settle()` gets further through its quiet passes, which take long on a crowded queue.
  package private(set) var settlingProgress: Int = 0
  private var workCount: Int = 0
  private var waiters: [Promise<Void>] = []
  /// Work that is itself in `settle()`. It counts as idle, but is about to go on, so other callers wait for it.
  private var settlingWorkCount: Int = 0

  private var executor: CountingExecutor?
  private var finishedJobCount: Int = 0 { didSet { wakeIfIdle() } }

  /// A task that prefers an executor, and that something else has resumed on the main actor, goes to the back of that
  /// actor's queue at every `await`. Swift gives no sign of those hops, so settling lets this many passes, of two each,
  /// go by.
  private static let passesForUnseenHops: Int = 128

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

  func nextWorkNumber() -> Int { exchange(&workCount, with: workCount + 1) }

  /// Records that something happened, which may have put more on the main actor's queue.
  package func recordEvent() {
    eventCount += 1
  }

  /// Returns once nothing has happened in a full pass over the main actor's queue and the inboxes.
  func settle() async {
    let caller = Work.current.wrappedValue
    caller?.beginWait(isOpenEnded: false)
    if caller != nil { settlingWorkCount += 1 }
    defer {
      caller?.endWait()
      if caller != nil { settlingWorkCount -= 1 }
    }

    await Work.current.withValue(nil) {
      var quietPasses = 0
      var mostQuietPasses = 1
      while !Task.isCancelled {
        if !isIdle {
          let idle = Promise<Void>()
          waiters.append(idle)
          await idle.value(isOpenEnded: false)
        }
        let before = eventCount
        await MainQueue.pass()
        let isQuiet = eventCount == before && isIdle && inboxes.values.allSatisfy(\.isEmpty)
        quietPasses = isQuiet && (caller != nil || settlingWorkCount == 0) ? quietPasses + 1 : 0
        if quietPasses >= (idlingCount == 0 ? 1 : Self.passesForUnseenHops) { return }
        if quietPasses > exchange(&mostQuietPasses, with: max(mostQuietPasses, quietPasses)) { settlingProgress += 1 }
      }
    }
  }
}

import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm, .timeLimit(.minutes(15))) struct TimerTests {
  private struct Go: StoreAction {}

  private nonisolated static let extremes = [
    Duration.seconds(Int64.max), Duration(secondsComponent: .max, attosecondsComponent: 0) * 18,
  ]

  private static let resumer = TaskLocal<ResumeOnDeinit?>(wrappedValue: nil)

  private let clock = ManualClock.ofTest()
  private let lifetime = Lifetime()
  private let log = Log<String>()

  /// Starts waiting for an action whose handler is `start`, and logs when the wait is over.
  private func dispatchAndWait(_ start: @escaping @MainActor () -> Void) {
    lifetime.run {
      await Dispatcher { _ in start() }.dispatchAndWait(action: Go())
    } then: {
      log.add("returned")
    }
  }

  private func request(failing failures: Int) -> PullSignal<String> {
    var attempts = 0
    return PullSignal {
      attempts += 1
      if attempts <= failures { throw Oops() }
      return "loaded"
    }
  }

  @Test(arguments: 0..<5 as Range<UInt64>) func timersFireByDeadlineAndThenInTheOrderTheyWereSet(seed: UInt64) async {
    var random = SeededRandom(seed: seed)
    var model: [(deadline: Int, id: Int, lifetime: Lifetime)] = []
    var now = 0
    for id in 0..<400 {
      switch Int.random(in: 0..<10, using: &random) {
      case 0:
        now += 3
        await clock.advance(by: .seconds(3))
        let due = model.filter { $0.deadline <= now }.sorted { ($0.deadline, $0.id) < ($1.deadline, $1.id) }
        #expect(exchange(&log.values, with: []) == due.map { "\($0.id)" })
        model.removeAll { $0.deadline <= now }
      case 1..<4 where !model.isEmpty:
        model.remove(at: .random(in: model.indices, using: &random)).lifetime.end()
      default:
        let delay = Int.random(in: 0..<30, using: &random)
        let timer = lifetime.child()
        StreamSignal.timer(after: .seconds(delay)).subscribe(in: timer) { [log] in log.add("\(id)") }
        model.append((now + delay, id, timer))
      }
    }
  }

  @Test func aCancelledRealTimerReleasesItsTaskLongBeforeItsDeadline() async {
    let real = Lifetime(clock: .system)
    // Only the timer's task keeps the task-local value, so this goes on once that task has been deallocated.
    await withCheckedContinuation { released in
      Self.resumer.withValue(ResumeOnDeinit(released)) {
        StreamSignal.timer(after: .seconds(3600)).subscribe(in: real) { [log] in log.add("fired") }
      }
      Task { real.end() }
    }
    #expect(log.values.isEmpty)
  }

  @Test func aShortRealTimerFiresWhileALongOneIsWaiting() async {
    let real = Lifetime(clock: .system)
    defer { real.end() }
    StreamSignal.timer(every: .seconds(3600)).subscribe(in: real) { [log] in log.add("long") }
    #expect(await StreamSignal.timer(after: .milliseconds(1)).firstValue(in: real) != nil)
    #expect(log.values.isEmpty)
  }

  @Test(arguments: extremes, [false, true]) func extremeDurationsNeverTrap(longest: Duration, isReal: Bool) async {
    await clock.advance(by: .seconds(1))
    let owner = Lifetime(clock: isReal ? .system : clock)
    let source = PushSignal<Void>()
    let signals = [
      StreamSignal.timer(after: longest), .timer(every: longest), source.delay(for: longest),
      source.debounce(for: longest), source.throttle(for: longest).skip(1),
      source.timeout(after: longest).catch { _ in .just(()) }.skip(1),
      PullSignal.failure(Oops()).retry(2, delay: .doubling(from: longest, upTo: longest)).catch { _ in .just(()) },
    ]
    for signal in signals { signal.subscribe(in: owner) { [log] in log.add("fired") } }
    let sleeping = owner.run { try await owner.clock.sleep(for: longest) }
    source.send()
    let overdue = owner.run { try await owner.clock.sleep(for: .zero - longest) }
    await clock.advance(by: .seconds(1))
    await overdue.wait()
    #expect(log.values.isEmpty && !sleeping.isFinished)
    owner.end()
  }

  @Test(arguments: extremes) func aManualClockCanBeAdvancedByAnyDuration(longest: Duration) async {
    StreamSignal.timer(every: longest).subscribe(in: lifetime) { [log] in log.add("fired") }
    for _ in 0..<20 { await clock.advance(by: longest) }
    #expect(log.values == ["fired"])
  }

  @Test func anAwaitedActionWaitsThroughTheDelaysOfARetry() async {
    defer { lifetime.end() }
    dispatchAndWait {
      request(failing: 2).retry(2, delay: .constant(.seconds(1))).catch { _ in .empty }.subscribe(in: lifetime, log.add)
    }
    await clock.advance(by: .milliseconds(1999))
    #expect(log.values.isEmpty)
    await clock.advance(by: .milliseconds(1))
    #expect(log.values == ["loaded", "returned"])
  }

  @Test func anAwaitedActionWaitsForADelayedResultAndForWhatThatStarts() async {
    defer { lifetime.end() }
    dispatchAndWait {
      request(failing: 0).delay(for: .seconds(1)).flatMap(.merge) { _ in request(failing: 0).delay(for: .seconds(1)) }
        .catch { _ in .empty }.subscribe(in: lifetime, log.add)
    }
    await clock.advance(by: .seconds(2))
    #expect(log.values == ["loaded", "returned"])
  }

  @Test func anAwaitedActionReturnsWhenItsRetryIsCancelled() async {
    defer { lifetime.end() }
    let screen = lifetime.child()
    dispatchAndWait {
      request(failing: 1).retry(1, delay: .constant(.seconds(1))).catch { _ in .empty }.subscribe(in: screen, log.add)
    }
    await clock.settle()
    screen.end()
    await clock.settle()
    #expect(log.values == ["returned"])
  }

  @Test func anAwaitedActionDoesNotWaitForAFreeStandingTimer() async {
    defer { lifetime.end() }
    let edits = PushSignal<Void>()
    let second = Duration.seconds(1)
    for signal in [edits.debounce(for: second), edits.take(1).delay(for: second)] {
      signal.subscribe(in: lifetime) { log.add("earlier subscription") }
    }
    dispatchAndWait {
      edits.send()
      for timer in [StreamSignal.timer(after: second), .timer(every: second), StreamSignal.just(()).delay(for: second)]
      {
        timer.subscribe(in: lifetime) { log.add("timer") }
      }
    }
    await clock.settle()
    #expect(log.values == ["returned"])
  }

  @Test func anAwaitedActionDoesNotWaitBehindCancelledWorkThatIsQueuedBehindTheUser() async {
    defer { lifetime.end() }
    let gate = Gate()
    lifetime.run(key: "key") { await gate.pass() }
    lifetime.run(key: "key", policy: .queue) {}.cancel()
    dispatchAndWait { lifetime.run(key: "key", policy: .queue) { log.add("queued") } }
    await clock.settle()
    #expect(log.values == ["returned"])
    gate.open()
  }
}

private final class ResumeOnDeinit: Sendable {
  private let continuation: CheckedContinuation<Void, Never>

  init(_ continuation: CheckedContinuation<Void, Never>) {
    self.continuation = continuation
  }

  deinit {
    continuation.resume()
  }
}

import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm, .timeLimit(.minutes(15))) struct SettlingTests {
  private struct Go: StoreAction {}

  private let clock = ManualClock.ofTest()
  private let lifetime = Lifetime()
  private let log = Log<String>()

  private func chain(_ links: Int) {
    lifetime.run {
      await detour()
    } then: {
      links > 1 ? chain(links - 1) : log.add("end")
    }
  }

  private func waitForever() async {
    await Work.idling { try? await clock.sleep(for: .seconds(1)) }
  }

  /// Runs `start` as the handler of an awaited action.
  private func awaiting(_ start: @escaping @MainActor () -> Void) async {
    await Dispatcher { _ in start() }.dispatchAndWait(action: Go())
    #expect(!Task.isCancelled)
  }

  @Test func settlingWaitsForWorkAndForAllThatFollowsFromIt() async {
    chain(20)
    await clock.settle()
    #expect(log.values == ["end"])
  }

  @Test func settlingDoesNotWaitForAnEndlessStreamOrTheManualClock() async {
    defer { lifetime.end() }
    let endless = lifetime.run { await waitForever() }
    let sleeping = lifetime.run { try await clock.sleep(for: .seconds(1)) }
    let waiting = lifetime.run { await sleeping.wait() }
    await clock.settle()
    #expect([endless, sleeping, waiting].map(\.isFinished) == [false, false, false])
  }

  @Test func settlingWaitsForCancelledWorkToWindDown() async {
    let work = lifetime.run {
      await waitForever()
      await detour()
      log.add("wound down")
    }
    await clock.settle()
    work.cancel()
    await clock.settle()
    #expect(log.values == ["wound down"])
  }

  @Test func settlingWaitsForWhatOtherThreadsHaveSent() async {
    defer { lifetime.end() }
    let signal = PushSignal<Int>()
    signal.subscribe(in: lifetime, chain)
    let sender = signal.sender(in: lifetime)
    await Task.detached { for _ in 0..<20 { sender.send(2) } }.value
    await clock.settle()
    #expect(log.values.count == 20)
  }

  @Test func aSenderDropsWhatIsOnItsWayWhenItsLifetimeEnds() async {
    defer { lifetime.end() }
    let signal = PushSignal<String>()
    let child = lifetime.child()
    signal.subscribe(in: lifetime) {
      log.add($0)
      child.end()
    }
    let sender = signal.sender(in: child)
    sender.send("first")
    sender.send("second")
    await clock.settle()
    sender.send("third")
    await clock.settle()
    #expect(log.values == ["first"])
  }

  @Test func workMayItselfWaitForTheRestToSettle() async {
    chain(3)
    await lifetime.run {
      await clock.settle()
    } then: {
      log.add("settled")
    }.wait()
    #expect(log.values == ["end", "settled"])
  }

  @Test func settlingEndsWhenItsTaskIsCancelled() async {
    let busy = lifetime.run { await stayBusy() }
    let settling = Task { await clock.settle() }
    await detour()
    settling.cancel()
    await settling.value
    #expect(!busy.isFinished)
  }

  @Test func anAwaitedActionCoversTheWorkThatItsResultsStartEvenFromAQueue() async {
    lifetime.run(key: "key") { await detour() }
    await awaiting { lifetime.run(key: "key", policy: .queue, {}, then: { chain(5) }) }
    #expect(log.values == ["end"])
  }

  @Test func anAwaitedActionDoesNotWaitForWorkThatMayNeverEndNorForWorkBehindIt() async {
    defer { lifetime.end() }
    await awaiting {
      let endless = lifetime.run(key: "key") { await waitForever() }
      lifetime.run {
        await endless.wait()
      } then: {
        log.add("waiter")
      }
      lifetime.run(key: "key", policy: .queue) { log.add("queued") }
    }
    #expect(log.values.isEmpty)
  }

  @Test func theSystemClockSleepsAndFiresTimersInRealTime() async throws {
    let system = AppClock.system
    let moment = Duration.milliseconds(1)
    let start = system.now
    try await system.sleep(for: moment)
    let real = Lifetime(clock: system)
    for kind in [TimerKind.single, .endless] {
      await withCheckedContinuation { fired in
        real.scope.schedule(at: system.now + moment, kind: kind) { fired.resume() }
      }
    }
    real.end()
    #expect(system.now >= start + moment * 3)
  }

  @Test func aLifetimeTakesTheCurrentClockAndHandsItToItsChildren() {
    let other = ManualClock()
    let root = other.asCurrent { Lifetime() }
    #expect(root.child().clock === other)
    #expect(AppClock.current === clock)
  }
}

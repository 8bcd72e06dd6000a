import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct RunningTests {
  let clock = ManualClock.ofTest()
  let lifetime = Lifetime()

  private func record(_ key: String, in lifetime: Lifetime) -> SignalRecorder<Bool> {
    SignalRecorder(CurrentValue(observing: { lifetime.isRunning(key: key) }))
  }

  private func sleep(_ seconds: Int) -> @MainActor () async throws -> Void {
    { [clock] in try await clock.sleep(for: .seconds(seconds)) }
  }

  @Test(arguments: [(WorkPolicy.latest, 3), (.first, 2), (.queue, 4)])
  func aKeyIsRunningWithoutAGapUntilItsLastWorkHasFinished(policy: WorkPolicy, end: Int) async {
    let load = record("load", in: lifetime)
    let other = record("other", in: lifetime)
    lifetime.run(key: "load", sleep(2))
    await clock.advance(by: .seconds(1))
    lifetime.run(key: "load", policy: policy, sleep(2))
    await clock.advance(by: .seconds(9))
    #expect(load.timeline == [.at(.zero, false), .at(.zero, true), .at(.seconds(end), false)])
    #expect(other.values == [false])
  }

  @Test func aKeyIsIdleOnlyAfterTheResultHasBeenDelivered() async {
    let seen = Log<Bool>()
    lifetime.run(key: "load", {}, then: { seen.add(lifetime.isRunning(key: "load")) })
    #expect(lifetime.isRunning(key: "load"))
    await clock.settle()
    #expect(seen.values == [true] && !lifetime.isRunning(key: "load"))
  }

  @Test(arguments: ["work", "key", "lifetime"])
  func cancellingMakesAKeyIdleAtOnce(what: String) {
    let child = lifetime.child()
    let recorder = record("load", in: child)
    let work = child.run(key: "load", sleep(2))
    if what == "work" { work.cancel() } else if what == "key" { child.cancel(key: "load") } else { child.end() }
    #expect(recorder.values == [false, true, false])
  }

  @Test func aKeyIsIdleOnceItsRootLifetimeHasBeenFreed() async {
    var root = Optional(Lifetime())
    let child = root?.child() ?? lifetime
    child.run(key: "load", sleep(2))
    root = nil
    await clock.settle()
    #expect(!child.isRunning(key: "load"))
  }

  @Test func trackedSignalsAreCountedUntilTheyFinishFailOrAreCancelled() async {
    let recorder = record("load", in: lifetime)
    let scripts: [PullSignal<Int>] = [
      .script([], finishingAt: .seconds(1)), .script([], failingAt: .seconds(2), with: Oops()),
    ]
    let requests = scripts.map { SignalRecorder($0.trackRunning(key: "load", in: lifetime)) }
    await clock.advance(by: .seconds(3))
    SignalRecorder(PullSignal<Int>.never.trackRunning(key: "load", in: lifetime)).stop()
    #expect(requests.map(\.endTime) == [.seconds(1), .seconds(2)])
    #expect(recorder.values == [false, true, false, true, false] && recorder.timeline[2].time == .seconds(2))
  }

  @Test func aLifetimeThatWasAskedIsFreed() async {
    await expectReleased {
      let lifetime = Lifetime()
      lifetime.run(key: "load", sleep(2))
      PullSignal<Int>.never.trackRunning(key: "load", in: lifetime).results().subscribe(in: lifetime) { _ in }
      #expect(lifetime.isRunning(key: "load"))
      return lifetime
    }
  }
}

import Foundation
import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

/// Code that knows only Swift's `Clock`, and runs off the main actor.
@concurrent private func timeANap(on clock: some Clock<Duration>, for duration: Duration) async throws -> Duration {
  let start = clock.now
  try await clock.sleep(for: duration)
  return start.duration(to: clock.now)
}

@MainActor @Suite(.remvvm) struct SwiftClockTests {
  let clock = ManualClock.ofTest()
  let lifetime = Lifetime()

  @Test func codeThatTakesASwiftClockRunsOnVirtualTime() async {
    let naps = Log<Duration>()
    let erased: any Clock<Duration> = lifetime.clock.swiftClock
    lifetime.run { for hours in [1, 2] { naps.add(try await timeANap(on: erased, for: .seconds(hours * 3600))) } }
    await clock.advance(by: .seconds(3 * 3600 - 1))
    #expect(naps.values == [.seconds(3600)])
    await clock.advance(by: .seconds(1))
    #expect(naps.values == [.seconds(3600), .seconds(7200)])
  }

  @Test func aDeadlineThatHasPassedReturnsAtOnce() async throws {
    let start = clock.swiftClock.now
    await clock.advance(by: .seconds(5))
    try await clock.swiftClock.sleep(until: start.advanced(by: .seconds(5)), tolerance: nil)
    #expect(start.duration(to: clock.swiftClock.now) == .seconds(5))
  }

  @Test(arguments: [true, false])
  func aSleepOfAnyLengthCanBeCancelled(isManual: Bool) async {
    let swiftClock = (isManual ? clock : AppClock.system).swiftClock
    let sleeper = Task { try await swiftClock.sleep(for: .seconds(Int64.max) * 10) }
    await clock.settle()
    sleeper.cancel()
    await #expect(throws: CancellationError.self) { try await sleeper.value }
  }

  @Test func datesMoveWithTheClockOnAnyThread() async {
    await clock.advance(by: .seconds(7))
    let start = Date(timeIntervalSinceReferenceDate: 1000)
    let now = clock.dateProvider(startingAt: start)
    #expect(now() == start)
    let atTimer = Log<Date>()
    StreamSignal.timer(after: .milliseconds(1500)).subscribe(in: lifetime) { atTimer.add(now()) }
    await clock.advance(by: .seconds(60))
    #expect(atTimer.values == [start + 1.5])
    #expect(await Task.detached { now() }.value == start + 60)
  }
}

import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct TimeTests {
  let clock = ManualClock()
  let input = PushSignal<Int>()

  private func limited(_ signal: StreamSignal<Int>, by name: String) -> StreamSignal<Int> {
    name == "debounce" ? signal.debounce(for: .seconds(1)) : signal.throttle(for: .seconds(1))
  }

  @Test(arguments: ["debounce", "throttle"])
  func theLastValueOfABurstIsDelivered(name: String) async {
    let recorder = SignalRecorder(limited(input.stream, by: name), clock: clock)
    for value in 1...3 { input.send(value) }
    await clock.advance(by: .seconds(9))
    #expect(recorder.timeline.last == .at(.seconds(1), 3))
    #expect(!recorder.values.contains(2))
  }

  @Test(arguments: ["debounce", "throttle"])
  func theLastValueIsDeliveredWhenTheSourceFinishes(name: String) {
    let recorder = SignalRecorder(limited(.sequence(1...3), by: name), clock: clock)
    #expect(recorder.timeline.last == .at(.zero, 3))
    #expect(recorder.endTime == .zero)
  }

  @Test(arguments: ["debounce", "throttle"])
  func theLastValueIsDroppedWhenCancelled(name: String) async {
    let recorder = SignalRecorder(limited(input.stream, by: name), clock: clock)
    for value in 1...3 { input.send(value) }
    recorder.stop()
    await clock.advance(by: .seconds(9))
    #expect(!recorder.values.contains(3))
  }

  @Test func timeComesFromTheSubscribersClock() async {
    let timer = StreamSignal.timer(after: .seconds(2))
    let otherClock = ManualClock()
    await clock.advance(by: .seconds(5))
    let ours = SignalRecorder(timer, clock: clock)
    let theirs = SignalRecorder(timer, clock: otherClock)
    await clock.advance(by: .seconds(5))
    #expect(ours.timeline.map(\.time) == [.seconds(2)])
    #expect(ours.endTime == .seconds(2))
    #expect(theirs.values.isEmpty)
  }

  @Test func repeatingTimerTicksUntilCancelled() async {
    let recorder = SignalRecorder(StreamSignal.timer(every: .seconds(2)), clock: clock)
    await clock.advance(by: .seconds(7))
    recorder.stop()
    await clock.advance(by: .seconds(7))
    #expect(recorder.timeline.map(\.time) == [.seconds(2), .seconds(4), .seconds(6)])
  }

  @Test func timerWithNoIntervalIsMisuse() {
    let reports = misuse { #expect(SignalRecorder(StreamSignal.timer(every: .zero), clock: clock).endTime == .zero) }
    #expect(reports.map(\.line) == [#line - 1])
  }

  @Test func timeoutNamesItsLimit() async {
    let recorder = SignalRecorder(input.timeout(after: .seconds(3)), clock: clock)
    await clock.advance(by: .seconds(3))
    #expect((recorder.failure as? SignalTimeout)?.description == "No value came within 3.0 seconds.")
  }

  @Test func delayKeepsItsOrderInRealTime() async {
    let lifetime = Lifetime(clock: .system)
    var values: [Int] = []
    for await value in StreamSignal.sequence(0..<200).delay(for: .zero).values(in: lifetime) { values.append(value) }
    #expect(values.elementsEqual(0..<200))
    lifetime.end()
  }
}

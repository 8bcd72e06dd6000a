import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct EventTests {
  let events = EventSignal<Int>()

  @Test func anEventIsDeliveredOnceForEachOccurrenceEvenIfEqual() {
    let pings = EventSignal<Void>()
    let first = SignalRecorder(pings)
    let second = SignalRecorder(pings)
    pings.send()
    pings.send()
    #expect([first, second, SignalRecorder(pings)].map(\.values.count) == [2, 2, 0])
  }

  @Test func anEventIsHeldWhileNoViewListens() {
    events.send(1)
    let first = SignalRecorder(events)
    first.stop()
    events.send(2)
    events.send(3)
    #expect(first.values == [1])
    #expect(SignalRecorder(events).values == [2, 3])
  }

  @Test func aViewThatLeavesMidwayLeavesTheRestForTheNext() {
    for event in 1...3 { events.send(event) }
    #expect(SignalRecorder(events.take(1)).values == [1])
    #expect(SignalRecorder(events).values == [2, 3])
  }

  @Test func aViewThatWasFreedOrIsClosingDoesNotSwallowEvents() {
    events.subscribe(in: Lifetime()) { _ in }
    events.send(1)
    #expect(SignalRecorder(events).values == [1])

    let closing = Lifetime()
    events.subscribe(in: closing) { _ in }
    closing.onEnd { events.send(2) }
    closing.end()
    #expect(SignalRecorder(events).values == [2])
  }
}

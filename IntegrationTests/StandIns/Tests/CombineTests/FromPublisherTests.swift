import Combine
import ReMVVMCombine
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct FromPublisherTests {
  private let clock = ManualClock.ofTest()
  private let lifetime = Lifetime()
  private let source = Source<Int, Never>()

  @Test func itSubscribesOnlyForASubscriberAndThenAsksForEverything() {
    let signal = StreamSignal(source)
    #expect(source.demand == .none)
    _ = signal.record(in: lifetime)
    #expect(source.demand == .unlimited)
  }

  @Test func onTheMainQueueValuesAndTheFinishArriveAtOnce() {
    let recorder = SignalRecorder(StreamSignal(source))
    source.send(1)
    #expect(recorder.values == [1])
    source.send(completion: .finished)
    #expect(recorder.endTime != nil && source.cancelCount == 0)
  }

  @Test func aFailureFollowsTheValues() async {
    let source = Source<Int, Oops>()
    let recorder = SignalRecorder(PullSignal(source, isEndless: true))
    onAnotherThread { source.send(1) }
    source.send(completion: .failure(Oops(3)))
    await clock.settle()
    #expect(recorder.values == [1] && recorder.failure as? Oops == Oops(3))
  }

  @Test func aValuePublishedDuringACallWaitsItsTurn() {
    let log = Log<String>()
    StreamSignal(source).subscribe(in: lifetime) { [source] in
      log.add("begin \($0)")
      if $0 == 1 { source.send(2) }
      log.add("end \($0)")
    }
    source.send(1)
    #expect(log.values == ["begin 1", "end 1", "begin 2", "end 2"])
  }

  @Test func endingCancelsOnceAndDropsWhatIsOnItsWay() async {
    let log = StreamSignal(source).record(in: lifetime)
    onAnotherThread { [source] in source.send(1) }
    lifetime.end()
    source.send(2)
    await clock.settle()
    #expect(log.values == [] && source.cancelCount == 1)
  }

  @Test func aRoundTripKeepsValuesAndCancellation() {
    #expect(StreamSignal(StreamSignal.sequence(1...).publisher).take(3).record(in: lifetime).values == [1, 2, 3])
  }

  // MARK: Threads

  @Test func aValueOnTheMainQueueDoesNotOvertakeOneFromElsewhere() async {
    let log = StreamSignal(source).record(in: lifetime)
    onAnotherThread { [source] in source.send(1) }
    source.send(2)
    await clock.settle()
    source.send(3)
    #expect(log.values == [1, 2, 3])
  }

  @Test func aFloodFromAnotherThreadArrivesInOrder() async {
    let log = StreamSignal(source).record(in: lifetime)
    await Task.detached { [source] in for number in 0..<10_000 { source.send(number) } }.value
    await clock.settle()
    #expect(log.values == Array(0..<10_000))
  }

  @Test func aSubscriptionFromElsewhereLosesNoValue() async {
    let source = Source<Int, Never>(connectsAtOnce: false)
    let log = StreamSignal(source).record(in: lifetime)
    onAnotherThread {
      source.connect()
      source.send(1)
    }
    await clock.settle()
    #expect(log.values == [1])
  }

  @Test func aSubscriptionThatComesAfterTheEndIsCancelled() {
    let source = Source<Int, Never>(connectsAtOnce: false)
    _ = StreamSignal(source).record(in: lifetime)
    lifetime.end()
    onAnotherThread { source.connect() }
    #expect(source.cancelCount == 1 && source.demand == .none)
  }

  @Test func settlingWaitsForAPublisherThatIsNotEndless() async {
    let recorder = SignalRecorder(PullSignal(source, isEndless: false))
    let settled = Task { [clock] in
      await clock.settle()
      return recorder.values
    }
    // Another clock's settling gives this one the time to return too early.
    let other = ManualClock()
    for number in 1...20 {
      await other.settle()
      source.send(number)
    }
    source.send(completion: .finished)
    #expect(await settled.value == Array(1...20))
  }

  // MARK: Memory

  @Test func aPublisherThatKeepsItsSubscriberDoesNotKeepTheClosure() async {
    await expectReleased {
      let canary = Canary()
      StreamSignal(source).subscribe(in: lifetime) { _ in extendLifetime(canary) }
      lifetime.end()
      return canary
    }
  }

  @Test(arguments: [false, true])
  func thePublisherIsFreedAfterItFinishesOrItsLifetimeIsReleased(finishes: Bool) async {
    await expectReleased {
      let source = Source<Int, Never>()
      _ = StreamSignal(source).record(in: finishes ? lifetime : Lifetime())
      if finishes { source.send(completion: .finished) }
      return source
    }
  }
}

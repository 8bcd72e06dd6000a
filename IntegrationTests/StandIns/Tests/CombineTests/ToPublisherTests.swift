import Combine
import ReMVVMCombine
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct ToPublisherTests {
  private let clock = ManualClock.ofTest()
  private let push = PushSignal<Int>()

  @Test func onTheMainQueueValuesArriveAtOnce() {
    let count = ValueSignal(1)
    let log = Log<Int>()
    let cancellable = count.publisher.sink { log.add($0) }
    #expect(log.values == [1])
    count.value = 2
    #expect(log.values == [1, 2])
    cancellable.cancel()
    count.value = 3
    #expect(log.values == [1, 2])
  }

  @Test func valuesWaitForDemandInOrder() {
    let probe = Probe(push.publisher)
    for number in 1...5 { push.send(number) }
    #expect(probe.values == [])
    probe.request(.max(2))
    #expect(probe.values == [1, 2])
    probe.request(.max(4))
    for number in 6...7 { push.send(number) }
    #expect(probe.values == [1, 2, 3, 4, 5, 6])
  }

  @Test func returnedDemandAddsToWhatIsRequestedDuringTheCall() {
    let probe = Probe(StreamSignal.sequence(1...9).publisher)
    probe.onValue = { [unowned probe] in
      guard $0 == 1 else { return .none }
      probe.request(.max(2))
      return .max(3)
    }
    probe.request(.max(1))
    #expect(probe.values == [1, 2, 3, 4, 5, 6])
  }

  @Test func demandThatOverflowsIsUnlimited() {
    let probe = Probe(push.publisher, demand: .max(.max))
    probe.request(.max(.max))
    push.send(1)
    #expect(probe.values == [1])
  }

  @Test func aCurrentValueKeepsOnlyItsLatestButItsStreamKeepsAll() {
    func erased(_ signal: some SignalProtocol<Int, Never>) -> AnyPublisher<Int, Never> { signal.publisher }
    let count = ValueSignal(0)
    let probes = [count.publisher, erased(count.readOnly), count.stream.publisher].map { Probe($0) }
    for number in 1...3 { count.value = number }
    for probe in probes { probe.request(.unlimited) }
    #expect(probes.map(\.values) == [[3], [3], [0, 1, 2, 3]])
  }

  @Test func aCurrentValueSkipsNothingThatHasDemand() {
    let count = ValueSignal(0)
    let probe = Probe(count.publisher)
    probe.onValue = {
      if $0 == 0 { for number in 1...3 { count.value = number } }
      return .none
    }
    probe.request(.max(4))
    #expect(probe.values == [0, 1, 2, 3])
  }

  @Test func aFinishNeedsNoDemand() {
    #expect(Probe(StreamSignal<Int>.empty.publisher).completions == [.finished])
  }

  @Test func aFailureWaitsBehindTheValues() {
    let probe = Probe(PullSignal.sequence(1...2).concat(PullSignal.failure(Oops(7))).publisher, demand: .max(1))
    #expect(probe.completions.isEmpty)
    probe.request(.max(1))
    probe.request(.max(1))
    #expect(probe.values == [1, 2])
    guard probe.completions.count == 1, case .failure(let error) = probe.completions[0] else {
      Issue.record("It did not fail once.")
      return
    }
    #expect(error as? Oops == Oops(7))
  }

  @Test func eachSubscriberHasItsOwnRun() {
    let publisher = push.scan(0, +).publisher
    let first = Probe(publisher, demand: .unlimited)
    push.send(1)
    let second = Probe(publisher, demand: .unlimited)
    push.send(2)
    #expect([first.values, second.values] == [[1, 3], [2]])
  }

  @Test func cancellingOnSubscriptionNeverStartsTheSignal() {
    let probe = Probe<Int, Never>()
    let starts = Log<Void>()
    probe.onSubscription = { $0.cancel() }
    let signal = StreamSignal<Int>.deferred {
      starts.add(())
      return .just(1)
    }
    signal.publisher.subscribe(probe)
    #expect(starts.values.isEmpty && probe.completions.isEmpty)
  }

  @Test func cancellingDuringAValueStopsAnEndlessSequence() {
    let probe = Probe<Int, Never>()
    probe.onSubscription = { $0.request(.unlimited) }
    probe.onValue = { [unowned probe] in
      if $0 == 3 { probe.cancel() }
      return .none
    }
    StreamSignal.sequence(1...).publisher.subscribe(probe)
    #expect(probe.values == [1, 2, 3] && probe.completions.isEmpty)
  }

  @Test func aSubscriberThatFeedsItsSignalIsNotCalledAgainUntilItReturns() {
    let probe = Probe(push.publisher)
    probe.onValue = { [push] in
      if $0 < 3 { push.send($0 + 10) }
      return .max(1)
    }
    for number in 1...2 { push.send(number) }
    probe.request(.max(1))
    #expect(probe.values == [1, 2, 11, 12])
  }

  @Test func anEndlessLoopIsCutAndReported() {
    let probe = Probe(push.publisher)
    probe.onValue = { [push] in
      push.send($0)
      return .none
    }
    push.send(1)
    let reports = misuse { probe.request(.unlimited) }
    probe.cancel()
    #expect(reports.count == 1 && reports[0].problem.contains("a publisher of Int"))
  }

  @Test func requestingOneAtATimeKeepsTheStackFlat() {
    let probe = Probe(StreamSignal.sequence(1...20_000).publisher)
    let depth = StackGauge.depth { gauge in
      probe.onValue = { [unowned probe] _ in
        gauge.measure()
        probe.request(.max(1))
        return .none
      }
      probe.request(.max(1))
    }
    #expect(probe.values.count == 20_000 && depth < StackGauge.phoneStack / 16)
  }

  @Test func timeComesFromTheClockThatWasCurrentWhenThePublisherWasMade() async {
    let other = ManualClock()
    let probe = Probe(other.asCurrent { push.delay(for: .seconds(1)).publisher }, demand: .unlimited)
    push.send(1)
    await clock.advance(by: .seconds(1))
    #expect(probe.values == [])
    await other.advance(by: .seconds(1))
    #expect(probe.values == [1])
  }

  // MARK: Threads

  @Test func subscribingElsewhereIsAnsweredOnTheMainActorAndSettles() async {
    let publisher = Shared(PullSignal { 7 }.publisher)
    let probe = Probe<Int, any Error>()
    probe.onSubscription = { $0.request(.max(1)) }
    onAnotherThread { publisher.value.subscribe(probe) }
    await clock.settle()
    #expect(probe.values == [7] && probe.completions.count == 1)
  }

  @Test func requestsFromManyThreadsAddUp() async {
    let probe = Probe(StreamSignal.sequence(0..<1000).publisher)
    let subscription = Shared(probe.subscription)
    await withDiscardingTaskGroup { group in
      for _ in 0..<8 { group.addTask { for _ in 0..<100 { subscription.value?.request(.max(1)) } } }
    }
    await clock.settle()
    #expect(probe.values == Array(0..<800))
  }

  @Test func cancellingElsewhereStopsValuesAtOnceAndThenEndsTheRun() async {
    let lifetime = Lifetime()
    let probe = Probe(push.take(1).trackRunning(key: "run", in: lifetime).publisher, demand: .unlimited)
    let subscription = Shared(probe.subscription)
    onAnotherThread { subscription.value?.cancel() }
    push.send(1)
    await clock.settle()
    #expect(probe.values == [] && probe.completions.isEmpty && !lifetime.isRunning(key: "run"))
  }

  // MARK: Memory

  @Test(arguments: [false, true])
  func cancellingFreesTheSubscriberTheSignalAndWaitingValues(isElsewhere: Bool) async {
    weak var probe: Probe<Canary, Never>?
    weak var signal: PushSignal<Canary>?
    weak var value: Canary?
    let subscription: Shared<(any Subscription)?>
    do {
      let made = PushSignal<Canary>()
      let canary = Canary()
      let subscriber = Probe(made.publisher)
      made.send(canary)
      probe = subscriber
      signal = made
      value = canary
      subscription = Shared(subscriber.subscription)
    }
    #expect(probe != nil && value != nil)
    isElsewhere ? onAnotherThread { subscription.value?.cancel() } : subscription.value?.cancel()
    await clock.settle()
    withExtendedLifetime(subscription) { #expect(probe == nil && signal == nil && value == nil) }
  }

  @Test func finishingFreesTheSubscriber() async {
    await expectReleased { Probe(StreamSignal.just(1).publisher, demand: .max(1)) }
  }

  @Test func releasingTheCancellableCancelsTheWork() async {
    await expectReleased {
      let canary = Canary()
      let request = PullSignal { [canary] in
        await stayBusy()
        return canary
      }
      _ = request.results().publisher.sink { _ in Issue.record() }
      return canary
    }
  }
}

import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct DeliveryTests {
  let clock = ManualClock()
  let lifetime: Lifetime
  let log = Log<Int>()

  init() {
    lifetime = Lifetime(clock: clock)
  }

  @Test func aSendDuringASendWaitsItsTurn() {
    let signal = PushSignal<Int>()
    signal.subscribe(in: lifetime) { if $0 == 1 { signal.send(2) } }
    signal.subscribe(in: lifetime, log.add)
    signal.send(1)
    #expect(log.values == [1, 2])
  }

  @Test func aValueThatWaitsItsTurnIsNotGivenToLaterSubscribers() {
    let signal = PushSignal<Int>()
    signal.take(1).subscribe(in: lifetime) { _ in
      signal.send(2)
      signal.subscribe(in: lifetime, log.add)
      signal.send(3)
    }
    signal.send(1)
    #expect(log.values == [3])
  }

  @Test func callsNeverOverlapWhicheverInputIsFed() async {
    typealias Make = (_ starter: PushSignal<Int>, _ fed: PushSignal<Int>) -> StreamSignal<Int>
    let operators: [String: Make] = [
      "merge": { $0.merge(with: $1) },
      "start": { $1.start(with: 1) },
      "combineLatest": { combineLatest($0, $1.start(with: 1)).map { $1 } },
      "zip": { $0.start(with: 1).zip(with: $1.start(with: 1)).map { $1 } },
      "flatMap": { $1.start(with: 1).delay(for: .zero).merge(with: $0.skip(1)).flatMap(.latest) { ValueSignal($0) } },
      "debounce": { $1.start(with: 1).take(2).debounce(for: .seconds(1)) },
      "throttle": { $0.start(with: 0).merge(with: $1).take(3).throttle(for: .seconds(1)).skip(1) },
    ]
    for (name, make) in operators {
      let starter = PushSignal<Int>()
      let fed = PushSignal<Int>()
      let steps = Log<Int>()
      make(starter, fed).subscribe(in: lifetime) { value in
        steps.add(value)
        if value == 1 { fed.send(2) }
        steps.add(-value)
      }
      starter.send(1)
      await clock.advance(by: .seconds(5))
      #expect(steps.values == [1, -1, 2, -2], "\(name)")
    }
  }

  @Test func anEndedSubscriptionIsNeverCalledAgainEvenInTheSameRound() {
    let signal = PushSignal<Int>()
    let second = lifetime.child()
    signal.subscribe(in: lifetime) { _ in second.end() }
    signal.subscribe(in: second, log.add)
    signal.send(1)
    signal.subscribe(in: second, log.add)
    signal.send(2)
    #expect(log.values.isEmpty)
  }

  @Test func subscribersAreCalledInOrderHoweverTheyComeAndGo() {
    defer { lifetime.end() }
    var random = SeededRandom(seed: 1)
    let signal = PushSignal<Void>()
    var model: [(id: Int, lifetime: Lifetime)] = []
    for id in 0..<2000 {
      // The list grows and shrinks by turns.
      if model.isEmpty || Int.random(in: 0..<10, using: &random) < (id / 100 % 2 == 0 ? 7 : 3) {
        let subscription = lifetime.child()
        signal.subscribe(in: subscription) { log.add(id) }
        model.append((id, subscription))
      } else {
        model.remove(at: .random(in: model.indices, using: &random)).lifetime.end()
      }
      signal.send()
      #expect(exchange(&log.values, with: []) == model.map(\.id))
    }
  }

  @Test func noClosureRunsOnceAnOperatorHasEndedTheSubscription() {
    typealias Make = (PullSignal<Int>, _ end: @escaping @MainActor () -> Bool) -> PullSignal<Int>
    let operators: [Make] = [
      { source, end in source.map { end() ? $0 : 0 } },
      { source, end in source.filter { _ in end() } },
      { source, end in source.compactMap { end() ? $0 : nil } },
      { source, end in source.scan(0) { end() ? $1 : $0 } },
      { source, end in source.take { _ in end() } },
      { source, end in source.skip { _ in !end() } },
      { source, end in source.skip { _ in !end() }.removeDuplicates() },
      { source, end in source.flatMap(.queue) { end() ? source.start(with: $0) : source } },
      { source, end in .deferred { end() ? source : .empty } },
      { source, end in PullSignal.failure(Oops()).catch { _ in end() ? source : .empty } },
      { source, end in source.debug("") { _ in _ = end() } },
    ]
    for (index, make) in operators.enumerated() {
      let subscription = lifetime.child()
      let spy: @MainActor (Int) -> Int = { value in
        if subscription.isEnded { log.add(index) }
        return value
      }
      let signal = make(PullSignal.sequence(1...3).concat(PullSignal.failure(Oops())).map(spy)) {
        subscription.end()
        return true
      }
      signal.map(spy).subscribe(in: subscription, { _ = spy($0) }, catch: { _ in _ = spy(0) })
      #expect(subscription.isEnded)
    }
    #expect(log.values.isEmpty)
  }

  @Test func retryKeepsTheStackFlat() {
    let depth = StackGauge.depth { gauge in
      let signal = PullSignal<Int>.deferred {
        gauge.measure()
        log.add(0)
        return log.values.count > 100_000 ? .just(1) : .failure(Oops())
      }
      #expect(SignalRecorder(signal.retry(100_000)).values == [1])
    }
    #expect(depth < StackGauge.phoneStack)
  }

  @Test(arguments: ["appended", "prepended", "recursive", "queued"])
  func concatenationKeepsTheStackFlat(shape: String) {
    let count = 100_000
    func rest(from number: Int) -> StreamSignal<Int> {
      number == count ? .empty : StreamSignal.just(number).concat(StreamSignal.deferred { rest(from: number + 1) })
    }
    let gate = PushSignal<Int>()
    let signal: StreamSignal<Int> =
      switch shape {
      case "appended": (0..<count).reduce(.empty) { $0.concat(StreamSignal.just($1)) }
      case "prepended": (0..<count).reversed().reduce(.empty) { StreamSignal.just($1).concat($0) }
      case "recursive": rest(from: 0)
      default: StreamSignal.sequence(0..<count).flatMap(.queue) { $0 == 0 ? gate.take(1) : .just($0) }
      }
    let depth = StackGauge.depth { gauge in
      signal.subscribe(in: lifetime) { value in
        gauge.measure()
        log.add(value)
      }
      gate.send(0)
    }
    #expect(log.values.elementsEqual(0..<count))
    #expect(depth < StackGauge.phoneStack)
  }

  @Test(arguments: ["push", "merged", "event"])
  func reentrantSendsKeepTheStackFlat(kind: String) {
    defer { lifetime.end() }
    let (signal, send) = feedback(kind)
    let depth = StackGauge.depth { gauge in
      signal.subscribe(in: lifetime) { value in
        gauge.measure()
        log.add(value)
        if value < 100_000 { send(value + 1) }
      }
      send(1)
    }
    #expect(log.values.elementsEqual(1...100_000))
    #expect(depth < StackGauge.phoneStack)
  }

  @Test(arguments: ["push", "merged", "event"])
  func anEndlessLoopIsCutAndReported(kind: String) {
    defer { lifetime.end() }
    let (signal, send) = feedback(kind)
    signal.subscribe(in: lifetime) { if $0 > 0 { send($0 + 1) } else { log.add($0) } }
    #expect(misuse { send(1) }.map { $0.problem.contains("loop was cut") } == [true])
    send(0)
    #expect(log.values == [0])
  }

  /// The first value of "merged" comes through one input and the rest through the other.
  private func feedback(_ kind: String) -> (StreamSignal<Int>, (Int) -> Void) {
    let first = PushSignal<Int>()
    let second = PushSignal<Int>()
    let events = EventSignal<Int>()
    return switch kind {
    case "push": (first.stream, { first.send($0) })
    case "merged": (first.merge(with: second), { ($0 == 1 ? first : second).send($0) })
    default: (events.stream, { events.send($0) })
    }
  }

  @Test(arguments: ["withLatestFrom", "combineLatest", "share", "debounce"])
  func theDeinitOfAValueThatAnOperatorDropsMayUseThatOperator(name: String) {
    defer { lifetime.end() }
    let objects = PushSignal<OnDeinit?>()
    let taps = PushSignal<Void>()
    let signal: StreamSignal<OnDeinit?> =
      switch name {
      case "withLatestFrom": taps.withLatestFrom(objects)
      case "combineLatest": combineLatest(objects, taps).map { object, _ in object }
      case "share": objects.share(replay: 1, in: lifetime)
      default: objects.debounce(for: .seconds(1))
      }
    signal.subscribe(in: lifetime) { _ in }
    objects.send(
      OnDeinit { [lifetime, log] in
        taps.send()
        signal.subscribe(in: lifetime) { _ in }
        log.add(1)
      })
    objects.send(nil)
    #expect(log.values == [1])
  }
}

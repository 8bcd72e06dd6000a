import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct LeakTests {
  let clock = ManualClock()
  let input = PushSignal<Int>()

  @Test func endingALifetimeFreesBothEndsOfEveryOperator() async {
    let other = ValueSignal(1)
    let emitters = Log<Emitter<Int>>()
    let second = Duration.seconds(1)
    let operators: [(PullSignal<Int>, Lifetime) -> PullSignal<Int>] = [
      { source, _ in source.filter { $0 > 0 }.scan(0, +).removeDuplicates().start(with: 0).skip(1).take(9) },
      { source, _ in source.take(until: PushSignal<Int>()).skip(until: other) },
      { source, _ in source.merge(with: other).concat(other) },
      { source, _ in source.zip(with: other.concat(other)).map { $0 + $1 } },
      { source, _ in combineLatest(source, other).map { $0 + $1 } },
      { source, _ in source.withLatestFrom(other).withLatestFrom(other.stream) },
      { source, _ in source.flatMap(.latest) { _ in other }.flatMap(.queue) { _ in other } },
      { source, _ in source.throttle(for: second).debounce(for: second) },
      { source, _ in source.delay(for: second).timeout(after: second) },
      { source, _ in source.retry(1).catch { _ in source }.debug("") { _ in } },
      { source, _ in source.withLatestFrom(StreamSignal.timer(every: second).map { 0 }) },
      { source, lifetime in source.share(replay: 1, in: lifetime) },
      { source, _ in source.share(replay: 1).onValue { _ in }.onFinish {}.throttle(for: second, latest: false) },
      { source, lifetime in .merge([source, PullSignal.never]).trackRunning(key: 0, in: lifetime) },
      { source, _ in source.animated(Animator { $0() }).replaceError(with: 0).concat(PullSignal.empty) },
      { source, _ in source.flatMap(.merge) { _ in PullSignal { try await clock.sleep(for: second) }.map { 0 } } },
      { source, _ in source.merge(with: PullSignal.callback(isEndless: true) { emitter, _ in emitters.add(emitter) }) },
    ]
    for (index, make) in operators.enumerated() {
      let lifetime = Lifetime(clock: clock)
      weak var freed: Canary?
      do {
        let canary = Canary()
        freed = canary
        let source = input.map { value in withExtendedLifetime(canary) { value } }.concat(PullSignal.empty)
        make(source, lifetime).subscribe(in: lifetime, { _ in withExtendedLifetime(canary) {} }, catch: { _ in })
      }
      input.send(1)
      input.send(2)
      await clock.settle()
      #expect(freed != nil, "chain \(index)")
      lifetime.end()
      await clock.settle()
      #expect(freed == nil, "chain \(index)")
    }
  }

  @Test func aFinishedSubscriptionIsFreedBeforeItsLifetimeEnds() {
    let lifetime = Lifetime()
    weak var freed: Canary?
    do {
      let canary = Canary()
      freed = canary
      input.take(1).subscribe(in: lifetime) { _ in withExtendedLifetime(canary) {} }
    }
    input.send(1)
    #expect(freed == nil)
    lifetime.end()
  }

  @Test func bindingsAndEventsLetGoWhenTheLifetimeEnds() {
    let lifetime = Lifetime()
    let model = ValueSignal(0)
    let events = EventSignal<Int>()
    weak var freed: Canary?
    do {
      let canary = Canary()
      freed = canary
      let keep: @MainActor (Int) -> Void = { _ in withExtendedLifetime(canary) {} }
      TwoWayValue(model, edit: keep).bind(edits: input, in: lifetime, show: keep)
      events.subscribe(in: lifetime, keep)
    }
    #expect(freed != nil)
    lifetime.end()
    withExtendedLifetime((model, events)) { #expect(freed == nil) }
  }

  @Test func aSenderDoesNotKeepItsSignal() async {
    let lifetime = Lifetime(clock: clock)
    var signal = Optional(PushSignal<Int>())
    weak let freed = signal
    let sender = signal?.sender(in: lifetime)
    signal = nil
    sender?.send(1)
    await clock.settle()
    #expect(freed == nil)
    lifetime.end()
  }

  @Test func aDeliveredEventIsNotKept() {
    let lifetime = Lifetime()
    let events = EventSignal<Canary>()
    weak var freed: Canary?
    do {
      let canary = Canary()
      freed = canary
      events.send(canary)
    }
    #expect(freed != nil)
    events.subscribe(in: lifetime) { _ in }
    #expect(freed == nil)
  }
}

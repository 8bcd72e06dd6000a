import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct KindTests {
  let lifetime = Lifetime(clock: ManualClock())
  let log = Log<Int>()

  @Test func pushSignalIsHotAndReplaysNothing() {
    let signal = PushSignal<Int>()
    signal.send(1)
    signal.subscribe(in: lifetime, log.add)
    signal.send(2)
    #expect(log.values == [2])
  }

  @Test func valueSignalGivesItsValueAtOnceAndServesManyListeners() {
    let signal = ValueSignal(1)
    let early = SignalRecorder(signal)
    signal.value = 2
    let late = SignalRecorder(signal.readOnly)
    signal.value = 3
    #expect(early.values == [1, 2, 3])
    #expect(late.values == [2, 3])
  }

  @Test func pullSignalIsColdAndRunsOnceForEachSubscriber() {
    let signal = PullSignal<Int>.deferred {
      log.add(0)
      return .just(log.values.count)
    }
    #expect(log.values.isEmpty)
    #expect(SignalRecorder(signal).values == [1])
    #expect(SignalRecorder(signal).values == [2])
  }

  @Test func pullSignalCanFail() {
    let signal = PullSignal.sequence([1, 2]).concat(PullSignal.failure(Oops(7))).concat(PullSignal.just(3))
    signal.subscribe(in: lifetime, log.add) { log.add(($0 as? Oops)?.code ?? 0) }
    #expect(log.values == [1, 2, 7])
  }

  @Test func anErrorNeverKillsAScreensInput() {
    let taps = PushSignal<Int>()
    taps.flatMap(.latest) { ($0 < 0 ? PullSignal.failure(Oops()) : .just($0)).catch { _ in .just(0) } }
      .subscribe(in: lifetime, log.add)
    for tap in [1, -1, 2] { taps.send(tap) }
    #expect(log.values == [1, 0, 2])
  }

  @Test func resultCanFailOnlyIfAnInputCan() {
    func kind<Signal: SignalProtocol>(_ signal: Signal) -> String {
      signal is any CurrentValueProtocol ? "current" : Signal.Failure.self == Never.self ? "stream" : "pull"
    }
    let push = PushSignal<Int>()
    let value = ValueSignal(0)
    let pull = PullSignal.just(0)
    let streams = [
      kind(push.flatMap(.merge) { _ in value }), kind(push.merge(with: value)), kind(push.concat(value)),
      kind(push.zip(with: value)), kind(combineLatest(push, value, push.stream)), kind(pull.catch { _ in push }),
      kind(value.filter { $0 > 0 }), kind(combineLatest(push, value)), kind(pull.catch { _ in .empty }),
    ]
    let pulls = [
      kind(push.flatMap(.merge) { _ in pull }), kind(pull.flatMap(.merge) { _ in push }), kind(push.merge(with: pull)),
      kind(pull.concat(push)), kind(value.zip(with: pull)), kind(combineLatest(value, pull)),
    ]
    #expect(Set(streams) == ["stream"])
    #expect(Set(pulls) == ["pull"])
    #expect(
      Set([kind(combineLatest(value, value)), kind(value.map { $0 }), kind(value.map(\.magnitude))]) == ["current"])
  }

  @Test func keyPathsStandForClosures() {
    let words = StreamSignal.sequence(["", "ab"])
    #expect(SignalRecorder(words.map(\.count)).values == [0, 2])
    #expect(SignalRecorder(words.compactMap(\.first)).values == ["a"])
    #expect(SignalRecorder(words.filter(\.isEmpty)).values == [""])
    #expect(SignalRecorder(ValueSignal("abc").map(\.count)).values == [3])
  }

  @Test func sequenceIsNotReadPastTheEndOfItsSubscription() {
    let naturals = (1...).lazy.map { number in
      log.add(number)
      return number
    }
    #expect(SignalRecorder(StreamSignal.sequence(naturals).start(with: 0).take(3)).values == [0, 1, 2])
    #expect(SignalRecorder(StreamSignal.sequence(naturals).take(0)).endTime != nil)
    #expect(log.values == [1, 2])
  }

  @Test func withLatestFromSeesAChangeThatIsStillWaitingItsTurn() {
    let trigger = ValueSignal(0)
    let name = ValueSignal(0)
    let taps = PushSignal<Void>()
    taps.withLatestFrom(name).subscribe(in: lifetime, log.add)
    trigger.subscribe(in: lifetime) { _ in
      name.value = 5
      taps.send()
    }
    #expect(log.values == [5])
  }

  @Test func debugWritesEachStep() {
    let lines = Log<String>()
    _ = SignalRecorder(StreamSignal.just("a\n").debug("one", to: lines.add))
    _ = SignalRecorder(PullSignal<Int>.failure(Oops(1)).debug("two", to: lines.add))
    SignalRecorder(PushSignal<Int>().debug("three", to: lines.add)).stop()
    #expect(
      lines.values == [
        "one: subscribed", #"one: "a\n""#, "one: finished", "two: subscribed", "two: failed with Oops(code: 1)",
        "three: subscribed", "three: cancelled",
      ])
  }
}

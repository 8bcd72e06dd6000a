import Observation
import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

/// Structures of 10,000 parts are built, run and deallocated. `make test` runs these again on a phone's 1 MiB stack.
@MainActor @Suite(.remvvm) struct DepthTests {
  private let count = 10_000
  private let clock = ManualClock.ofTest()
  private let lifetime = Lifetime()
  private let log = Log<Int>()

  // MARK: Current values

  private func chain(of kind: String, from first: CurrentValue<Int>, other: ValueSignal<Int>) -> CurrentValue<Int> {
    (0..<count).reduce(first) { value, _ in
      switch kind {
      case "map": value.map { $0 }
      case "select": value.select { $0 }
      case "key path": value.select(\.self)
      case "combine": combineLatest(value, other).map(+)
      default: combineLatest(value, value.select { $0 }).select(max)
      }
    }
  }

  @Test(arguments: ["map", "select", "key path", "combine", "diamond"], ["read", "subscribed", "tracked"])
  func aLongChainOfCurrentValuesIsBuiltRunAndDeallocated(kind: String, use: String) async {
    weak var captured: Canary?
    do {
      let number = ValueSignal(0)
      let other = ValueSignal(0)
      let canary = Canary()
      captured = canary
      let first = number.map { value in withExtendedLifetime(canary) { value } }
      let last = chain(of: kind, from: first, other: other)
      for value in 1...2 {
        if use == "subscribed", value == 1 { last.subscribe(in: lifetime, log.add) }
        if use == "tracked" { track(last) }
        number.value = value
        #expect(last.value == value)
      }
      // This tracker never fires, so the chain is still attached when its sources are deallocated.
      if use == "tracked" { track(last) }
      #expect(log.values == ["subscribed": [0, 1, 2], "tracked": [-1, -1]][use, default: []])
      lifetime.end()
    }
    await clock.settle()
    #expect(captured == nil)
  }

  private func track(_ value: CurrentValue<Int>) {
    withObservationTracking({ _ = value.value }, onChange: { [log] in MainActor.assumeIsolated { log.add(-1) } })
  }

  @Test func longChainsOfBoundSignalsPassAValueOn() {
    let values = (0..<count).map { _ in ValueSignal(0) }
    for (signal, next) in zip(values, values.dropFirst()) { signal.bind(to: next, in: lifetime) }
    let pushes = (0..<count).map { _ in PushSignal<Int>() }
    for (signal, next) in zip(pushes, pushes.dropFirst()) { signal.bind(to: next, in: lifetime) }
    pushes[count - 1].bind(to: values[0], in: lifetime)
    pushes[0].send(1)
    #expect(values.last?.value == 1)
  }

  @Test func aLongChainOfSharedSignalsThatEachHaveASubscriberPassesAValueOn() {
    let source = PushSignal<Int>()
    _ = (0..<count).reduce(source.stream) { signal, _ in
      let shared = signal.share(in: lifetime)
      shared.subscribe(in: lifetime, log.add)
      return shared
    }
    source.send(1)
    lifetime.end()
    #expect(log.values.count == count)
  }

  @Test func aLongChainOfAnimatedBindingsPassesAValueOn() {
    let signals = (0..<count).map { _ in ValueSignal(0) }
    for (signal, next) in zip(signals, signals.dropFirst()) {
      signal.animated(Animator { $0() }).bind(to: next, in: lifetime)
    }
    signals[0].value = 1
    #expect(signals.last?.value == 1)
    lifetime.end()
  }

  @Test func aLongChainOfStoresPassesAnActionOn() {
    struct Step: StoreAction, InPlaceReducer {
      static func reduce(into state: inout Int, with action: Step) { state += 1 }
    }
    let stores = (0..<count).map { _ in Store(with: 0, reducer: Step.any) }
    for (store, next) in zip(stores, stores.dropFirst()) {
      store.select(\.self).subscribe(in: lifetime) { if $0 > 0 { next.dispatch(action: Step()) } }
    }
    stores[0].dispatch(action: Step())
    #expect(stores.allSatisfy { $0.state == 1 })
  }

  // MARK: Streams

  private func applying(_ name: String, to signal: StreamSignal<Int>) -> StreamSignal<Int> {
    let silent = PushSignal<Int>()
    return switch name {
    case "map": signal.map { $0 }
    case "filter": signal.filter { _ in true }
    case "scan": signal.scan(0) { $1 }
    case "removeDuplicates": signal.removeDuplicates()
    case "take": signal.take(5).take(until: silent)
    case "start": signal.start(with: 0).skip(1)
    case "flatMap": signal.flatMap(.latest) { StreamSignal.just($0) }
    case "catch": signal.concat(PullSignal.empty).retry(1).catch { _ in .empty }
    case "combineLatest": combineLatest(StreamSignal.just(0), signal).map(+)
    case "zip": signal.zip(with: StreamSignal.sequence([0, 0])).map(+)
    case "withLatestFrom": signal.withLatestFrom(StreamSignal.just(0), +)
    case "share": signal.share(in: lifetime)
    case "restarting share": signal.share()
    case "animated": signal.animated(Animator { $0() })
    case "onFinish": signal.onValue { _ in }.onFinish {}
    case "merge and map": signal.merge(with: StreamSignal.empty).map { $0 }
    default: signal.merge(with: StreamSignal.empty).concat(StreamSignal.empty)
    }
  }

  @Test(arguments: [
    "map", "filter", "scan", "removeDuplicates", "take", "start", "flatMap", "catch", "combineLatest", "zip",
    "withLatestFrom", "share", "restarting share", "animated", "onFinish", "merge and map", "merge and concat",
  ])
  func aLongChainOfOperatorsIsBuiltRunAndDeallocated(name: String) {
    weak var captured: Canary?
    do {
      let source = PushSignal<Int>()
      let canary = Canary()
      captured = canary
      let first = source.take(2).map { value in withExtendedLifetime(canary) { value } }
      let recorder = SignalRecorder((0..<count).reduce(first) { signal, _ in applying(name, to: signal) })
      source.send(1)
      #expect(recorder.values == [1] && recorder.endTime == nil)
      source.send(2)
      #expect(recorder.values == [1, 2] && recorder.endTime != nil)
    }
    lifetime.end()
    #expect(captured == nil)
  }

  @Test func aLongChainOfOperatorsCanFailAndBeCancelled() {
    let failing = (0..<count).reduce(PullSignal<Int>.failure(Oops())) { signal, _ in signal.map { $0 } }
    #expect(SignalRecorder(failing).failure as? Oops == Oops())
    let endless = (0..<count).reduce(StreamSignal.sequence(1...)) { signal, _ in signal.map { $0 } }
    #expect(SignalRecorder(endless.take(3)).values == [1, 2, 3])
  }

  @Test(arguments: [false, true]) func manySignalsAreMergedInOrder(isPrepended: Bool) {
    let taps = (0..<count).map { _ in PushSignal<Int>() }
    let signals = taps.indices.map { taps[$0].start(with: $0) }
    let merged: StreamSignal<Int> =
      isPrepended
      ? signals.reversed().reduce(.empty) { $1.merge(with: $0) } : signals.reduce(.empty) { $0.merge(with: $1) }
    merged.subscribe(in: lifetime, log.add)
    for (index, tap) in taps.enumerated() { tap.send(count + index) }
    lifetime.end()
    #expect(log.values.elementsEqual(0..<2 * count))
  }

  @Test(arguments: [false, true]) func aSignalMayGrowByRecursionAsItRuns(isAsynchronous: Bool) async {
    func pages(from page: Int) -> PullSignal<Int> {
      let request: PullSignal<Int> = isAsynchronous ? PullSignal { page } : .just(page)
      return request.flatMap(.merge) { [count] in $0 == count ? PullSignal.just($0) : pages(from: $0 + 1) }
    }
    let recorder = SignalRecorder(pages(from: 0))
    await clock.settle()
    #expect(recorder.values == [count] && recorder.endTime != nil)
  }

  // MARK: Lifetimes and work

  @Test func aDeepTreeOfLifetimesEndsFromTheInside() {
    var inner = lifetime
    for level in 0..<count {
      inner.onEnd { [log] in log.add(level) }
      inner = inner.child()
    }
    lifetime.end()
    #expect(log.values.elementsEqual((0..<count).reversed()))
  }

  @Test(arguments: [false, true]) func aLongQueueWaitsBehindTheUser(isCancelled: Bool) async {
    let taps = PushSignal<Void>()
    lifetime.run(key: "upload", policy: .queue) { [lifetime] in await taps.firstValue(in: lifetime) }
    for number in 0..<count { lifetime.run(key: "upload", policy: .queue) { [log] in log.add(number) } }
    await clock.settle()
    if isCancelled { lifetime.cancel(key: "upload") }
    taps.send()
    await clock.settle()
    #expect(log.values.elementsEqual(0..<(isCancelled ? 0 : count)))
  }

  @Test func aLongChainOfWorkWaitsForTheUser() async {
    let taps = PushSignal<Void>()
    var last = lifetime.run { [clock, lifetime] in
      try await clock.sleep(for: .seconds(1))
      _ = await taps.firstValue(in: lifetime)
    }
    for _ in 0..<count { last = lifetime.run { [last] in await last.wait() } }
    await clock.advance(by: .seconds(1))
    #expect(!last.isFinished)
    taps.send()
    await clock.settle()
    #expect(last.isFinished)
  }
}

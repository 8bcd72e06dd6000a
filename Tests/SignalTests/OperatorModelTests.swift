import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

/// Runs operators on random timelines, and compares what they do with the same thing worked out on arrays.
@MainActor struct OperatorModelTests {
  private typealias Entry = Timeline.Entry

  @MainActor private final class Trial {
    let clock = ManualClock()
    let first: Timeline
    let second: Timeline
    let safe: Timeline
    var checks: [(recorder: SignalRecorder<Int>, model: Timeline, location: SourceLocation)] = []

    init(seed: UInt64) {
      var random = SeededRandom(seed: seed)
      first = .random(offset: 0, using: &random)
      second = .random(offset: 300, using: &random)
      safe = .random(offset: 700, canFail: false, using: &random)
    }

    func expect<Signal: SignalProtocol>(
      _ signal: Signal, toBe model: Timeline, at location: SourceLocation = #_sourceLocation
    ) where Signal.Value == Int {
      checks.append((SignalRecorder(signal, clock: clock), model, location))
    }
  }

  private func onRandomTimelines(_ body: (Trial) -> Void) async {
    for seed in 0..<UInt64(50) {
      let trial = Trial(seed: seed)
      body(trial)
      await trial.clock.advance(by: .seconds(1000))
      for (recorder, model, location) in trial.checks {
        #expect(Timeline(recorder) == model, "seed \(seed)", sourceLocation: location)
      }
    }
  }

  @Test func mergingAnyNumberMatchesTheModel() async {
    await onRandomTimelines { trial in
      let all = [trial.first, trial.second, trial.safe]
      trial.expect(PullSignal.merge(all.map(\.pull)), toBe: .merging(all))
      trial.expect(StreamSignal.merge([trial.safe.stream]), toBe: trial.safe)
      trial.expect(StreamSignal.merge([]), toBe: Timeline(entries: [], end: 0))
      trial.expect(
        StreamSignal.merge([trial.safe.stream, StreamSignal.never]), toBe: Timeline(entries: trial.safe.entries))
    }
  }

  @Test func aFallbackAndAFirstOnlyThrottleMatchTheModel() async {
    await onRandomTimelines { trial in
      let model = trial.first
      let signal = trial.first.pull
      let fallback = Timeline(entries: [Entry(time: 0, value: 9)], end: 0)
      trial.expect(signal.replaceError(with: 9), toBe: model.followed(by: fallback, onFailure: true))

      var passed: [Entry] = []
      for entry in model.entries where entry.time - (passed.last?.time ?? -3000) >= 3000 { passed.append(entry) }
      trial.expect(signal.throttle(for: .seconds(3), latest: false), toBe: model.with(passed))
    }
  }

  @Test func transformsMatchTheModel() async {
    await onRandomTimelines { trial in
      let model = trial.first
      let signal = trial.first.pull
      let odd = model.with(model.entries.filter { $0.value % 2 == 1 })
      trial.expect(signal.map { $0 * 3 }, toBe: model.map { $0 * 3 })
      trial.expect(signal.filter { $0 % 2 == 1 }, toBe: odd)
      trial.expect(signal.compactMap { $0 % 2 == 1 ? -$0 : nil }, toBe: odd.map { -$0 })
      trial.expect(signal.start(with: 9), toBe: model.with([Entry(time: 0, value: 9)] + model.entries))

      var sum = 100
      let sums = model.map { exchange(&sum, with: sum + $0) + $0 }
      trial.expect(signal.scan(100) { $0 + $1 }, toBe: sums)

      var last: Int?
      let changes = model.entries.filter { exchange(&last, with: $0.value) != $0.value }
      trial.expect(signal.removeDuplicates(), toBe: model.with(changes))
    }
  }

  @Test func takingAndSkippingMatchTheModel() async {
    await onRandomTimelines { trial in
      let model = trial.first
      let signal = trial.first.pull
      let entries = trial.first.entries
      let three = entries.count < 3 ? model : Timeline(entries: Array(entries.prefix(3)), end: entries[2].time)
      trial.expect(signal.take(3), toBe: three)
      trial.expect(signal.skip(3), toBe: model.with(entries.dropFirst(3)))

      let small = Array(entries.prefix { $0.value < 4 })
      let rest = entries.dropFirst(small.count)
      trial.expect(signal.take { $0 < 4 }, toBe: rest.first.map { Timeline(entries: small, end: $0.time) } ?? model)
      trial.expect(signal.skip { $0 < 4 }, toBe: model.with(rest))

      let trigger = trial.safe.entries.first?.time
      trial.expect(signal.take(until: trial.safe.stream), toBe: model.cut(at: trigger))
      trial.expect(
        signal.skip(until: trial.safe.stream), toBe: model.with(entries.filter { $0.time > trigger ?? .max }))
    }
  }

  @Test func mergeAndConcatMatchTheModel() async {
    await onRandomTimelines { trial in
      let first = trial.first
      let second = trial.second
      let safe = trial.safe
      trial.expect(first.pull.merge(with: second.pull).merge(with: safe.stream), toBe: .merging([first, second, safe]))
      trial.expect(first.pull.concat(second.pull), toBe: first.followed(by: second, onFailure: false))
      trial.expect(safe.stream.concat(first.pull), toBe: safe.followed(by: first, onFailure: false))
    }
  }

  @Test func combinationsMatchTheModel() async {
    await onRandomTimelines { trial in
      let first = trial.first
      let second = trial.second
      let safe = trial.safe
      let sampled = first.entries.compactMap { entry in
        safe.latest(at: entry.time).map { Entry(time: entry.time, value: entry.value * 10 + $0) }
      }
      trial.expect(first.pull.withLatestFrom(safe.stream) { $0 * 10 + $1 }, toBe: first.with(sampled))

      let both = Timeline.merging([first, second])
      let pairs = zip(first.entries, second.entries).map {
        Entry(time: max($0.time, $1.time), value: $0.value * 10 + $1.value)
      }
      let spent = [first, second].filter { !$0.fails && $0.entries.count == pairs.count }
        .compactMap { $0.end.map { max($0, pairs.last?.time ?? 0) } }
      let zipped = Timeline(entries: pairs).cut(at: both.fails ? both.end : nil, fails: true).cut(at: spent.min())
      trial.expect(first.pull.zip(with: second.pull).map { $0 * 10 + $1 }, toBe: zipped)

      let inputs = [first, second, safe]
      let all = Timeline.merging(inputs.enumerated().map { index, input in input.map { index * 10 + $0 } })
      var latest: [Int?] = [nil, nil, nil]
      let triples = all.entries.compactMap { entry in
        latest[entry.value / 10] = entry.value % 10
        return latest.contains(nil) ? nil : Entry(time: entry.time, value: latest.reduce(0) { $0 * 10 + ($1 ?? 0) })
      }
      let barren = inputs.filter { $0.entries.isEmpty && !$0.fails }.compactMap(\.end).min()
      let combined = combineLatest(first.pull, second.pull, safe.stream).map { $0 * 100 + $1 * 10 + $2 }
      trial.expect(combined, toBe: all.with(triples).cut(at: barren))
    }
  }

  @Test(arguments: [FlatMapPolicy.merge, .queue, .latest, .first])
  func flatMapMatchesTheModel(policy: FlatMapPolicy) async {
    let span = 2311
    func inner(_ value: Int) -> Timeline {
      let entries = [Entry(time: 107, value: value), Entry(time: 1214, value: value + 10)]
      return Timeline(entries: entries, end: span, fails: value == 4)
    }
    await onRandomTimelines { trial in
      var runs: [Timeline] = []
      for entry in trial.first.entries {
        let free = runs.last?.end ?? 0
        if policy == .first, entry.time < free { continue }
        if policy == .latest, let old = runs.popLast() { runs.append(old.cut(at: entry.time)) }
        runs.append(inner(entry.value).shifted(by: policy == .queue ? max(entry.time, free) : entry.time))
      }
      trial.expect(trial.first.pull.flatMap(policy) { inner($0).pull }, toBe: .merging(runs + [trial.first.with([])]))
    }
  }

  @Test func timeOperatorsMatchTheModel() async {
    await onRandomTimelines { trial in
      let model = trial.first
      let signal = trial.first.pull
      let span = 2501
      let end = model.end ?? .max
      trial.expect(signal.delay(for: .milliseconds(span)), toBe: model.shifted(by: span))

      let times = model.entries.map(\.time)
      let quiet = zip(model.entries, times.dropFirst() + [.max]).filter { $1 > $0.time + span }
      let debounced = quiet.map { entry, _ in Entry(time: min(entry.time + span, end), value: entry.value) }
      trial.expect(signal.debounce(for: .milliseconds(span)), toBe: model.with(debounced))

      var throttled: [Entry] = []
      for entry in model.entries {
        let isWaiting = throttled.last.map { $0.time > entry.time } ?? false
        if isWaiting { throttled.removeLast() }
        throttled.append(Entry(time: max(entry.time, throttled.last.map { $0.time + span } ?? 0), value: entry.value))
      }
      let flushed = throttled.map { Entry(time: min($0.time, end), value: $0.value) }
      trial.expect(signal.throttle(for: .milliseconds(span)), toBe: model.with(flushed))

      let silence = zip([0] + times, times + [end]).first { $1 > $0 + span }
      trial.expect(
        signal.timeout(after: .milliseconds(span)), toBe: model.cut(at: silence.map { $0.0 + span }, fails: true))
    }
  }

  @Test func recoveryMatchesTheModel() async {
    await onRandomTimelines { trial in
      let model = trial.first
      let signal = trial.first.pull
      trial.expect(signal.catch { _ in trial.second.pull }, toBe: model.followed(by: trial.second, onFailure: true))
      trial.expect(signal.catch { _ in trial.safe.stream }, toBe: model.followed(by: trial.safe, onFailure: true))

      let marker = Timeline(entries: [Entry(time: 0, value: -1)], end: 0)
      trial.expect(signal.results().map { (try? $0.get()) ?? -1 }, toBe: model.followed(by: marker, onFailure: true))

      for (delay, pauses) in [
        (RetryDelay.constant(.zero), [0, 0, 0]), (.constant(.seconds(2)), [2000, 2000, 2000]),
        (.doubling(from: .seconds(1), upTo: .seconds(3)), [1000, 2000, 3000]),
      ] {
        let retried = pauses.reduce(model) { $0.followed(by: model.shifted(by: $1), onFailure: true) }
        trial.expect(signal.retry(3, delay: delay), toBe: retried)
      }
      trial.expect(signal.retry(3) { !($0 is Oops) }, toBe: model)
    }
  }
}

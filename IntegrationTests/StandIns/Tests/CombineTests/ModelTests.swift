import Combine
import ReMVVMCombine
import ReMVVMTesting
import TestSupport
import Testing

/// Random calls, on the main queue and elsewhere, compared with a plain model of what the subscriber should have.
@MainActor @Suite(.remvvm) struct ModelTests {
  private struct Model {
    let keepsOnlyLatest: Bool
    var waiting: [Int] = []
    var received: [Int] = []
    var demand = 0
    var isFinished = false
    var isCancelled = false
    var hasCompleted = false

    /// What the subscriber returns for a value.
    static func moreDemand(after value: Int) -> Int { [0, 0, 1, 0, 2][value % 5] }

    mutating func send(_ value: Int) {
      guard !isFinished else { return }
      waiting = keepsOnlyLatest ? [value] : waiting + [value]
    }

    mutating func deliver() {
      guard !isCancelled else { return }
      while demand > 0, !waiting.isEmpty {
        let value = waiting.removeFirst()
        received.append(value)
        demand += Self.moreDemand(after: value) - 1
      }
      hasCompleted = isFinished && waiting.isEmpty
    }
  }

  private let clock = ManualClock.ofTest()

  /// A publisher feeds a signal, whose own publisher feeds the subscriber, so each value crosses both bridges.
  @Test(arguments: [false, true])
  func theSubscriberGetsWhatTheModelSays(isCurrentValue: Bool) async {
    for seed in 0..<150 as Range<UInt64> {
      guard await agrees(seed: seed, isCurrentValue: isCurrentValue) else {
        Issue.record("It differs from the model with seed \(seed).")
        return
      }
    }
  }

  private func agrees(seed: UInt64, isCurrentValue: Bool) async -> Bool {
    var random = SeededRandom(seed: seed)
    var model = Model(keepsOnlyLatest: isCurrentValue, waiting: isCurrentValue ? [0] : [])
    let source = Source<Int, Never>()
    let current = ValueSignal(0)
    let lifetime = Lifetime()
    if isCurrentValue { StreamSignal(source).bind(to: current, in: lifetime) }
    let probe = Probe(isCurrentValue ? current.publisher : StreamSignal(source).publisher)
    probe.onValue = { .max(Model.moreDemand(after: $0)) }
    let subscription = Shared(probe.subscription)
    defer {
      probe.cancel()
      lifetime.end()
    }

    var isSettled = true
    for step in 1...60 {
      let call: @Sendable () -> Void
      let kind = Int.random(in: 0..<100, using: &random)
      // What a current value skips, and what a cancellation cuts off, depend on when calls from elsewhere arrive.
      if isCurrentValue || kind == 99 || Int.random(in: 0..<4, using: &random) == 0 {
        await clock.settle()
        isSettled = true
      }
      if isSettled, probe.values != model.received || probe.completions.isEmpty == model.hasCompleted { return false }

      switch kind {
      case 0..<65:
        call = { source.send(step) }
        model.send(step)
      case 65..<97:
        let count = Int.random(in: 1...3, using: &random)
        call = { subscription.value?.request(.max(count)) }
        model.demand += count
      case 97..<99:
        guard !isCurrentValue else { continue }
        call = { source.send(completion: .finished) }
        model.isFinished = true
      default:
        call = { subscription.value?.cancel() }
        model.isCancelled = true
      }
      model.deliver()
      let isElsewhere = Bool.random(using: &random)
      isElsewhere ? onAnotherThread(call) : call()
      if isElsewhere { isSettled = false }
    }
    await clock.settle()
    return probe.values == model.received && probe.completions.count == (model.hasCompleted ? 1 : 0)
  }
}

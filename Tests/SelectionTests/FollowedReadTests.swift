import Observation
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Observable private final class Filter {
  var least = 0
  var other = 0
}

/// Whatever a closure or a view reads, it follows.
@MainActor @Suite(.remvvm) struct FollowedReadTests {
  private let lifetime = Lifetime()
  private let store = Store(editable: Model(rows: Entities((0..<4).map { Row(id: $0, likes: $0) })))
  private let filter = Filter()

  @Test func aSelectAndAMapFollowAModelASignalAndTheState() async {
    let source = ValueSignal(1)
    let extra = ValueSignal(0)
    let sum: @MainActor (Int) -> Int = { [filter, weak store] in
      $0 + filter.least + extra.value + (store?.state.count ?? 0)
    }
    let logs = [source.select(sum), source.map { sum($0) }].map { $0.record(in: lifetime) }
    extra.value = 10
    store.edit { $0.count = 100 }
    filter.least = 1000
    await lifetime.clock.settle()
    #expect(logs.allSatisfy { $0.values == [1, 11, 111, 1111] })
  }

  @Test func aReadIsGuardedByTheArgumentAndDroppedWithItsBranch() {
    let numbers = ValueSignal([1])
    let first = numbers.map { $0[0] }
    let runs = Log<Void>()
    let shown = numbers.select(\.isEmpty).select { isEmpty in
      runs.add(())
      return isEmpty ? nil : first.value
    }
    let log = shown.record(in: lifetime)
    numbers.value = []
    numbers.value = []
    #expect(log.values == [1, nil] && runs.values.count == 2)
  }

  @Test func aLiveListFollowsWhatOnlyAnEarlierRowRead() {
    let rows = store.select(\.rows).filterRows { [filter] in
      $0.likes == 9 ? filter.other == 0 : $0.likes >= filter.least
    }
    store.edit { $0.rows[id: 0]?.likes = 9 }
    #expect(rows.value.count == 4)
    store.edit { $0.rows[id: 1]?.likes = 2 }
    #expect(rows.value.count == 4)
    filter.other = 1
    #expect(rows.value.ids == [1, 2, 3])
  }

  @Test func anEditStillCostsOneRowIfTheClosureReadsAModel() {
    let calls = Log<Int>()
    let rows = store.select(\.rows).filterRows { [filter] in
      calls.add($0.id)
      return $0.likes >= filter.least
    }
    _ = rows.record(in: lifetime)
    calls.values = []
    for likes in 10..<110 { store.edit { $0.rows[id: 2]?.likes = likes } }
    #expect(calls.values == Array(repeating: 2, count: 100))
  }

  @Test func whatRunsHaveReadDoesNotPileUp() {
    let canaries = Log<() -> Bool>()
    let least = ValueSignal(0)
    let rows = store.select(\.rows).filterRows { row in
      let canary = Canary()
      canaries.add { [weak canary] in canary != nil }
      return row.likes >= least.map { least in withExtendedLifetime(canary) { least } }.value
    }
    _ = rows.record(in: lifetime)
    for likes in 10..<1_000 { store.edit { $0.rows[id: 2]?.likes = likes } }
    #expect(canaries.values.count { $0() } < 300)
  }

  @Test func aClosureThatCountsItsCallsInASignalRunsOnce() {
    let calls = ValueSignal(0)
    let counted = store.select(\.count).select { count in
      calls.value += 1
      return count
    }
    _ = counted.record(in: lifetime)
    store.edit { $0.count = 1 }
    #expect(calls.value == 2)
  }

  @Test func aListThatReadsAModelIsDeallocatedWhileTheModelLives() async {
    await expectReleased {
      let canary = Canary()
      let rows = store.select(\.rows).filterRows { [filter] row in
        withExtendedLifetime(canary) { row.likes >= filter.least }
      }
      let screen = Lifetime()
      rows.subscribe(in: screen) { _ in }
      store.edit { $0.rows[id: 0]?.likes = 5 }
      return canary
    }
  }

  // MARK: Order

  @Test(arguments: 0..<5 as Range<UInt64>) func subscribersRunOnceInTheOrderInWhichTheyWereMade(seed: UInt64) async {
    var random = SeededRandom(seed: seed)
    let first = CurrentValue(filter, \.least)
    let ofModel = [
      first, CurrentValue(filter, \.least), first.map { $0 }, ValueSignal(0).map { [filter] in $0 + filter.least },
      CurrentValue(observing: { [filter] in (first.value, filter.least) }).map(\.1),
    ]
    let ofStore = [store.select(\.count), store.select(\.user).select(\.age), store.signal.map(\.count)]
    let calls = Log<Int>()
    for (values, start) in [(ofModel, 0), (ofStore, 12)] {
      for number in start..<start + 12 {
        values.randomElement(using: &random)?.skip(1).subscribe(in: lifetime) { _ in calls.add(number) }
      }
    }
    for round in 1...20 {
      filter.least = round
      if round.isMultiple(of: 2) { for value in ofModel { _ = value.value } }
      await lifetime.clock.settle()
      store.edit {
        $0.count += 1
        $0.user.age += 1
      }
      await lifetime.clock.settle()
      #expect(exchange(&calls.values, with: []) == Array(0..<24))
    }
  }

  @Test func aSubscriberThatCameAfterAnEditIsNotToldOfItAgain() async {
    let pair = CurrentValue(observing: { [filter] in (filter.least, filter.other) })
    filter.least = 1
    let log = pair.record(in: lifetime)
    await lifetime.clock.settle()
    #expect(log.values.map(\.0) == [1])
  }

  @Test func aValueThatRanInsideAnotherDoesNotSetItOffLater() async {
    let count = store.select(\.count)
    let inner = CurrentValue(observing: { [filter] in filter.least + count.value / 10 })
    let outer = CurrentValue(observing: { [filter] in (filter.least, inner.value) })
    let log = outer.record(in: lifetime)
    filter.least = 1
    await lifetime.clock.settle()
    store.edit { $0.count = 1 }
    await lifetime.clock.settle()
    #expect(log.values.map(\.1) == [0, 1])
  }
}

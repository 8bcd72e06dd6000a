import ReMVVM
import TestSupport
import Testing

/// A number whose `==` and `deinit` call back into the library.
private struct Meddler: Equatable {
  var number = 0
  var onCompare: @MainActor () -> Void = {}
  var onDeinit: OnDeinit?

  static func == (left: Meddler, right: Meddler) -> Bool {
    MainActor.assumeIsolated(left.onCompare)
    return left.number == right.number
  }
}

/// Closures, comparisons and deinitialisers that use the graph while it is running them.
@MainActor struct ReentrancyTests {
  let lifetime = Lifetime()
  let store = Store(editable: Model())

  @Test(arguments: [false, true]) func aClosureThatSetsASignalOfItsOwnRunsOnce(isSubscribed: Bool) {
    let id = ValueSignal(0)
    let runs = Log<Int>()
    func panel() -> CurrentValue<Canary> {
      id.map { id in
        runs.add(id)
        let title = ValueSignal("")
        _ = title.map(\.count)
        title.value = "Item \(id)"
        return Canary()
      }
    }
    let header = panel()
    let body = panel()
    let both = combineLatest(header, body)
    if isSubscribed { both.subscribe(in: lifetime) { _ in } }
    id.value = 1
    #expect(both.value.0 === header.value && both.value.1 === body.value)
    #expect(runs.values == [0, 0, 1, 1])
  }

  @Test func aClosureRunsOnceHoweverManyPathsLeadToIt() {
    let number = ValueSignal(0)
    let runs = Log<Int>()
    // 2^64 paths lead from the number to the last value.
    let last = (0..<64).reduce(number.readOnly) { value, level in
      combineLatest(value, value.map { $0 }).map { left, right in
        runs.add(level)
        return max(left, right)
      }
    }
    let reader = Reader { _ = last.value }
    number.value = 1
    #expect(reader.isInvalidated && last.value == 1)
    let log = last.record(in: lifetime)
    number.value = 2
    #expect(log.values == [1, 2])
    #expect(runs.values == Array(repeatElement(0..<64, count: 3).joined()))
  }

  @Test(arguments: [false, true]) func aClosureThatChangesAnotherInputNeverShowsAMixedPair(isFirst: Bool) {
    let number = ValueSignal(0)
    let writer = number.map { [store] number in
      store.edit { $0.count = number }
      return number
    }
    let count = store.select(\.count)
    let pair = isFirst ? combineLatest(writer, count) : combineLatest(count, writer)
    let log = pair.map { [$0, $1] }.record(in: lifetime)
    number.value = 1
    #expect(log.values == [[0, 0], [1, 1]])
  }

  @Test func aClosureThatChangesItsOwnInputRunsAgainAfterwards() {
    defer { lifetime.end() }
    let number = ValueSignal(0)
    let clamped = number.map { value in
      if value > 10 { number.value = 10 }
      return value
    }
    let log = clamped.record(in: lifetime)
    number.value = 15
    #expect(log.values == [0, 15, 10])
  }

  @Test(arguments: ["map", "select", "key path", "row"]) func aDeinitReadsTheValueThatReplacedItsOwn(kind: String) {
    struct Holder: Identifiable, Equatable {
      let id = 0
      var meddler = Meddler()
    }
    let number = ValueSignal(0)
    let seen = Log<Int?>()
    var value: CurrentValue<Meddler?>?
    let make: @MainActor (Int) -> Meddler? = {
      Meddler(number: $0, onDeinit: $0 == 0 ? OnDeinit { seen.add(value?.value?.number) } : nil)
    }
    value =
      switch kind {
      case "map": number.map(make)
      case "select": number.select(make)
      case "key path": number.map(make).select(\.self)
      default: number.map { Entities([Holder(meddler: make($0) ?? Meddler())]) }.select(id: 0).select(\.?.meddler)
      }
    value?.subscribe(in: lifetime) { _ in }
    number.value = 1
    #expect(seen.values == [1])
    value = nil
  }

  @Test func aComparisonMayReadAndSetWhatItIsPartOf() {
    let source = ValueSignal(Meddler())
    let seen = Log<Int>()
    let selection = source.select(\.self)
    let log = selection.record(in: lifetime)
    source.value = Meddler(number: 1) {
      seen.add(selection.value.number)
      source.value = Meddler(number: 2)
    }
    #expect(seen.values == [1])
    #expect(log.values.map(\.number) == [0, 1, 2])
  }

  @Test func aDeinitOfWhatASubscriberCapturedMaySubscribe() {
    let number = ValueSignal(0)
    let visit = lifetime.child()
    let log = Log<Int>()
    do {
      let captured = OnDeinit { number.subscribe(in: lifetime, log.add) }
      number.subscribe(in: visit) { _ in withExtendedLifetime(captured) {} }
    }
    visit.end()
    number.value = 1
    #expect(log.values == [0, 1])
  }

  @Test func aSubscriberOfASignalAndAStoreIsGivenBothChangesInOrder() {
    defer { lifetime.end() }
    let number = ValueSignal(0)
    number.subscribe(in: lifetime) { value in store.edit { $0.count = value } }
    let log = combineLatest(number, store.select(\.count)).map { [$0, $1] }.record(in: lifetime)
    number.value = 1
    #expect(log.values == [[0, 0], [1, 0], [1, 1]])
  }

  @Test func aSubscriberThatDispatchesIsGivenItsOwnChangeOnceItHasReturned() {
    defer { lifetime.end() }
    let events = Log<String>()
    store.select(\.count).subscribe(in: lifetime) { events.add("other \($0)") }
    store.select(\.count).subscribe(in: lifetime) { count in
      events.add("begin \(count)")
      if count == 0 { store.edit { $0.count = 1 } }
      events.add("end \(count)")
    }
    #expect(events.values == ["other 0", "begin 0", "other 1", "end 0", "begin 1", "end 1"])
  }

  @Test func aSubscriberThatArrivesDuringACommitIsGivenTheNewValueOnce() {
    defer { lifetime.end() }
    let count = store.select(\.count)
    let log = Log<Int>()
    count.subscribe(in: lifetime) { _ in }
    store.dispatcher.during(\Model.count).lifetime.onEnd { count.subscribe(in: lifetime, log.add) }
    store.edit { $0.count = 1 }
    #expect(log.values == [1])
  }

  @Test func aSignalThatIsSetDuringACommitDoesNotDeliverTheNewStateEarly() {
    let number = ValueSignal(0)
    let events = Log<String>()
    number.skip(1).subscribe(in: lifetime) { events.add("number \($0)") }
    let pair = combineLatest(number, store.select(\.count))
    pair.skip(1).subscribe(in: lifetime) { events.add("pair \($0) \($1)") }
    store.dispatcher.during(\Model.count).lifetime.onEnd {
      number.value = 1
      #expect(pair.value == (1, 2))
    }
    store.trace(in: lifetime) { trace, _ in if trace.phase == .reduced { events.add("reduced") } }
    store.edit { $0.count = 2 }
    #expect(events.values == ["number 1", "reduced", "pair 1 2"])
  }

  @Test func aLoopThroughASignalAndAStoreIsCutAndReported() {
    defer { lifetime.end() }
    let number = ValueSignal(0)
    number.skip(1).subscribe(in: lifetime) { value in store.edit { $0.count = value } }
    store.select(\.count).skip(1).subscribe(in: lifetime) { number.value = $0 + 1 }
    #expect(misuse { number.value = 1 }.map { $0.problem.contains("loop was cut") } == [true])
  }

  @Test func aClosureThatChangesItsOwnInputIsUpToDateForANewSubscriber() {
    defer { lifetime.end() }
    let number = ValueSignal(0)
    let clamped = number.map { value in
      if value > 10 { number.value = 10 }
      return value
    }
    number.value = 15
    #expect(clamped.record(in: lifetime).values == [10])
  }

  @Test func aClosureThatSubscribesToItsOwnResultIsGivenIt() {
    defer { lifetime.end() }
    let number = ValueSignal(0)
    let log = Log<Int>()
    let doubled = Log<CurrentValue<Int>>()
    let value = number.map { value in
      if value == 1 { for result in doubled.values { result.subscribe(in: lifetime, log.add) } }
      return value * 2
    }
    doubled.values = [value.map { -$0 }, value]
    number.value = 1
    #expect(value.value == 2 && log.values.sorted() == [-2, 0, 0, 2])
    doubled.values = []
  }

  @Test func aChangeThatAComparisonMakesDuringAReadIsDelivered() {
    struct Item: Identifiable, Equatable {
      let id: Int
      var meddler = Meddler()
    }
    let isArmed = ValueSignal(false)
    let other = ValueSignal(0)
    func item() -> Item { Item(id: 0, meddler: Meddler { if isArmed.value { other.value = 1 } }) }
    let items = ValueSignal(Entities([item()]))
    let row = items.select(id: 0)
    let log = combineLatest(row.map { _ in }, other).map(\.1).record(in: lifetime)
    let unobserved = items.map { _ in item().meddler }.select(\.self)
    items.value.append(Item(id: 1))
    isArmed.value = true
    _ = unobserved.value
    #expect(log.values.last == 1)
  }

  @Test func aRowThatIsSubscribedDuringAChangeSeesThatChangeUndone() {
    defer { lifetime.end() }
    let rows = ValueSignal(Entities([Row(id: 0), Row(id: 1)]))
    let log = Log<Int?>()
    let undoing = rows.map { value in
      guard value[id: 0]?.likes == 5 else { return }
      rows.select(id: 0).subscribe(in: lifetime) { log.add($0?.likes) }
      rows.value[id: 0]?.likes = 0
    }
    undoing.subscribe(in: lifetime) {}
    rows.select(id: 1).subscribe(in: lifetime) { _ in }
    rows.value[id: 0]?.likes = 5
    #expect(log.values == [5, 0])
  }
}

import Observation
import ReMVVM
import TestSupport
import Testing

private struct Reading: Identifiable, Equatable {
  let id: Int
  var value: Double
}

@MainActor @Observable private final class Model {
  var limit = 2
}

@MainActor struct LiveListTests {
  private let lifetime = Lifetime()
  private let calls = Calls()

  // MARK: Cost

  @Test(arguments: ["flag", "key", "leave", "insert", "remove", "move"])
  func anEditCostsOneRowAtEveryStage(edit: String) {
    let calls = calls
    let source = ValueSignal(Entities((0..<4_000).map { CountedRow(id: $0, value: $0 * 37 % 100, calls: calls) }))
    let shown = source.filterRows { calls.counting($0.value >= 0) }
      .sortRows { calls.counting($0.value / 2 < $1.value / 2) }
      .joinRows(ValueSignal(rows(0..<50)), on: { calls.counting($0.value) }, { row, _ in calls.counting(row) })
      .mapRows { calls.counting($0) }
      .firstRows(3_900)
    let sections = shown.groupRows { calls.counting($0.value / 10) }.sectionChanges().record(in: lifetime)
    shown.countRows { calls.counting($0.value) }.subscribe(in: lifetime) { _ in }

    calls.count = 0
    switch edit {
    case "flag": source.value[id: 2_000]?.value += 1
    case "key": source.value[id: 2_000]?.value = 50
    case "leave": source.value[id: 2_000]?.value = -1
    case "insert": source.value.insert(CountedRow(id: -1, calls: calls), at: 9)
    case "remove": source.value.remove(id: 2_000)
    default: source.value.move(id: 2_000, to: 0)
    }
    #expect(sections.values.count == 2)
    #expect(calls.count < 80)
  }

  @Test func aChangeToAJoinedRowRemakesOnlyTheRowsThatShowIt() {
    let others = ValueSignal(rows(0..<10))
    let made = Log<Int>()
    let joined = ValueSignal(rows(0..<100)).joinRows(others, on: \.reference) { row, other in
      made.add(row.id)
      return Row(id: row.id, value: other?.value ?? -1)
    }
    let log = joined.changes().record(in: lifetime)
    made.values = []
    others.value[id: 3]?.value = 1
    others.value.append(Row(id: 15))
    others.value.move(id: 4, to: 0)
    #expect(made.values.sorted() == [3, 15, 23, 35, 43, 55, 63, 75, 83, 95])
    #expect(log.values.map(\.changes.updates.count) == [0, 5, 5])
  }

  @Test func aQueryCostsOnePassAndAnEqualOneCostsNothing() {
    let store = Store(editable: (rows: rows(0..<100), query: 10))
    let found = store.select(\.rows).filterRows(by: store.signal.map { $0.query }) { calls.counting($0.id < $1) }
    found.subscribe(in: lifetime) { _ in }
    defer { lifetime.end() }
    #expect(calls.count == 100)
    store.edit { $0.rows[id: 5]?.value = 1 }
    #expect(calls.count == 101)
    store.edit { $0.query = 20 }
    #expect(calls.count == 201 && found.value.count == 20)
  }

  @Test func aListThatNobodyFollowsCostsNothingUntilItIsRead() {
    let source = ValueSignal(rows(0..<100))
    let odd = source.filterRows { calls.counting($0.value % 2 == 1) }
    calls.count = 0
    for value in 1...9 { source.value[id: 5]?.value = value }
    #expect(calls.count == 0)
    #expect(odd.value.ids == [5] && calls.count == 1)
  }

  @Test func aMovedRowKeepsItsMappedValue() {
    let source = ValueSignal(rows(0..<100))
    let mapped = source.mapRows { calls.counting($0) }
    source.value.move(id: 5, to: 50)
    #expect(mapped.value == source.value)
    source.value = Entities(source.value.reversed())
    #expect(mapped.value == source.value && calls.count == 100)
  }

  // MARK: Consistency

  @Test func rowsAndQueryThatChangeTogetherAreNeverMixed() {
    let store = Store(editable: (rows: rows(0..<3), others: rows(0..<3), version: 0))
    let rows = store.select(\.rows)
    let pairs = Log<[Int?]>()
    defer { lifetime.end() }
    let shown = rows.filterRows(by: store.select(\.version)) { row, version in
      pairs.add([row.value, version])
      return true
    }
    .joinRows(store.select(\.others), on: \.id) { row, other in
      pairs.add([row.value, other?.value])
      return row
    }
    let totals = combineLatest(shown, rows.sumRows(\.value)).map { [$0[0].value * 3, $1] }.record(in: lifetime)
    store.edit { state in
      state.version = 1
      for id in 0..<3 {
        state.rows[id].value = 1
        state.others[id].value = 1
      }
    }
    #expect(pairs.values.allSatisfy { $0[0] == $0[1] })
    #expect(totals.values == [[0, 0], [3, 3]])
  }

  @Test func aQueryCanBeAnObservablePropertyOrAClosure() async {
    let model = Model()
    let order = ValueSignal<(Row, Row) -> Bool>({ $0.id < $1.id })
    let shown = ValueSignal(rows(0..<5))
      .filterRows(by: CurrentValue(model, \.limit)) { $0.id < $1 }
      .sortRows(by: order) { a, b, precedes in precedes(a, b) }
    let log = shown.selectIDs().record(in: lifetime)
    model.limit = 3
    #expect(shown.value.ids == [0, 1, 2])
    await lifetime.clock.settle()
    order.value = { $0.id > $1.id }
    #expect(log.values == [[0, 1], [0, 1, 2], [2, 1, 0]])
  }

  @Test func aSubscriberMayEditTheSource() {
    let source = ValueSignal(rows(0..<4))
    let unread = source.filterRows { $0.value == 0 }.sortRows { $0.id > $1.id }
    let removals = Log<[Int]>()
    defer { lifetime.end() }
    unread.changes().subscribe(in: lifetime) { rows, changes in
      removals.add(changes.removals)
      if let first = rows.first { source.value[id: first.id]?.value = 1 }
    }
    #expect(removals.values == [[], [0], [0], [0], [0]] && unread.value.isEmpty)
  }

  @Test func aClosureMayReadItsOwnListAndEditTheSource() {
    let source = ValueSignal(rows(0..<3))
    var shown: CurrentValue<Entities<Row>>?
    shown = source.filterRows { row in
      if row.value == 1, shown?.value.count == 3 { source.value.remove(id: 0) }
      return row.value == 0
    }
    defer { shown = nil }
    let log = shown?.selectIDs().record(in: lifetime)
    source.value[id: 2]?.value = 1
    #expect(log?.values.last == [1])
  }

  // MARK: Closures that misbehave

  @Test(arguments: ["random", "always", "or equal", "NaN"])
  func anInconsistentComparisonLosesNoRow(kind: String) {
    var random = SeededRandom(seed: 1)
    func reading(_ id: Int) -> Reading { Reading(id: id, value: [.nan, 1, 2][.random(in: 0..<3, using: &random)]) }
    let source = ValueSignal(Entities((0..<100).map(reading)))
    let sorted = source.sortRows { a, b in
      switch kind {
      case "random": Bool.random(using: &random)
      case "always": true
      case "or equal": a.value <= b.value
      default: a.value < b.value
      }
    }
    for step in 0..<300 {
      let id = Int.random(in: 0..<120, using: &random)
      source.value[id: id] = step.isMultiple(of: 3) ? nil : reading(id)
      if step.isMultiple(of: 50) { source.value = Entities(source.value.reversed()) }
      #expect(sorted.value.ids.sorted() == source.value.ids.sorted())
      #expect(sorted.value[id: id]?.value.bitPattern == source.value[id: id]?.value.bitPattern)
    }
  }

  @Test func aClosureWhoseAnswerHasChangedStrandsNoRow() {
    // As with the clock, nothing can know that it has changed.
    final class Day { var value = 0 }
    let today = Day()
    let source = ValueSignal(rows(0..<3))
    let recent = source.filterRows { $0.value == today.value }
    let groups = source.groupRows { today.value - $0.value }
    let counts = source.countRows { today.value - $0.value }
    today.value = 1
    source.value.remove(id: 0)
    source.value[id: 1]?.value = -1
    #expect(recent.value.ids == [2])
    #expect(groups.value.map(\.rows.ids) == [[1], [2]] && counts.value == [2: 1, 0: 1])
  }

  @Test func aKeyThatDoesNotEqualItselfStopsNothing() {
    let source = ValueSignal(Entities((0..<30).map { Reading(id: $0, value: $0 < 3 ? .nan : 1) }))
    let groups = source.groupRows(\.value)
    let counts = source.countRows(\.value)
    for id in 0..<6 {
      source.value[id: id]?.value = id < 3 ? 1 : .nan
      #expect(groups.value[id: 1]?.rows.ids == source.value.filter { $0.value == 1 }.map(\.id))
      #expect(counts.value[1] == groups.value[id: 1]?.rows.count)
    }
  }

  @Test(arguments: [1e30, .infinity, .nan]) func aSumRecoversWhenAnExtremeRowLeaves(extreme: Double) {
    let source = ValueSignal(Entities((0..<5).map { Reading(id: $0, value: 0.5) }))
    let total = source.sumRows(\.value)
    source.value[id: 2]?.value = extreme
    #expect(!(total.value < 1e30))
    source.value.remove(id: 2)
    #expect(total.value == 2)
  }

  @Test func aSumThatFitsBeforeAndAfterAnEditDoesNotOverflowOnTheWay() {
    let source = ValueSignal<Entities<Row>>([Row(id: 0), Row(id: 1, value: .max)])
    let total = source.sumRows(\.value)
    let sums = source.sumRows(per: { $0.id < 9 }, of: { $0.value })
    source.value.replaceAll(with: [Row(id: 0, value: .max), Row(id: 1)])
    #expect(total.value == .max && sums.value == [true: .max])
  }

  @Test func movingARowLeavesAFloatingPointSumAsItWas() {
    let source = ValueSignal(Entities((0..<40).map { Reading(id: $0, value: 1 / Double($0 + 1)) }))
    let log = source.sumRows(\.value).record(in: lifetime)
    for id in 0..<38 { source.value.move(fromOffsets: [id, id + 2], toOffset: 0) }
    #expect(log.values.count == 1)
  }

  @Test func aJoinedRowWithAnotherIDIsReportedAndLeftOut() {
    let others = ValueSignal(rows(0..<2))
    let joined = ValueSignal(rows(0..<2)).joinRows(others, on: \.id) { row, other in
      Row(id: row.id + (other?.value ?? 0))
    }
    let reports = misuse {
      others.value[id: 0]?.value = 5
      #expect(joined.value.ids == [1])
    }
    #expect(reports.map(\.problem) == ["The Row for the id 0 has the id 5, so it was left out."])
    others.value[id: 0]?.value = 0
    #expect(joined.value.ids == [0, 1])
  }

  // MARK: Release

  @Test func closuresAreReleasedWithTheirList() {
    let source = ValueSignal(rows(0..<3))
    let query = ValueSignal(0)
    weak var captured: Canary?
    do {
      let canary = Canary()
      captured = canary
      func using<Value>(_ value: Value) -> Value { withExtendedLifetime(canary) { value } }
      let shown = source.filterRows { using($0.id > 0) }.filterRows(by: query) { using($0.id > $1) }
        .sortRows { using($0.id < $1.id) }.sortRows(by: query) { a, b, _ in using(a.id < b.id) }
        .joinRows(source, on: { using($0.id) }, { row, _ in using(row) }).mapRows { using($0) }.firstRows(query)
      shown.groupRows { using($0.id) }.sectionChanges().subscribe(in: lifetime) { _ in using(()) }
      shown.groupRows(by: query) { row, _ in using(row.id) }.countRows { using($0.id) }.subscribe(in: lifetime) { _ in }
      shown.sumRows { using($0.id) }.subscribe(in: lifetime) { _ in }
    }
    query.value = 1
    #expect(captured != nil)
    lifetime.end()
    #expect(captured == nil)
  }

  @Test func aRemovedRowIsReleasedByEveryStage() {
    struct Holder: Identifiable, Equatable {
      let id: Int
      let canary = Canary()

      static func == (left: Holder, right: Holder) -> Bool { left.id == right.id }
    }
    let source = ValueSignal(Entities((0..<100).map { Holder(id: $0) }))
    source.filterRows { _ in true }.sortRows { $0.id > $1.id }.joinRows(source, on: \.id) { row, _ in row }
      .firstRows(90).groupRows { $0.id % 3 }.sectionChanges().subscribe(in: lifetime) { _ in }
    weak let removed = source.value[50].canary
    source.value.remove(id: 50)
    #expect(removed == nil)
  }
}

extension Row {
  fileprivate var reference: Int? { id % 20 }
}

@MainActor struct CombinedListTests {
  private let calls = Calls()

  @Test func aJoinCallsNothingAgainForAPartThatItDoesNotRead() {
    let others = ValueSignal(rows([0]))
    let tens = { (row: Row) in row.value / 10 }
    let joined = ValueSignal(rows(0..<100)).joinRows(others, on: \.value, reading: tens) {
      calls.counting(Row(id: $0.id, value: $1 ?? -1))
    }
    others.value[id: 0]?.value = 9
    #expect(joined.value[0].value == 0 && calls.count == 100)
    others.value[id: 0]?.value = 10
    #expect(joined.value[0].value == 1 && calls.count == 200)
  }

  @Test func anEditToAUnionOrToARowOfSeveralGroupsTouchesOnlyThatRow() {
    let source = ValueSignal(rows(0..<1_000))
    let union = source.filterRows { $0.value > 0 }.unionRows(source).mapRows(calls.counting)
    let groups = source.groupRowsByEach { calls.counting([-1, $0.value]) }
    calls.count = 0
    source.value[id: 500]?.value = 1
    #expect(union.value.prefix(2).map(\.id) == [500, 0] && groups.value.map(\.rows.count) == [1_000, 999, 1])
    #expect(calls.count == 2)
  }
}

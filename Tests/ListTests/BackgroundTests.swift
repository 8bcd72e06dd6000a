import ReMVVMSearch
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct BackgroundTests {
  private let clock = ManualClock.ofTest()
  private let source = ValueSignal(Entities((0..<1_500).map { Row(id: $0, value: $0 * 7 % 100) }))
  private let isAscending = ValueSignal(true)

  private func sorted() -> CurrentValue<Entities<Row>> {
    source.inBackground().sortRows(by: isAscending) { $2 ? $0.id < $1.id : $0.id > $1.id }
  }

  @Test func aLongListIsEmptyAndBuildingUntilItsFirstPassIsOver() async {
    let count = sorted().select(\.count)
    #expect(count.value == 0 && count.isBuilding)
    await clock.settle()
    #expect(count.value == 1_500 && !count.isBuilding && !source.isBuilding)
  }

  @Test func aNewOrderKeepsTheOldRowsUntilItIsReadyAndLosesNoEdit() async {
    let rows = sorted()
    await clock.settle()
    isAscending.value = false
    #expect(rows.value.first?.id == 0 && rows.isBuilding)
    source.value.append(Row(id: 2_000))
    await clock.settle()
    #expect(rows.value.prefix(2).map(\.id) == [2_000, 1_499] && !rows.isBuilding)
  }

  @Test func aSmallEditAndAShortListShowAtOnce() async {
    let rows = sorted()
    await clock.settle()
    source.value.remove(id: 0)
    #expect(rows.value.first?.id == 1)
    isAscending.value = false
    #expect(rows.isBuilding)
    source.value = [Row(id: 1), Row(id: 2)]
    #expect(rows.value.map(\.id) == [2, 1] && !rows.isBuilding)
    await clock.settle()
    #expect(rows.value.map(\.id) == [2, 1])
  }

  @Test func aListThatNobodyHoldsIsReleasedDuringItsPass() async {
    final class Token: Sendable {}
    weak var released: Token?
    do {
      let token = Token()
      released = token
      _ = source.inBackground().filterRows { _ in withExtendedLifetime(token) { true } }
    }
    await clock.settle()
    #expect(released == nil)
  }

  @Test(arguments: 0..<4 as Range<UInt64>) func eachOperatorEndsAsItsNamesakeDoes(seed: UInt64) async throws {
    var random = SeededRandom(seed: seed)
    let (others, query) = (ValueSignal(rows(0..<50)), ValueSignal(""))
    let join: @Sendable (Row, Row?) -> Row = { Row(id: $0.id, value: $0.value + ($1?.value ?? 1)) }
    let order: @Sendable (Row, Row, Bool) -> Bool = { $2 ? $0.value < $1.value : $0.value > $1.value }
    let slow = source.inBackground().filterRows { $0.value != 3 }
      .inBackground().sortRows(by: isAscending, order)
      .inBackground().joinRows(others, on: { $0.value }, join)
      .inBackground().mapRows { Row(id: $0.id, value: $0.value * 2) }
      .inBackground().searchRows(for: query) { "\($0.id)" }
    let quick = source.filterRows { $0.value != 3 }.sortRows(by: isAscending, order).joinRows(others, on: \.value, join)
      .mapRows { Row(id: $0.id, value: $0.value * 2) }.searchRows(for: query) { "\($0.id)" }
    let lifetime = Lifetime()
    let groups = slow.inBackground().groupRows { $0.value % 5 }.record(in: lifetime)
    let counts = slow.inBackground().countRows { $0.value % 5 }.record(in: lifetime)

    for step in 0..<25 {
      let number = Int.random(in: 0..<1_500, using: &random)
      switch Int.random(in: 0..<7, using: &random) {
      case 0: isAscending.value.toggle()
      case 1: others.value[id: number % 50]?.value = step
      case 2: query.value = query.value.isEmpty ? "\(number % 10)" : ""
      case 3: source.value = Entities((0..<600 + number).map { Row(id: $0, value: $0 * step % 100) })
      case 4: source.value[id: number]?.value = step
      default:
        await clock.settle()
        try #require(slow.value == quick.value && !slow.isBuilding, "step \(step)")
        #expect(groups.values.last == quick.groupRows { $0.value % 5 }.value)
        #expect(counts.values.last == quick.countRows { $0.value % 5 }.value)
      }
    }
    await clock.settle()
    lifetime.end()
  }
}

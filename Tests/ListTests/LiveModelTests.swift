import ReMVVMSearch
import TestSupport
import Testing

private struct World {
  var rows = Entities<Row>()
  /// Rows refer to these by their value.
  var others = Entities<Row>()
  var query = 0

  /// Values are few, so that rows tie, share groups and refer to the same row.
  mutating func edit(size: Int, using random: inout SeededRandom) {
    let row = Row(id: .random(in: 0..<size, using: &random), value: .random(in: 0..<7, using: &random))
    let position = Int.random(in: 0...rows.count, using: &random)
    switch Int.random(in: 0..<100, using: &random) {
    case 0..<25: rows.upsert(row, at: position)
    case 25..<45: rows[id: row.id]?.value = row.value
    case 45..<55: rows.remove(id: row.id)
    case 55..<70: rows.move(id: row.id, to: max(position - 1, 0))
    case 70..<80: others[id: row.value] = position.isMultiple(of: 3) ? nil : Row(id: row.value, value: row.id)
    case 80..<88: query = row.value
    case 88..<92:
      // Crowding one spot renumbers its neighbours.
      for _ in 0..<35 where rows.count > 2 { rows.move(id: rows[2].id, to: 1) }
    case 92..<95: rows = Entities(rows)
    case 95..<97: rows.replaceAll(with: rows.shuffled(using: &random).dropFirst())
    case 97..<99: rows.sort { $0.value < $1.value }
    default: rows.removeAll { $0.value < row.value }
    }
  }
}

/// A live list beside the function of plain arrays that it must agree with.
@MainActor private struct Chain {
  let store: Store<World>
  let live: CurrentValue<Entities<Row>>
  let plain: (World) -> [Row]

  func adding(stage: Int) -> Chain {
    func chain(_ next: CurrentValue<Entities<Row>>, _ step: @escaping ([Row], World) -> [Row]) -> Chain {
      Chain(store: store, live: next) { step(plain($0), $0) }
    }
    func joined(_ row: Row, _ other: Row?) -> Row { Row(id: row.id, value: (row.value + (other?.value ?? 1)) % 7) }
    let query = store.select(\.query)
    return switch stage {
    case 0: chain(live.filterRows { $0.value != 3 }) { rows, _ in rows.filter { $0.value != 3 } }
    case 1:
      chain(live.filterRows(by: query) { $0.value != $1 }) { rows, world in rows.filter { $0.value != world.query } }
    case 2:
      chain(live.sortRows { $0.value / 2 > $1.value / 2 }) { rows, _ in rows.sorted { $0.value / 2 > $1.value / 2 } }
    case 3:
      chain(live.sortRows(by: query) { ($0.value + $2) % 3 < ($1.value + $2) % 3 }) { rows, world in
        rows.sorted { ($0.value + world.query) % 3 < ($1.value + world.query) % 3 }
      }
    case 4:
      chain(live.mapRows { Row(id: $0.id, value: $0.value * 2 % 6) }) { rows, _ in
        rows.map { Row(id: $0.id, value: $0.value * 2 % 6) }
      }
    case 5:
      chain(live.joinRows(store.select(\.others), on: \.value, joined)) { rows, world in
        rows.map { joined($0, world.others[id: $0.value]) }
      }
    case 6:
      chain(live.joinRows(live, on: { $0.value == 0 ? nil : $0.value }, joined)) { rows, _ in
        rows.map { row in joined(row, rows.first { $0.id == row.value && $0.id != 0 }) }
      }
    case 7: chain(live.firstRows(70)) { rows, _ in Array(rows.prefix(70)) }
    case 8: chain(live.firstRows(query.map { $0 * 20 - 1 })) { Array($0.prefix(max($1.query * 20 - 1, 0))) }
    case 9: chain(live.groupRows { $0.value == 0 }.rows(in: false)) { rows, _ in rows.filter { $0.value != 0 } }
    case 10:
      chain(live.filterRows(by: query) { $0.value < $1 }.unionRows(store.select(\.rows))) { rows, world in
        let first = rows.filter { $0.value < world.query }
        return first + world.rows.filter { row in !first.contains { $0.id == row.id } }
      }
    case 11:
      chain(live.groupRowsByEach { [$0.value, $0.id % 7, $0.value] }.rows(in: query)) { rows, world in
        rows.filter { [$0.value, $0.id % 7].contains(world.query) }
      }
    case 12:
      chain(live.searchRows(for: query.map { $0 == 0 ? " " : "é\($0) \($0 % 2)" }) { "E\($0.value) \($0.id)" }) {
        rows, world in
        rows.filter {
          world.query == 0 || $0.value == world.query && "\($0.value) \($0.id)".contains("\(world.query % 2)")
        }
      }
    case 13:
      chain(
        live.joinRows(
          store.select(\.others), on: \.value, reading: { $0.value % 2 }, { Row(id: $0.id, value: $1 ?? 2) })
      ) {
        rows, world in rows.map { Row(id: $0.id, value: world.others[id: $0.value].map { $0.value % 2 } ?? 2) }
      }
    default:
      // So few that they have an index of their own.
      chain(live.filterRows { $0.id.isMultiple(of: 5) && $0.value < 2 }.firstRows(query)) { rows, world in
        Array(rows.filter { $0.id.isMultiple(of: 5) && $0.value < 2 }.prefix(world.query))
      }
    }
  }
}

private func grouped(_ rows: [Row], by key: (Row) -> Int) -> [RowGroup<Int, Row>] {
  var seen: Set<Int> = []
  return rows.map(key).filter { seen.insert($0).inserted }.map { id in
    RowGroup(id: id, rows: Entities(rows.filter { key($0) == id }))
  }
}

@MainActor struct LiveModelTests {
  private let lifetime = Lifetime()

  /// Returns a check that a value is right, and that its subscriber was told once if it changed, and otherwise not.
  private func follow<Value: Equatable>(_ live: CurrentValue<Value>) -> (Value) -> Bool {
    let log = live.record(in: lifetime)
    var last = live.value
    log.values = []
    return { expected in
      let notifications = exchange(&last, with: expected) == expected ? [] : [expected]
      return exchange(&log.values, with: []) == notifications && live.value == expected
    }
  }

  @Test(arguments: 0..<60 as Range<UInt64>) func randomChainsAgreeWithPlainArrays(seed: UInt64) throws {
    defer { lifetime.end() }
    var random = SeededRandom(seed: seed)
    let size = seed.isMultiple(of: 4) ? 150 : 14
    let store = Store(editable: World(rows: Entities((0..<size).map { Row(id: $0, value: $0 * 5 % 7) })))
    var chain = Chain(store: store, live: store.select(\.rows)) { Array($0.rows) }
    for _ in 0...seed % 3 + seed % 2 { chain = chain.adding(stage: .random(in: 0..<15, using: &random)) }
    let groups = chain.live.groupRows(by: store.select(\.query)) { $0.value % ($1 + 2) }

    let checks = (
      rows: follow(chain.live), row: follow(chain.live.select(id: 5)), ids: follow(chain.live.selectIDs()),
      groups: follow(groups), counts: follow(chain.live.countRows(\.value)), sum: follow(chain.live.sumRows(\.value)),
      tags: follow(chain.live.groupRowsByEach { 0..<$0.value / 2 }),
      sums: follow(chain.live.sumRows(per: { $0.id % 3 }, of: { $0.value }))
    )
    var table = SectionedTable()
    groups.sectionChanges().subscribe(in: lifetime) { table.apply($1, toReach: $0) }
    // It has no subscriber, so each read catches up on several changes.
    let unobserved = chain.adding(stage: Int(seed % 15))

    for step in 0..<60 {
      let old = chain.live.value
      store.edit { for _ in 0..<[1, 1, 3, 1, 12][step % 5] { $0.edit(size: size, using: &random) } }
      let rows = chain.plain(store.state)
      let expectedGroups = grouped(rows) { $0.value % (store.state.query + 2) }

      try #require(Array(chain.live.value) == rows, "at step \(step)")
      #expect(rows.map { chain.live.value.index(of: $0.id) } == Array(rows.indices))
      #expect(checks.rows(Entities(rows)) && checks.row(rows.first { $0.id == 5 }) && checks.ids(rows.map(\.id)))
      let tags = (0..<3).map { tag in RowGroup(id: tag, rows: Entities(rows.filter { tag < $0.value / 2 })) }
      #expect(checks.tags(Entities(tags.filter { !$0.rows.isEmpty })))
      #expect(checks.groups(Entities(expectedGroups)))
      #expect(checks.counts(Dictionary(rows.map { ($0.value, 1) }, uniquingKeysWith: +)))
      #expect(checks.sum(rows.reduce(0) { $0 + $1.value }))
      #expect(checks.sums(Dictionary(rows.map { ($0.id % 3, $0.value) }, uniquingKeysWith: +)))
      #expect(table.sections == expectedGroups.map { .init(id: $0.id, rows: Array($0.rows)) })
      guard step.isMultiple(of: 4) else { continue }
      expectCorrectChanges(from: old, to: chain.live.value)
      #expect(Array(unobserved.live.value) == unobserved.plain(store.state))
    }
  }

  /// A live list shares its input's index, which has entries for rows that it lacks.
  @Test(arguments: 0..<15) func aCopyOfALiveListCanBeEditedLikeAnyOther(stage: Int) {
    var random = SeededRandom(seed: UInt64(stage))
    let store = Store(editable: World(rows: Entities((0..<120).map { Row(id: $0, value: $0 % 7) }), query: 1))
    let chain = Chain(store: store, live: store.select(\.rows)) { Array($0.rows) }.adding(stage: stage)
    var copy = World(rows: chain.live.value)
    var plain = World(rows: Entities(chain.live.value))
    for _ in 0..<150 {
      var same = random
      copy.edit(size: 140, using: &random)
      plain.edit(size: 140, using: &same)
      #expect(Array(copy.rows) == Array(plain.rows))
    }
    #expect((0..<140).map(copy.rows.index(of:)) == (0..<140).map(plain.rows.index(of:)))
    #expect(Array(chain.live.value) == chain.plain(store.state))
  }
}

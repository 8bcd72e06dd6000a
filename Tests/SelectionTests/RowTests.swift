import ReMVVM
import TestSupport
import Testing

@MainActor struct RowTests {
  let lifetime = Lifetime()
  let store = Store(editable: Model(rows: Entities((0..<100).map { Row(id: $0) })))

  func row(_ id: Int) -> CurrentValue<Row?> { store.select(\.rows).select(id: id) }

  @Test func onlyTheChangedRowsSubscribersRun() {
    let logs = (0..<100).map { row($0).record(in: lifetime) }
    store.edit { $0.rows[id: 7]?.likes = 1 }
    #expect(logs[7].values == [Row(id: 7), Row(id: 7, likes: 1)])
    #expect(logs.count { $0.values.count > 1 } == 1)
  }

  @Test func aRemovedRowsSubscriberIsToldAndHearsOfItsReturn() {
    let log = row(7).record(in: lifetime)
    store.edit { $0.rows.remove(id: 7) }
    store.edit { $0.rows.append(Row(id: 7, likes: 2)) }
    store.edit { $0.rows.removeAll() }
    #expect(log.values == [Row(id: 7), nil, Row(id: 7, likes: 2), nil])
  }

  @Test func rowsAreFollowedWhileOthersLeaveAndAViewIsTracking() {
    let view = Reader { _ = store.select(\.count).value }
    let visits = (0..<100).map { _ in lifetime.child() }
    let logs = (0..<100).map { row($0).record(in: visits[$0]) }
    for id in 0..<100 {
      store.edit { $0.rows[id: id]?.likes = 1 }
      visits[id].end()
    }
    #expect(logs.map { $0.values.map(\.?.likes) } == Array(repeating: [0, 1], count: 100))
    #expect(!view.isInvalidated)
  }

  @Test func movingOrSortingChangesNoRow() {
    let log = row(7).record(in: lifetime)
    store.edit { $0.rows.move(id: 7, to: 50) }
    store.edit { $0.rows.sort { $0.id > $1.id } }
    #expect(log.values == [Row(id: 7)])
  }

  @Test func editingARowDoesNotRefreshTheReadersOfTheIDs() {
    let reader = Reader { _ = store.select(\.rows).selectIDs().value }
    store.edit { $0.rows[id: 7]?.likes = 1 }
    store.edit { $0.rows = Entities(Array($0.rows)) }
    #expect(!reader.isInvalidated)
    store.edit { $0.rows.move(id: 7, to: 50) }
    #expect(reader.isInvalidated)
  }

  @Test(arguments: 0..<4 as Range<UInt64>) func theIDsAgreeWithTheRowsAndNotifyOnlyOfANewOrder(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    let log = store.select(\.rows).selectIDs().record(in: lifetime)
    var orders = [store.state.rows.map(\.id)]
    for step in 0..<300 {
      let id = Int.random(in: 0..<120, using: &random)
      let roll = Int.random(in: 0..<50, using: &random)
      store.edit {
        switch roll {
        case 0: $0.rows.removeAll()
        case 1..<5: $0.rows.sort { $0.likes < $1.likes }
        case 5..<10: $0.rows.remove(id: id)
        case 10..<15: $0.rows.move(id: id, to: 0)
        case 15..<20: $0.rows[id: id] = Row(id: id + 1)
        case 20..<35: $0.rows.insert(Row(id: id), at: $0.rows.count / 2)
        default: $0.rows[id: id]?.likes = step
        }
      }
      let order = store.state.rows.map(\.id)
      if order != orders.last { orders.append(order) }
    }
    #expect(log.values == orders)
  }

  @Test func selectionsOfOneRowComeAndGoIndependently() {
    let selections = (0..<3).map { _ in row(7).select(\.?.likes) }
    let visits = selections.map { _ in lifetime.child() }
    let logs = zip(selections, visits).map { $0.record(in: $1) }
    for (likes, visit) in zip(1..., visits) {
      store.edit { $0.rows[id: 7]?.likes = likes }
      visit.end()
    }
    #expect(logs.map(\.values) == [[0, 1], [0, 1, 2], [0, 1, 2, 3]])
  }

  @Test func aRowThatWasUnusedForAWhileMissesNothing() {
    let seven = row(7)
    let visit = lifetime.child()
    seven.subscribe(in: visit) { _ in }
    visit.end()
    store.edit { $0.rows[id: 7]?.likes = 1 }
    let log = seven.record(in: lifetime)
    store.edit { $0.rows[id: 7]?.likes = 0 }
    #expect(log.values.map { $0?.likes } == [1, 0])
  }

  @Test func rowsOfAValueSignalAreSelectedAlike() {
    let rows = ValueSignal(Entities([Row(id: 1)]))
    let log = rows.select(id: 2).record(in: lifetime)
    rows.value.append(Row(id: 2))
    #expect(log.values == [nil, Row(id: 2)])
  }

  @Test func changingOneRowOfTenThousandInvalidatesExactlyOneReader() {
    store.edit { $0.rows = Entities((0..<10_000).map { Row(id: $0) }) }
    let rows = store.select(\.rows)
    let readers = (0..<10_000).map { id in Reader { _ = rows.select(id: id).value } }
    store.edit { $0.rows[id: 4_321]?.likes = 1 }
    #expect(readers.indices.filter { readers[$0].isInvalidated } == [4_321])
  }
}

import ReMVVMTesting
import ReMVVMUIKit
import TestSupport
import Testing
import UIKit

private struct Row: Identifiable, Equatable {
  let id: Int
  var group = 0
  var likes = 0

  var isPopular: Bool { likes > 1 }
}

private typealias Group = RowGroup<Int, Row>

private class TableCell: UITableViewCell, Configurable {
  var rows: [Row] = []

  func configure(with row: Row) { rows.append(row) }
}

private class CollectionCell: UICollectionViewCell, Configurable {
  var row: Row?

  func configure(with row: Row) { self.row = row }
}

private final class PopularTableCell: TableCell {}
private final class PopularCollectionCell: CollectionCell {}

private class Header: UICollectionReusableView, Configurable {
  var group: Group?

  func configure(with group: Group) { self.group = group }
}

private final class LongHeader: Header {}

private final class TableHeader: UITableViewHeaderFooterView, Configurable {
  var group: Group?

  func configure(with group: Group) { self.group = group }
}

private final class HeaderDelegate: UITableViewController {
  var shown: CurrentValue<Entities<Group>>?

  override func tableView(_ tableView: UITableView, viewForHeaderInSection section: Int) -> UIView? {
    let header = TableHeader(frame: .zero)
    header.group = shown?.value[section]
    return header
  }
}

extension UITableView {
  fileprivate var rows: [[Row?]] { contents.sections.map { $0.cells.map { ($0 as? TableCell)?.rows.last } } }
  fileprivate var ids: [[Int?]] { rows.map { $0.map { $0?.id } } }
}

extension UICollectionView {
  fileprivate var rows: [[Row?]] { contents.sections.map { $0.cells.map { ($0 as? CollectionCell)?.row } } }
}

@MainActor @Suite(.remvvm) struct ListTests {
  private let lifetime = Lifetime()
  private let window = UIWindow()
  private let table = UITableView()
  private let collection = UICollectionView()

  private func showLists() {
    for list in [table, collection] {
      list.bounds = CGRect(x: 0, y: 0, width: 400, height: 400)
      window.addSubview(list)
    }
  }

  private func nextTurn() async { await ManualClock.ofTest().settle() }

  @Test func listsFollowRandomEditsAndKeepTheirRowsAfterTheEnd() async {
    var random = SeededRandom(seed: 1)
    let rows = ValueSignal(Entities<Row>())
    rows.bind(to: table, cell: TableCell.self, in: lifetime)
    rows.bind(to: collection, cell: CollectionCell.self, in: lifetime)
    for round in 0..<300 {
      if round == 10 { showLists() }
      let ids = (0..<8).shuffled(using: &random).prefix(.random(in: 0...8, using: &random))
      rows.value = Entities(ids.map { Row(id: $0, likes: .random(in: 0...2, using: &random)) })
      await nextTurn()
      #expect(table.rows == [Array(rows.value)])
      #expect(collection.rows == [Array(rows.value)])
    }
    rows.value = [Row(id: 1)]
    await nextTurn()
    lifetime.end()
    table.reloadData()
    #expect(table.visibleCells.count == 1)
  }

  @Test func anOutletOfTheAppsOwnClassCanBeBound() async {
    final class OwnTable: UITableView {}
    let outlet: OwnTable! = OwnTable()
    window.addSubview(outlet)
    let rows = ValueSignal<Entities<Row>>([Row(id: 1)])
    rows.bind(to: outlet, in: lifetime) { CellDescription(TableCell.self, showing: $0) }
    rows.value.append(Row(id: 2))
    await nextTurn()
    #expect(outlet.ids == [[1, 2]])
  }

  @Test func oneChangedRowConfiguresOneCell() async {
    let rows = ValueSignal(Entities((0..<3).map { Row(id: $0) }))
    showLists()
    rows.bind(to: table, cell: TableCell.self, in: lifetime)
    rows.value[id: 1]?.likes = 1
    await nextTurn()
    #expect(table.visibleCells.map { ($0 as? TableCell)?.rows.count } == [1, 2, 1])
  }

  @Test(arguments: 0..<4 as Range<UInt64>) func sectionsCellsAndHeadersFollowRandomEdits(seed: UInt64) async {
    var random = SeededRandom(seed: seed)
    let rows = ValueSignal(Entities<Row>())
    let delegate = HeaderDelegate()
    let groups = (seed < 2 ? rows.readOnly : rows.sortRows { $0.likes > $1.likes }).groupRows { $0.group }
    table.delegate = delegate
    collection.hasHeaders = true
    delegate.shown = groups.bindSections(to: table, in: lifetime) {
      "\($0.id) \($0.rows.count > 3)"
    } cell: {
      CellDescription($0.isPopular ? PopularTableCell.self : TableCell.self, showing: $0)
    }
    groups.bindSections(to: collection, in: lifetime) {
      CellDescription($0.rows.count > 3 ? LongHeader.self : Header.self, showing: $0)
    } cell: {
      CellDescription($0.isPopular ? PopularCollectionCell.self : CollectionCell.self, showing: $0)
    }

    for round in 0..<400 {
      if round == 10 { showLists() }
      var edited = rows.value
      for _ in 0..<[1, 1, 2, 8][round % 4] {
        let id = Int.random(in: 0..<16, using: &random)
        let row = Row(id: id, group: .random(in: 0..<6, using: &random), likes: .random(in: 0...2, using: &random))
        switch Int.random(in: 0..<4, using: &random) {
        case 0: edited.remove(id: id)
        case 1: edited.move(id: id, to: edited.indices.randomElement(using: &random) ?? 0)
        case 2: edited[id: id]?.likes = row.likes
        default: edited.upsert(row, at: .random(in: 0...edited.count, using: &random))
        }
      }
      rows.value = edited
      await nextTurn()

      let expected = Array(groups.value)
      #expect(table.rows == expected.map { Array($0.rows) })
      #expect(collection.rows == expected.map { Array($0.rows) })
      #expect(table.visibleCells.map { $0 is PopularTableCell } == expected.flatMap(\.rows).map(\.isPopular))
      #expect(collection.visibleCells.map { $0 is PopularCollectionCell } == expected.flatMap(\.rows).map(\.isPopular))
      #expect(table.contents.sections.map(\.header.title) == expected.map { "\($0.id) \($0.rows.count > 3)" })
      #expect(table.contents.sections.map { ($0.header.view as? TableHeader)?.group } == expected)
      #expect(collection.contents.sections.map { ($0.header as? Header)?.group } == expected)
      #expect(collection.contents.sections.map { $0.header is LongHeader } == expected.map { $0.rows.count > 3 })
    }
    #expect(table.contents.moveCount > 0)
  }

  @Test func aRowThatChangesSectionKeepsItsCell() async {
    let rows = ValueSignal(Entities((0..<4).map { Row(id: $0, group: $0 / 2) }))
    showLists()
    rows.groupRows { $0.group }.bindSections(to: table, in: lifetime) { CellDescription(TableCell.self, showing: $0) }
    let cells = table.visibleCells
    rows.value[id: 1]?.group = 1
    await nextTurn()
    #expect(table.ids == [[0], [1, 2, 3]])
    #expect(table.visibleCells.map(ObjectIdentifier.init) == cells.map(ObjectIdentifier.init))
  }

  @Test func anAppsOwnDataSourceAppliesSectionChanges() {
    final class Source: NSObject, UITableViewDataSource {
      var groups = Entities<Group>()

      func numberOfSections(in tableView: UITableView) -> Int { groups.count }
      func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int { groups[section].rows.count }
      func tableView(_ tableView: UITableView, cellForRowAt path: IndexPath) -> UITableViewCell {
        let cell = tableView.dequeueReusableCell(withIdentifier: "row", for: path)
        (cell as? TableCell)?.configure(with: groups[path.section].rows[path.row])
        return cell
      }
    }
    let rows = ValueSignal<Entities<Row>>([Row(id: 0), Row(id: 1)])
    let source = Source()
    table.dataSource = source
    table.register(TableCell.self, forCellReuseIdentifier: "row")
    showLists()
    rows.groupRows { $0.group }.sectionChanges().subscribe(in: lifetime) { [table] groups, changes in
      table.apply(changes) { source.groups = groups }
    }
    rows.value = [Row(id: 1, group: 5), Row(id: 0, likes: 1)]
    #expect(table.rows == [[Row(id: 1, group: 5)], [Row(id: 0, likes: 1)]])
  }

  // MARK: Long lists

  /// Both lists, with a section for each `perSection` ids.
  private func show(_ ids: Range<Int>, perSection: Int = 1_000) -> ValueSignal<Entities<Row>> {
    let rows = ValueSignal(Entities(ids.map { Row(id: $0) }))
    let groups = rows.groupRows { $0.id / perSection }
    showLists()
    groups.bindSections(to: table, in: lifetime) { CellDescription(TableCell.self, showing: $0) }
    groups.bindSections(to: collection, in: lifetime) { CellDescription(CollectionCell.self, showing: $0) }
    return rows
  }

  @Test(arguments: [100, 101]) func aLargeDifferenceIsReloaded(count: Int) async {
    show(0..<200).value.removeLast(count)
    await nextTurn()
    #expect(table.ids == [Array(0..<200 - count)] && collection.rows == table.rows)
    #expect(table.contents.batchCount + collection.contents.batchCount == (count > 100 ? 0 : 2))
  }

  @Test func changesInsideTheViewsOwnCallbackMakeOneBatchAfterIt() async {
    let rows = show(0..<2)
    table.contents.duringCallback { for id in 2..<5 { rows.value.append(Row(id: id)) } }
    await nextTurn()
    #expect(table.ids == [Array(0..<5)] && table.contents.batchCount == 1)
  }

  @Test(arguments: [(0, 20), (0, 150), (410, 1), (410, 20), (410, 150), (410, -5)], [7, 1_000])
  func rowsThatComeOrGoAboveKeepTheReadersPlace(change: (offset: CGFloat, count: Int), perSection: Int) async {
    let rows = show(500..<600, perSection: perSection)
    for list in [table, collection] { list.contentOffset.y = change.offset }
    rows.value = Entities((500 - change.count..<600).map { Row(id: $0) })
    await nextTurn()
    let expected: CGFloat = change.offset + 40 * CGFloat(change.count)
    #expect([table.contentOffset.y, collection.contentOffset.y] == [expected, expected])
  }

  @Test(arguments: [1, 1_000]) func aNewRowAtTheTopComesIntoView(perSection: Int) async {
    show(500..<600, perSection: perSection).value.insert(Row(id: 499), at: 0)
    await nextTurn()
    #expect(table.contentOffset.y == 0 && table.ids[0][0] == 499)
  }

  nonisolated static let reshapings: [(offset: CGFloat, ids: [Int], top: Int)] = [
    (800, Array(0..<15) + Array(31..<50), 31), (800, Array(-20..<20) + Array(30..<50), 30),
    (800, Array(100..<300), 100),
    (0, Array((0..<50).reversed()), 49), (0, Array(-20..<70), -20),
  ]

  @Test(arguments: reshapings) func theTopRowIsWhatTheReaderExpects(change: (offset: CGFloat, ids: [Int], top: Int))
    async
  {
    let rows = show(0..<50)
    table.contentOffset.y = change.offset
    rows.value = Entities(change.ids.map { Row(id: $0) })
    await nextTurn()
    #expect(table.ids[0][Int(table.contentOffset.y / 40)] == change.top)
  }

  @Test func aCoveredListKeepsTheReadersPlace() {
    let rows = ValueSignal(Entities((0..<50).map { Row(id: $0) }))
    rows.bind(to: table, cell: TableCell.self, in: lifetime)
    table.contentOffset.y = 800
    rows.value = Entities((-20..<50).map { Row(id: $0) })
    #expect(table.window == nil && table.contentOffset.y == 1_600)
  }

  @Test(arguments: [1, 200]) func aSubscriberOfTheShownRowsFindsThemInTheView(count: Int) async {
    let rows = ValueSignal<Entities<Row>>([])
    showLists()
    var counts: [[Int]] = []
    rows.bind(to: table, cell: TableCell.self, in: lifetime).skip(1).subscribe(in: lifetime) { [table] in
      counts.append([$0.count, table.ids[0].count])
    }
    rows.value = Entities((0..<count).map { Row(id: $0) })
    await nextTurn()
    #expect(counts == [[count, count]])
  }

  @Test func aSecondBindingEndsTheFirst() async {
    let first = show(0..<50)
    ValueSignal<Entities<Row>>([Row(id: 7)]).bind(to: table, cell: TableCell.self, in: lifetime)
    first.value.remove(id: 40)
    await nextTurn()
    #expect(table.ids == [[7]])
  }

  // MARK: Dragging

  private func path(_ section: Int, _ row: Int) -> IndexPath { IndexPath(row: row, section: section) }

  @Test(arguments: [true, false]) func aDraggedRowIsMovedOnceOrMovedBackIfTheAppRefuses(accepts: Bool) async {
    let rows = ValueSignal(Entities((0..<4).map { Row(id: $0) }))
    showLists()
    rows.bind(to: table, in: lifetime) { row, next in
      if accepts { rows.value.move(id: row.id, before: next?.id) }
    } cell: {
      CellDescription(TableCell.self, showing: $0)
    }
    rows.bind(to: collection, cell: CollectionCell.self, in: lifetime)

    table.drag(from: path(0, 0), to: path(0, 2))
    await ManualClock.ofTest().settle()

    #expect(table.ids == [accepts ? [1, 2, 0, 3] : [0, 1, 2, 3]])
    #expect(table.contents.moveCount == (accepts ? 0 : 1))
    #expect(collection.rows == table.rows)
  }

  @Test func aRowDraggedOutOfItsSectionIsUpdatedAndTheEmptySectionGoes() async {
    let rows = ValueSignal<Entities<Row>>([Row(id: 0), Row(id: 1, group: 1), Row(id: 2, group: 1)])
    showLists()
    let shown = rows.groupRows { $0.group }.bindSections(
      to: collection, in: lifetime,
      onMove: { row, group, next in
        rows.value[id: row.id]?.group = group
        rows.value.move(id: row.id, before: next?.id)
      }, cell: { CellDescription(CollectionCell.self, showing: $0) })

    collection.drag(from: path(0, 0), to: path(1, 1))
    #expect(shown.value.map(\.rows.ids) == [[], [1, 0, 2]])
    await ManualClock.ofTest().settle()

    #expect(collection.rows == [[1, 0, 2].map { Row(id: $0, group: 1) }])
    #expect(collection.contents.moveCount == 0)
  }

  @Test func rowsCannotBeDraggedWithoutAHandlerOrAfterTheEnd() {
    let rows = ValueSignal<Entities<Row>>([Row(id: 0), Row(id: 1)])
    weak var captured: Canary?
    do {
      let canary = Canary()
      captured = canary
      rows.bind(to: table, in: lifetime, onMove: { _, _ in _ = canary }, cell: { .init(TableCell.self, showing: $0) })
    }
    rows.bind(to: collection, cell: CollectionCell.self, in: lifetime)
    collection.drag(from: path(0, 0), to: path(0, 1))
    lifetime.end()
    table.drag(from: path(0, 0), to: path(0, 1))
    #expect(table.ids == [[0, 1]] && collection.rows == table.rows)
    #expect(captured == nil)
  }

  @Test func aBindingsClosuresAreReleasedWithItsViewAndLifetime() {
    let groups = ValueSignal<Entities<Group>>([Group(id: 0, rows: [Row(id: 0)])])
    weak var captured: Canary?
    do {
      let canary = Canary()
      let table = UITableView()
      captured = canary
      groups.bindSections(to: table, in: lifetime) { _ in
        "\(canary)"
      } cell: { row in
        withExtendedLifetime(canary) { CellDescription(TableCell.self, showing: row) }
      }
    }
    lifetime.end()
    #expect(captured == nil)
  }

  // MARK: The stand-in

  @Test(arguments: 0..<4) func theStandInTrapsOnABatchThatUIKitRefuses(mistake: Int) async {
    let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
      [mistake = mistake as Int] in
      await MainActor.run {
        let table = UITableView()
        let lifetime = Lifetime()
        let groups = ValueSignal(Entities((0..<2).map { Group(id: $0, rows: [Row(id: $0)]) }))
        groups.bindSections(to: table, in: lifetime) { CellDescription(TableCell.self, showing: $0) }
        let first = IndexPath(row: 0, section: 0)
        let second = IndexPath(row: 0, section: 1)
        table.performBatchUpdates({
          switch mistake {
          case 0: table.deleteSections([0], with: .automatic)
          case 1: table.insertSections([1], with: .automatic)
          case 2: table.deleteRows(at: [first], with: .automatic)
          default: break
          }
          table.moveRow(at: first, to: second)
        })
      }
    }
    let reason = ["leaves a section", "enters a section", "changed twice", "does not add up"][mistake]
    let message = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
    #expect(message.contains(reason))
  }
}

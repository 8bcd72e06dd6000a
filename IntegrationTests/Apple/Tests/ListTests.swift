import ReMVVMUIKit
import Testing
import UIKit

private struct Item: Identifiable, Equatable {
  let id: Int
  var isMarked = false
}

private final class PlainRow: UITableViewCell, Configurable {
  func configure(with item: Item) {}
}

private final class MarkedRow: UITableViewCell, Configurable {
  func configure(with item: Item) {}
}

private final class PlainTile: UICollectionViewCell, Configurable {
  func configure(with item: Item) {}
}

private final class MarkedTile: UICollectionViewCell, Configurable {
  func configure(with item: Item) {}
}

/// Between any two of these, sections or rows come, go or move, or a row needs another class of cell.
private func arrangements() -> [Entities<RowGroup<String, Item>>] {
  func group(_ name: String, _ ids: [Int], marked: Int? = nil) -> RowGroup<String, Item> {
    RowGroup(id: name, rows: Entities(ids.map { Item(id: $0, isMarked: $0 == marked) }))
  }
  return [
    [],
    [group("A", [1, 2, 3]), group("B", [4, 5])],
    [group("A", [3, 1], marked: 1), group("B", [2, 4, 5])],
    [group("B", [5, 1]), group("A", [4, 2], marked: 2)],
    [group("C", [2, 6]), group("B", []), group("A", [5, 3, 1])],
    [group("C", [4, 1], marked: 4)],
  ]
}

extension Assumptions {
  /// UIKit raises an exception for a batch that it refuses, which ends the run.
  @MainActor struct ListTests {
    let lifetime = Lifetime()

    @Test func tableAndCollectionViewsAcceptEveryBatch() async throws {
      let table = UITableView(frame: CGRect(x: 0, y: 0, width: 150, height: 600), style: .plain)
      let grid = makeGrid()
      let host = try await show([table, grid])
      defer { host.close() }
      let groups = ValueSignal(arrangements()[0])
      groups.bindSections(to: table, in: lifetime) { item in
        item.isMarked ? CellDescription(MarkedRow.self, showing: item) : CellDescription(PlainRow.self, showing: item)
      }
      let shown = groups.bindSections(to: grid, in: lifetime) { item in
        item.isMarked ? CellDescription(MarkedTile.self, showing: item) : CellDescription(PlainTile.self, showing: item)
      }
      for old in arrangements() {
        for new in arrangements() {
          for next in [old, new] {
            groups.value = next
            try await waitUntil("the views have it") { shown.value == next }
            host.window.layoutIfNeeded()
          }
          let counts = new.map { $0.rows.count }
          let rows = (0..<table.numberOfSections).map { table.numberOfRows(inSection: $0) }
          let items = (0..<grid.numberOfSections).map { grid.numberOfItems(inSection: $0) }
          #expect(rows == counts)
          #expect(items == counts)
        }
      }
    }

    @Test func aBatchIsSafeOnTheTurnAfterADrop() async throws {
      let grid = makeGrid()
      let host = try await show([grid])
      defer { host.close() }
      let items = ValueSignal(Entities([Item(id: 1), Item(id: 2), Item(id: 3)]))
      let drops = ValueSignal(0)
      let shown = items.bind(
        to: grid, in: lifetime, onMove: { _, _ in drops.value += 1 },
        cell: { CellDescription(PlainTile.self, showing: $0) })
      let first = IndexPath(item: 0, section: 0)
      let last = IndexPath(item: 2, section: 0)
      try await waitUntil("the cells are shown") { grid.cellForItem(at: last) != nil }
      let target = try #require(grid.cellForItem(at: last)).center

      let hasBegun = grid.beginInteractiveMovementForItem(at: first)
      try #require(hasBegun)
      grid.updateInteractiveMovementTargetPosition(target)
      grid.layoutIfNeeded()
      grid.endInteractiveMovement()
      try await waitUntil("the refused item is moved back") { drops.value == 1 && shown.value == items.value }
    }

    @Test func aPrependedPageKeepsTheReadersPlace() async throws {
      let table = UITableView(frame: CGRect(x: 0, y: 0, width: 150, height: 600), style: .plain)
      let host = try await show([table])
      defer { host.close() }
      let items = ValueSignal(Entities((50..<100).map { Item(id: $0) }))
      let shown = items.bind(to: table, cell: PlainRow.self, in: lifetime)
      table.layoutIfNeeded()
      let before = table.rectForRow(at: IndexPath(row: 0, section: 0)).minY - table.contentOffset.y
      items.value = Entities((0..<100).map { Item(id: $0) })
      try await waitUntil("the view has it") { shown.value.count == 100 }
      table.layoutIfNeeded()
      #expect(abs(table.rectForRow(at: IndexPath(row: 50, section: 0)).minY - table.contentOffset.y - before) < 1)
    }

    private func makeGrid() -> UICollectionView {
      UICollectionView(
        frame: CGRect(x: 150, y: 0, width: 200, height: 600), collectionViewLayout: UICollectionViewFlowLayout())
    }

    private func show(_ lists: [UIView]) async throws -> HostWindow {
      let controller = UIViewController()
      for list in lists { controller.view.addSubview(list) }
      return try await HostWindow(showing: controller)
    }
  }
}

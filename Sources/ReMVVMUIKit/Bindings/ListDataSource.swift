#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// The data source of a bound table or collection view. It is not generic, so that Objective-C sees the methods in
  /// its extensions.
  @MainActor final class ListDataSource: NSObject {
    static let reuseIdentifier = "ReMVVM.row"
    private static let sources = AssociatedObject<ListDataSource>()

    private(set) var count = 0
    private(set) var configure: @MainActor (UIView, Int) -> Void = { _, _ in }

    /// Makes a data source that `list` retains. Its `dataSource` is weak, and it may stay visible after the binding
    /// ends.
    static func attach(to list: UIView) -> ListDataSource {
      let source = ListDataSource()
      sources[list] = source
      return source
    }

    func setRows<Row, Cell: Configurable<Row>>(_ rows: Entities<Row>, cell _: Cell.Type) {
      count = rows.count
      configure = { cell, position in (cell as? Cell)?.configure(with: rows[position]) }
    }
  }

  // The conformances stay in this file. In another, a static linker could drop them.

  extension ListDataSource: UITableViewDataSource {
    func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int { count }

    func tableView(_ tableView: UITableView, cellForRowAt indexPath: IndexPath) -> UITableViewCell {
      let cell = tableView.dequeueReusableCell(withIdentifier: Self.reuseIdentifier, for: indexPath)
      configure(cell, indexPath.item)
      return cell
    }
  }

  extension ListDataSource: UICollectionViewDataSource {
    func collectionView(_ collectionView: UICollectionView, numberOfItemsInSection section: Int) -> Int { count }

    func collectionView(_ collectionView: UICollectionView, cellForItemAt indexPath: IndexPath) -> UICollectionViewCell
    {
      let cell = collectionView.dequeueReusableCell(withReuseIdentifier: Self.reuseIdentifier, for: indexPath)
      configure(cell, indexPath.item)
      return cell
    }
  }

  struct ChangedIndexPaths: Sendable {
    let removals: [IndexPath]
    let inserts: [IndexPath]
    let moves: [(from: IndexPath, to: IndexPath)]
    let updates: [IndexPath]

    init<Row>(_ changes: EntityChanges<Row>, section: Int) {
      func path(_ position: Int) -> IndexPath { IndexPath(item: position, section: section) }
      removals = changes.removals.map(path)
      inserts = changes.inserts.map(path)
      moves = changes.moves.map { (path($0.from), path($0.to)) }
      updates = changes.updates.map { path($0.to) }
    }
  }
#endif

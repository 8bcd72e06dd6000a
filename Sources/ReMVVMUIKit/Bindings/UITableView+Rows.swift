#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  extension UITableView {
    /// Shows `changes` in one section: inserts, removals and moves in a batch, and then updated rows in place.
    ///
    ///     rows.changes().subscribe(in: lifetime) { rows, changes in tableView.apply(changes) { self.rows = rows } }
    ///
    /// - Parameters:
    ///   - changes: The difference from the rows that the data source has now.
    ///   - section: The section that holds the rows.
    ///   - updateData: Gives the data source the new rows. It is called once, before this returns.
    public func apply<Row>(
      _ changes: EntityChanges<Row>, inSection section: Int = 0, updateData: @escaping @MainActor () -> Void
    ) {
      guard window != nil else {
        updateData()
        return reloadData()
      }
      let paths = ChangedIndexPaths(changes, section: section)
      performBatchUpdates({
        updateData()
        self.deleteRows(at: paths.removals, with: .automatic)
        self.insertRows(at: paths.inserts, with: .automatic)
        for move in paths.moves { self.moveRow(at: move.from, to: move.to) }
      })
      if !paths.updates.isEmpty { reconfigureRows(at: paths.updates) }
    }
  }

  extension CurrentValueProtocol {
    /// Sets the data source of `tableView`, and updates its rows until `lifetime` ends. The delegate is not changed.
    ///
    ///     viewModel.rows.bind(to: tableView, cell: PostCell.self, in: lifetime)
    ///
    /// The table is held weakly. After `lifetime` ends it keeps showing its last rows.
    public func bind<Row: Equatable, Cell: UITableViewCell & Configurable<Row>>(
      to tableView: UITableView, cell: Cell.Type, in lifetime: Lifetime
    ) where Value == Entities<Row> {
      let source = ListDataSource.attach(to: tableView)
      tableView.register(cell, forCellReuseIdentifier: ListDataSource.reuseIdentifier)
      tableView.dataSource = source
      tableView.reloadData()
      changes().subscribe(in: lifetime) { [weak tableView] rows, changes in
        tableView?.apply(changes) { source.setRows(rows, cell: cell) }
      }
    }
  }
#endif

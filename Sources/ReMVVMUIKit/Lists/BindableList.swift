#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// A table view or a collection view. Do not conform other types.
  @MainActor public protocol BindableList: UIScrollView {
    /// The base class of its cells.
    associatedtype BaseCell: UIView

    /// Reads everything from the data source again.
    func reloadData()
  }

  extension BindableList {
    /// Shows `changes` in one section: inserts, removals and moves in a batch, and then updated rows in place.
    ///
    ///     viewModel.rows.changes().subscribe(in: lifetime) { rows, changes in
    ///       tableView.apply(changes) { self.rows = rows }
    ///     }
    ///
    /// Over 100 changes reload the view instead, and the rows that the user sees keep their place. It acts at once, like a
    /// batch of your own, so unlike a binding it is not for rows that can change inside the view's callbacks.
    ///
    /// - Parameters:
    ///   - changes: The difference from the rows that the data source has now.
    ///   - section: The section that holds the rows.
    ///   - updateData: Gives the data source the new rows. It is called once, before this returns.
    public func apply<Row>(
      _ changes: EntityChanges<Row>, inSection section: Int = 0, updateData: @escaping @MainActor () -> Void
    ) {
      apply(BatchUpdate(changes, section: section), updateData: updateData)
    }

    /// Shows the changes to sections and rows in a batch, and then updated rows in place, each in the cell that it has.
    ///
    /// - Parameters:
    ///   - changes: The difference from the sections that the data source has now.
    ///   - updateData: Gives the data source the new sections. It is called once, before this returns.
    public func apply<Key, Row>(_ changes: SectionChanges<Key, Row>, updateData: @escaping @MainActor () -> Void) {
      apply(BatchUpdate(changes) { _, _ in false }, updateData: updateData)
    }

    /// One that is out of its window may not have loaded the old data, so it is reloaded instead.
    func apply(_ batch: BatchUpdate, updateData: @escaping @MainActor () -> Void) {
      func update() {
        guard window != nil, !batch.isLarge else {
          updateData()
          return reloadData()
        }
        (self as? UITableView)?.perform(batch: batch, updateData: updateData)
        (self as? UICollectionView)?.perform(batch: batch, updateData: updateData)
      }
      guard let place = ReadingPlace(in: self, before: batch) else { return update() }
      UIView.performWithoutAnimation {
        update()
        place.restore(in: self)
      }
    }
  }

  extension CurrentValueProtocol {
    /// Binds a table or collection view to rows that have several kinds of cell, or that the user can reorder.
    ///
    /// The view is held weakly, and its delegate is not changed. It retains the closures, so capture its owner weakly.
    ///
    /// - Parameters:
    ///   - list: The view, whose data source this sets.
    ///   - lifetime: Ends the updates and the reordering. The view then keeps showing its last rows.
    ///   - onMove: Lets the user drag rows, and is given a dropped row with the one that now follows it, if any. Make the
    ///     same move in the model before it returns, and the row is not moved again. Otherwise it is moved back.
    ///   - cell: Gives a row's cell. It should depend on nothing but the row.
    /// - Returns: The rows as the view has them, for its delegate to look an index path up in. The model can be ahead.
    @discardableResult public func bind<Row: Equatable, List: BindableList>(
      to list: List, in lifetime: Lifetime, onMove: (@MainActor (Row, _ next: Row?) -> Void)? = nil,
      cell: @escaping @MainActor (Row) -> CellDescription<List.BaseCell>
    ) -> CurrentValue<Entities<Row>> where Value == Entities<Row> {
      let binding = ListBinding<Int, Row, List.BaseCell>(cell: cell)
      if let onMove { binding.onMove = { row, _, next in onMove(row, next) } }
      // The one section stays even while it is empty.
      return binding.bind(readOnly.map { [RowGroup(id: 0, rows: $0)] }, to: list, in: lifetime).select { $0[0].rows }
    }
  }

  // The conformances stay in this file. In another, a static linker could drop them.

  extension UITableView: BindableList {
    /// The base class of its cells.
    public typealias BaseCell = UITableViewCell

    fileprivate func perform(batch: BatchUpdate, updateData: @escaping @MainActor () -> Void) {
      performBatchUpdates({
        updateData()
        self.deleteSections(IndexSet(batch.removedSections), with: .automatic)
        self.insertSections(IndexSet(batch.insertedSections), with: .automatic)
        for move in batch.movedSections { self.moveSection(move.from, toSection: move.to) }
        self.deleteRows(at: batch.removals, with: .automatic)
        self.insertRows(at: batch.inserts, with: .automatic)
        for move in batch.moves { self.moveRow(at: move.from, to: move.to) }
      })
      if !batch.reconfigured.isEmpty { reconfigureRows(at: batch.reconfigured) }
      if !batch.reloaded.isEmpty { reloadRows(at: batch.reloaded, with: .automatic) }
    }
  }

  extension UICollectionView: BindableList {
    /// The base class of its cells.
    public typealias BaseCell = UICollectionViewCell

    fileprivate func perform(batch: BatchUpdate, updateData: @escaping @MainActor () -> Void) {
      performBatchUpdates({
        updateData()
        self.deleteSections(IndexSet(batch.removedSections))
        self.insertSections(IndexSet(batch.insertedSections))
        for move in batch.movedSections { self.moveSection(move.from, toSection: move.to) }
        self.deleteItems(at: batch.removals)
        self.insertItems(at: batch.inserts)
        for move in batch.moves { self.moveItem(at: move.from, to: move.to) }
      })
      if !batch.reconfigured.isEmpty { reconfigureItems(at: batch.reconfigured) }
      if !batch.reloaded.isEmpty { reloadItems(at: batch.reloaded) }
    }
  }
#endif

#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  extension UICollectionView {
    /// Shows `changes` in one section: inserts, removals and moves in a batch, and then updated items in place.
    ///
    /// - Parameters:
    ///   - changes: The difference from the items that the data source has now.
    ///   - section: The section that holds the items.
    ///   - updateData: Gives the data source the new items. It is called once, before this returns.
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
        self.deleteItems(at: paths.removals)
        self.insertItems(at: paths.inserts)
        for move in paths.moves { self.moveItem(at: move.from, to: move.to) }
      })
      if !paths.updates.isEmpty { reconfigureItems(at: paths.updates) }
    }
  }

  extension CurrentValueProtocol {
    /// Sets the data source of `collectionView`, and updates its items until `lifetime` ends. The delegate is not
    /// changed.
    ///
    /// The collection view is held weakly. After `lifetime` ends it keeps showing its last items.
    public func bind<Row: Equatable, Cell: UICollectionViewCell & Configurable<Row>>(
      to collectionView: UICollectionView, cell: Cell.Type, in lifetime: Lifetime
    ) where Value == Entities<Row> {
      let source = ListDataSource.attach(to: collectionView)
      collectionView.register(cell, forCellWithReuseIdentifier: ListDataSource.reuseIdentifier)
      collectionView.dataSource = source
      collectionView.reloadData()
      changes().subscribe(in: lifetime) { [weak collectionView] rows, changes in
        collectionView?.apply(changes) { source.setRows(rows, cell: cell) }
      }
    }
  }
#endif

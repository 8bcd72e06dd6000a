#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// What a table view and a collection view have in common.
  @MainActor protocol ListView: UIView {
    func reloadData()
    func setDataSource(to source: ListDataSource)
    /// Applies the removals, inserts and moves in one batch.
    func performBatch(_ batch: BatchUpdate, updateData: @escaping @MainActor () -> Void)
    func reconfigure(_ paths: [IndexPath])
    func reload(_ paths: [IndexPath])
    func reload(section: Int)
  }

  extension ListView {
    /// Returns `false` if the list was reloaded instead. One that is out of its window may not have loaded the old data.
    @discardableResult
    func apply(_ batch: BatchUpdate, updateData: @escaping @MainActor () -> Void) -> Bool {
      guard window != nil else {
        updateData()
        reloadData()
        return false
      }
      performBatch(batch, updateData: updateData)
      if !batch.reconfigured.isEmpty { reconfigure(batch.reconfigured) }
      if !batch.reloaded.isEmpty { reload(batch.reloaded) }
      return true
    }
  }

  // The conformances stay in this file. In another, a static linker could drop them.

  extension UITableView: ListView {
    func setDataSource(to source: ListDataSource) { dataSource = source }

    func performBatch(_ batch: BatchUpdate, updateData: @escaping @MainActor () -> Void) {
      performBatchUpdates({
        updateData()
        self.deleteSections(IndexSet(batch.removedSections), with: .automatic)
        self.insertSections(IndexSet(batch.insertedSections), with: .automatic)
        for move in batch.movedSections { self.moveSection(move.from, toSection: move.to) }
        self.deleteRows(at: batch.removals, with: .automatic)
        self.insertRows(at: batch.inserts, with: .automatic)
        for move in batch.moves { self.moveRow(at: move.from, to: move.to) }
      })
    }

    func reconfigure(_ paths: [IndexPath]) { reconfigureRows(at: paths) }
    func reload(_ paths: [IndexPath]) { reloadRows(at: paths, with: .automatic) }
    func reload(section: Int) { reloadSections(IndexSet([section]), with: .none) }
  }

  extension UICollectionView: ListView {
    func setDataSource(to source: ListDataSource) { dataSource = source }

    func performBatch(_ batch: BatchUpdate, updateData: @escaping @MainActor () -> Void) {
      performBatchUpdates({
        updateData()
        self.deleteSections(IndexSet(batch.removedSections))
        self.insertSections(IndexSet(batch.insertedSections))
        for move in batch.movedSections { self.moveSection(move.from, toSection: move.to) }
        self.deleteItems(at: batch.removals)
        self.insertItems(at: batch.inserts)
        for move in batch.moves { self.moveItem(at: move.from, to: move.to) }
      })
    }

    func reconfigure(_ paths: [IndexPath]) { reconfigureItems(at: paths) }
    func reload(_ paths: [IndexPath]) { reloadItems(at: paths) }
    func reload(section: Int) { reloadSections(IndexSet([section])) }
  }
#endif

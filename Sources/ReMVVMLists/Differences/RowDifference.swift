/// The rows that differ between two copies of a collection, matched by label. Each array is in order.
///
/// A row whose label has changed is both removed and added, whether it was moved or only renumbered.
///
/// It does not know the type of the rows, since generic code that is not specialised pays for each use of an array.
package struct RowDifference {
  package struct Row {
    let label: UInt64
    /// Its position in the collection that has it.
    package let position: Int
    fileprivate let anyBox: AnyObject
  }

  package var removed: [Row] = []
  package var added: [Row] = []
  /// The rows that kept their label and their id.
  package var updated: [(old: Row, new: Row)] = []

  package init() {}

  /// The rows that were added or updated, as they are now.
  package var changed: [Row] { added + updated.map(\.new) }
}

extension Entities {
  /// The box of a row in a difference between collections of this type.
  func box(_ row: RowDifference.Row) -> Box { RowTree.box(row.anyBox) }

  package func element(_ row: RowDifference.Row) -> Element { box(row).element }

  /// Returns the rows that differ from `old`, or `nil` as soon as more than `limit` labels do.
  ///
  /// Shared rows are skipped, so for an edited copy it takes O(log n) time for each edit. `isSame` is asked about a row
  /// that has been assigned since.
  package func difference(since old: Entities, limit: Int = .max, isSame: (Element, Element) -> Bool) -> RowDifference?
  {
    var difference = RowDifference()
    var room = limit
    let isWithinLimit = TreeNode.compare(old.rows.root, rows.root) { label, before, after, positions in
      let before = before.map { RowDifference.Row(label: label, position: positions.old, anyBox: $0) }
      let after = after.map { RowDifference.Row(label: label, position: positions.new, anyBox: $0) }
      if let before, let after, box(before).id == box(after).id {
        if isSame(box(before).element, box(after).element) { return true }
        difference.updated.append((before, after))
      } else {
        if let before { difference.removed.append(before) }
        if let after { difference.added.append(after) }
      }
      room -= 1
      return room >= 0
    }
    return isWithinLimit ? difference : nil
  }
}

extension Entities where Element: Equatable {
  // The function is named here, outside the main actor, so that calling it does not check the executor.
  func difference(since old: Entities, limit: Int) -> RowDifference? {
    difference(since: old, limit: limit, isSame: isUnchanged)
  }
}

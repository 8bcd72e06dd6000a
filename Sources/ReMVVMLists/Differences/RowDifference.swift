/// The rows that differ between two copies of a collection, matched by label. Each array is in order.
///
/// A row whose label has changed is both removed and added, whether it was moved or only renumbered.
package struct RowDifference<Element> {
  package struct Row {
    let label: UInt64
    /// Its position in the collection that has it.
    package let position: Int
    let box: RowBox<Element>

    package var element: Element { box.element }
  }

  package var removed: [Row] = []
  package var added: [Row] = []
  /// The rows that kept their label and their id.
  package var updated: [(old: Row, new: Row)] = []

  /// The rows that were added or updated, as they are now.
  var changed: [Row] { updated.isEmpty ? added : added + updated.map(\.new) }
}

extension Entities {
  /// Returns the rows that differ from `old`, or `nil` as soon as more than `limit` labels do.
  ///
  /// Shared rows are skipped, so for an edited copy it takes O(log n) time for each edit. `isSame` is asked about a row
  /// that has been assigned since.
  package func difference(
    since old: Entities, limit: Int = .max, isSame: (Element, Element) -> Bool
  ) -> RowDifference<Element>? {
    typealias Row = RowDifference<Element>.Row
    var (difference, room) = (RowDifference<Element>(), limit)
    let isWithinLimit = rows.compare(with: old.rows) { label, before, after, positions in
      let before = before.map { Row(label: label, position: positions.old, box: $0) }
      let after = after.map { Row(label: label, position: positions.new, box: $0) }
      if let before, let after, before.box.element.id == after.box.element.id {
        if isSame(before.box.element, after.box.element) { return true }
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
  // `==` is named here, outside the main actor, so that calling it does not check the executor.
  func difference(since old: Entities, limit: Int = .max) -> RowDifference<Element>? {
    difference(since: old, limit: limit, isSame: ==)
  }
}

extension Entities where Element: Equatable {
  /// Returns whether both hold the same ids, in order, with equal elements. What two copies share is skipped.
  @inlinable
  public static func == (lhs: Entities, rhs: Entities) -> Bool {
    // It is enough to check each differing row of `rhs` against the row at the same position in `lhs`. Ids are unique
    // and the counts are equal, so the remaining rows fill the same gaps in both, in the same order.
    lhs.count == rhs.count
      && compare(lhs, rhs) { left, right, positions, operands in
        guard let right else { return true }
        if left != nil, positions.old == positions.new { return false }
        let oldRow = operands.old.pointee[positions.new]
        return oldRow.id == right.id && oldRow == right
      }
  }

  /// Returns the inserts, removals, moves and updates that turn `old` into this collection.
  ///
  /// Elements are matched by id, and the moves are as few as possible. If one collection is an edited copy of the
  /// other, the cost is in proportion to the edits, amortised; otherwise, or after a sort, it is O(n log n).
  @inlinable
  public func changes(since old: Entities) -> EntityChanges<Element> {
    var updates: [EntityChanges<Element>.Update] = []
    var removed: [Element.ID: (element: Element, position: Int)] = [:]
    var added: [(element: Element, position: Int)] = []
    var runs: [RowRun] = []
    var start = (old: 0, new: 0)
    func endRun(at end: Int) {
      if end > start.old {
        runs.append(RowRun(from: start.old, to: start.new, count: end - start.old, keptLabels: true))
      }
    }

    Self.compare(old, self) { before, after, positions, _ in
      if let before, let after, before.id == after.id {
        updates.append(.init(old: before, new: after, from: positions.old, to: positions.new))
        return true
      }
      endRun(at: positions.old)
      start = (positions.old + (before == nil ? 0 : 1), positions.new + (after == nil ? 0 : 1))
      if let before { removed[before.id] = (before, positions.old) }
      if let after { added.append((after, positions.new)) }
      return true
    }
    endRun(at: old.count)

    // An id that was both removed and added has only changed its label. It counts as a move only if it is out of order.
    var inserts: [Int] = []
    for (after, to) in added {
      guard let (before, from) = removed.removeValue(forKey: after.id) else {
        inserts.append(to)
        continue
      }
      if before != after { updates.append(.init(old: before, new: after, from: from, to: to)) }
      runs.append(RowRun(from: from, to: to, count: 1, keptLabels: false))
    }
    var moves: [EntityChanges<Element>.Move] = []
    for run in RowRun.outOfOrder(runs) {
      for offset in 0..<run.count { moves.append(.init(from: run.from + offset, to: run.to + offset)) }
    }
    updates.sort { $0.to < $1.to }
    let removals = removed.values.map { $0.position }.sorted()
    return EntityChanges(inserts: inserts, removals: removals, moves: moves, updates: updates)
  }

  /// Calls `body` once for each id that was added, removed or updated, but not merely moved, with its current element.
  /// Allocates nothing.
  @inlinable
  package func forEachChange(since old: Entities, _ body: (Element.ID, Element?) -> Void) {
    Self.compare(old, self) { before, after, _, operands in
      if let before, let after, before.id == after.id {
        body(after.id, after)
        return true
      }
      if let before, operands.new.pointee[id: before.id] == nil { body(before.id, nil) }
      if let after, operands.old.pointee[id: after.id] != after { body(after.id, after) }
      return true
    }
  }

  /// Pointers to the two collections. A visitor that captured the collections would copy them at every node.
  @usableFromInline typealias Operands = (old: UnsafePointer<Entities>, new: UnsafePointer<Entities>)

  /// Visits the rows that differ, label by label, until `visit` returns false.
  @inlinable
  @discardableResult
  static func compare(
    _ old: Entities, _ new: Entities, _ visit: (Element?, Element?, Trie<Element>.Ranks, Operands) -> Bool
  ) -> Bool {
    // Safe: the pointers are only read, and only during this call.
    withUnsafePointer(to: old) { left in
      withUnsafePointer(to: new) { right in
        Trie<Element>.compare(left.pointee.rows, right.pointee.rows) { visit($0, $1, $2, (left, right)) }
      }
    }
  }
}

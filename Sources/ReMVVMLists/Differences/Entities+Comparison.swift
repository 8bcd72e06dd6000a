extension Entities {
  /// Whether `isSame` holds for the two elements at each position. What two copies share is skipped.
  @inlinable func hasSameRows(as old: Entities, isSame: (Element, Element) -> Bool) -> Bool {
    // It is enough to check each differing row against the old row at the same position. Ids are unique and the counts
    // are equal, so the remaining rows fill the same gaps in both, in the same order.
    count == old.count
      && rows.compare(with: old.rows) { _, before, after, positions in
        guard let after else { return true }
        if let before, positions.old == positions.new { return isSame(before.element, after.element) }
        return isSame(old[positions.new], after.element)
      }
  }

  package func storesTheSame(as other: Any, comparingWith values: inout StoredValues) -> Bool {
    (other as? Entities)?.hasSameRows(as: self) { values.compare($0, $1) } == true
  }
}

extension Entities where Element: Equatable {
  /// Returns whether both hold the same ids, in order, with equal elements. What two copies share is skipped.
  @inlinable public static func == (lhs: Entities, rhs: Entities) -> Bool {
    lhs.hasSameRows(as: rhs) { $0.id == $1.id && $0 == $1 }
  }

  /// Returns the inserts, removals, moves and updates that turn `old` into this collection.
  ///
  /// Elements are matched by id, and the moves are as few as possible. If one collection is an edited copy of the
  /// other, the cost is in proportion to the edits, amortised; otherwise, or after a sort, it is O(n log n).
  public func changes(since old: Entities) -> EntityChanges<Element> {
    changes(since: old, isSame: isUnchanged)
  }

  /// `isSame` says whether a row that has been assigned since is unchanged.
  package func changes(since old: Entities, isSame: (Element, Element) -> Bool) -> EntityChanges<Element> {
    let difference = difference(since: old, isSame: isSame) ?? RowDifference()
    var updates = difference.updated.map {
      EntityChanges.Update(old: element($0), new: element($1), from: $0.position, to: $1.position)
    }
    var removals = difference.removed.map { $0.position }
    var inserts = difference.added.map { $0.position }
    guard !removals.isEmpty, !inserts.isEmpty else {
      return EntityChanges(inserts: inserts, removals: removals, moves: [], updates: updates)
    }

    // An id that was both removed and added has only changed its label. It counts as a move only if it is out of order.
    var runs = RowRun.between(removals: removals, inserts: inserts, oldCount: old.count)
    var relabelled: Set<Int> = []
    inserts.removeAll(keepingCapacity: true)
    for after in difference.added {
      guard let (label, before) = old.find(box(after).id) else {
        inserts.append(after.position)
        continue
      }
      let position = old.rows.rank(of: label)
      if before !== box(after), !isSame(before.element, element(after)) {
        updates.append(.init(old: before.element, new: element(after), from: position, to: after.position))
      }
      runs.append(RowRun(from: position, to: after.position, count: 1, keptLabels: false))
      relabelled.insert(position)
    }
    removals.removeAll(where: relabelled.contains)
    var moves: [EntityChanges<Element>.Move] = []
    for run in RowRun.outOfOrder(runs) {
      for offset in 0..<run.count { moves.append(.init(from: run.from + offset, to: run.to + offset)) }
    }
    if updates.count > 1 { updates.sort { $0.to < $1.to } }
    return EntityChanges(inserts: inserts, removals: removals, moves: moves, updates: updates)
  }

  /// Calls `body` once for each id that was added, removed or updated, but not merely moved, with its current element.
  /// Allocates nothing.
  @inlinable package func forEachChange(since old: Entities, _ body: (Element.ID, Element?) -> Void) {
    rows.compare(with: old.rows) { _, before, after, _ in
      if let before, let after, before.element.id == after.element.id {
        if !isUnchanged(before.element, after.element) { body(after.element.id, after.element) }
        return true
      }
      if let before, !contains(id: before.element.id) { body(before.element.id, nil) }
      if let after, old.labelOfRow(equalTo: after) == nil { body(after.element.id, after.element) }
      return true
    }
  }

  /// The label of the row that has the same id and value as a row of another collection.
  @inlinable func labelOfRow(equalTo box: Box) -> UInt64? {
    guard let found = find(box.element.id) else { return nil }
    return found.box === box || isUnchanged(found.box.element, box.element) ? found.label : nil
  }

  /// Replaces the elements with a fresh list, such as a server's, and keeps those that are unchanged.
  ///
  ///     state.posts.replaceAll(with: action.posts)
  ///
  /// The result equals `Entities(elements)`, but shares its storage with earlier copies. So selections, live lists and
  /// tables then pay only for the rows that differ. A repeated id keeps its first position and its last value.
  public mutating func replaceAll(with elements: some Sequence<Element>) {
    replaceAll(with: elements as? Entities ?? Entities(elements), isSame: isUnchanged)
  }

  package mutating func replaceAll(with fresh: Entities, isSame: (Element, Element) -> Bool) {
    guard !isEmpty else {
      self = fresh
      return
    }
    let changes = fresh.changes(since: self, isSame: isSame)
    let moved = changes.moves.compactMap { move in find(self[move.from].id).map { (position: move.to, box: $0.box) } }
    remove(atOffsets: changes.removals + changes.moves.map(\.from))
    // The rest are in order now, so inserting by ascending position puts each row straight into its final place.
    let arrivals = moved + changes.inserts.map { (position: $0, box: Box(fresh[$0])) }
    for (position, box) in arrivals.sorted(by: { $0.position < $1.position }) { upsert(box, at: position) }
    for update in changes.updates { upsert(update.new) }
  }
}

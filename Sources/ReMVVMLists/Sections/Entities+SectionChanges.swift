extension Entities {
  /// Returns the changes to sections and rows that turn the groups of `old` into these.
  ///
  /// Sections are matched by key and rows by id, even across sections. If one list is an edited copy of the other, as two
  /// values of `groupRows` are, the cost is in proportion to the edits.
  public func sectionChanges<Key, Row: Equatable>(since old: Entities) -> SectionChanges<Key, Row>
  where Element == RowGroup<Key, Row> {
    let sections = changes(since: old)
    // Not a key path, which generic code would build at every call.
    let moved = Set(sections.moves.map { $0.to })
    var collector = RowChangeCollector<Key, Row>()
    var replaced: [Int: Int] = [:]  // Old positions by new ones.
    for section in sections.updates {
      let rows = section.new.rows.changes(since: section.old.rows)
      if moved.contains(section.to), !(rows.inserts.isEmpty && rows.removals.isEmpty && rows.moves.isEmpty) {
        replaced[section.to] = section.from
      } else {
        collector.add(rows, in: section)
      }
    }
    guard !replaced.isEmpty else { return collector.finish(with: sections) }
    return collector.finish(
      with: EntityChanges(
        inserts: (sections.inserts + replaced.keys).sorted(), removals: (sections.removals + replaced.values).sorted(),
        moves: sections.moves.filter { replaced[$0.to] == nil },
        updates: sections.updates.filter { replaced[$0.to] == nil }))
  }
}

/// Joins the changes within single sections, and finds the rows that went from one to another.
struct RowChangeCollector<Key: Hashable, Row: Identifiable & Equatable> {
  typealias Changes = SectionChanges<Key, Row>
  typealias PlacedRow = (row: Row, position: Changes.Position)

  var removed: [PlacedRow] = []
  var added: [PlacedRow] = []
  var moves: [Changes.Move] = []
  var updates: [Changes.Update] = []

  /// Call in the order of the new sections.
  mutating func add(_ changes: EntityChanges<Row>, in section: EntityChanges<RowGroup<Key, Row>>.Update) {
    func old(_ row: Int) -> Changes.Position { .init(section: section.from, row: row) }
    func new(_ row: Int) -> Changes.Position { .init(section: section.to, row: row) }
    for row in changes.removals { removed.append((section.old.rows[row], old(row))) }
    for row in changes.inserts { added.append((section.new.rows[row], new(row))) }
    for move in changes.moves { moves.append(.init(from: old(move.from), to: new(move.to))) }
    for update in changes.updates { updates.append(.init(old: update.old, new: update.new, to: new(update.to))) }
  }

  consuming func finish(with sections: EntityChanges<RowGroup<Key, Row>>) -> Changes {
    // An app's own groups may show one id in several sections, so each removal is matched at most once.
    var unmatched: [Row.ID: Int] = [:]
    if !added.isEmpty { for index in removed.indices { unmatched[removed[index].row.id] = index } }
    var removals: [Changes.Position?] = removed.map { $0.position }
    var inserts: [Changes.Position] = []
    for (row, position) in added {
      guard let index = unmatched.removeValue(forKey: row.id) else {
        inserts.append(position)
        continue
      }
      removals[index] = nil
      moves.append(.init(from: removed[index].position, to: position))
      if !isUnchanged(removed[index].row, row) {
        updates.append(.init(old: removed[index].row, new: row, to: position))
      }
    }
    moves.sort { $0.to < $1.to }
    updates.sort { $0.to < $1.to }
    return Changes(
      sections: sections, inserts: inserts, removals: removals.compactMap { $0 }.sorted(), moves: moves,
      updates: updates)
  }
}

/// One end of a list.
enum ListEnd {
  case previous, next

  var opposite: ListEnd { self == .next ? .previous : .next }
}

/// A run of pages with no gap, and their rows.
package struct LoadedPages<Element: Identifiable & Equatable, Cursor> {
  struct Entry {
    /// What it was fetched with.
    let cursor: Cursor?
    let previous: Cursor?
    let next: Cursor?
    /// A row that two pages have is in both.
    var ids: [Element.ID]
    /// When it arrived, unless the page before it has been fetched since, which shows that no row fell between them.
    var uncheckedSince: Duration?
    /// Whether a row may have fallen between them.
    var isInDoubt: Bool = false
  }

  package var rows: Entities<Element> = Entities()
  var entries: [Entry] = []

  package var isLoaded: Bool { !entries.isEmpty }
  package var hasNext: Bool { cursor(beyond: .next) != nil }
  package var hasPrevious: Bool { cursor(beyond: .previous) != nil }
  /// Whether they include the page with no cursor.
  package var hasFirstPage: Bool { entries.contains { $0.cursor == nil } }
  var isInDoubt: Bool { entries.dropFirst().contains(where: \.isInDoubt) }

  func cursor(beyond end: ListEnd) -> Cursor? { end == .next ? entries.last?.next : entries.first?.previous }

  /// A repeated id keeps its position, and takes its new value.
  mutating func add(_ page: Page<Element, Cursor>, from cursor: Cursor?, at end: ListEnd, uncheckedSince: Duration?) {
    let entry = Entry(
      cursor: cursor, previous: page.previous, next: page.next, ids: page.items.map(\.id),
      uncheckedSince: uncheckedSince)
    entries.insert(entry, at: end == .next ? entries.count : 0)
    var position = end == .next ? rows.count : 0
    for item in page.items {
      if rows.contains(id: item.id) {
        rows.upsert(item)
      } else {
        rows.insert(item, at: position)
        position += 1
      }
    }
  }

  /// Takes in the pages at one end, which were fetched again: each row that was missed goes beside its neighbours.
  ///
  /// - Parameter beyond: The page past that end, if it is about to be added. Its rows, and any farther, are left to it.
  mutating func mend(with pages: [[Element]], at end: ListEnd, beyond: [Element]?) {
    let first = end == .next ? entries.count - pages.count : 0
    // From the inside out.
    var found = zip(first..., pages).flatMap { index, items in items.map { (entry: index, row: $0) } }
    if end == .previous { found.reverse() }
    let knownCount = found.lastIndex { rows.contains(id: $0.row.id) }.map { $0 + 1 } ?? 0
    if let newIDs = beyond.map({ Set($0.map(\.id)) }) {
      found = Array(found[..<(found[knownCount...].firstIndex { newIDs.contains($0.row.id) } ?? found.count)])
    } else if hasNext {
      found = Array(found[..<knownCount])
    }
    if end == .previous { found.reverse() }

    var position =
      found.lazy.compactMap { [rows] in rows.index(of: $0.row.id) }.first ?? (end == .next ? rows.count : 0)
    for (entry, row) in found {
      if let known = rows.index(of: row.id) {
        position = max(position, known + 1)
      } else {
        rows.insert(row, at: position)
        position += 1
        entries[entry].ids.append(row.id)
      }
    }
    for index in entries.indices.dropFirst(first + 1) where end == .next {
      entries[index].uncheckedSince = nil
      entries[index].isInDoubt = false
    }
  }

  /// Marks the seams that a deletion may have moved a row across: those after its row that were loaded during `period`.
  mutating func doubtSeams(after ids: Set<Element.ID>, loadedDuring period: ClosedRange<Duration>) {
    let first = entries.firstIndex { $0.ids.contains(where: ids.contains) } ?? 0
    for index in entries.indices.dropFirst(first + 1) where entries[index].uncheckedSince.map(period.contains) == true {
      entries[index].isInDoubt = true
    }
  }

  /// Unloads pages from one end while there are too many rows, but keeps two. Returns whether it could.
  mutating func trim(_ end: ListEnd, to limit: Int) -> Bool {
    while rows.count > limit, entries.count > 2 {
      guard end == .next ? entries[entries.count - 2].next != nil : entries[1].previous != nil else { return false }
      let gone = entries.remove(at: end == .next ? entries.count - 1 : 0)
      let kept = Set(entries.lazy.flatMap(\.ids))
      for id in gone.ids where !kept.contains(id) { rows.remove(id: id) }
      // Those that an edit has put there.
      while let row = end == .next ? rows.last : rows.first, !kept.contains(row.id) { rows.remove(id: row.id) }
    }
    return true
  }
}

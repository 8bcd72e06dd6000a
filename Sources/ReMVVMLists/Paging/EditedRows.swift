/// The rows that were edited while a request was in progress. Its pages may be older than the edits, so the edits win.
///
/// Only ids are kept. A row's value and position are read from the rows shown, and an id that is not there was removed.
/// Running the edits again on the page would not do: a toggle would undo a write that the page already includes.
struct EditedRows<Element: Identifiable & Equatable> {
  private var edited: Set<Element.ID> = []
  /// Those of `edited` that were inserted or moved.
  private var placed: Set<Element.ID> = []

  mutating func record(_ changes: EntityChanges<Element>, from old: Entities<Element>, to new: Entities<Element>) {
    let placedNow = (changes.inserts + changes.moves.map(\.to)).map { new[$0].id }
    placed.formUnion(placedNow)
    edited.formUnion(placedNow + changes.removals.map { old[$0].id } + changes.updates.map(\.new.id))
  }

  /// The rows of a page, without those that were removed, and with the edited value of each other.
  func applied(to items: [Element], shown: Entities<Element>) -> [Element] {
    edited.isEmpty ? items : items.compactMap { edited.contains($0.id) ? shown[id: $0.id] : $0 }
  }

  /// The rows that replace `shown`: the fresh ones, with the inserted and moved rows where they are now.
  func replacing(_ shown: Entities<Element>, with fresh: [Element], isLast: Bool) -> [Element] {
    let items = applied(to: fresh, shown: shown)
    guard !placed.isEmpty else { return items }
    let idsInPage = Set(items.map(\.id))
    var rows = items.filter { !placed.contains($0.id) }
    for position in placed.compactMap(shown.index(of:)).sorted() {
      let row = shown[position]
      let belongsToLaterPage = position > rows.count && !isLast && !idsInPage.contains(row.id)
      if !belongsToLaterPage { rows.insert(row, at: min(position, rows.count)) }
    }
    return rows
  }
}

import Foundation

/// Codes a list whose saved rows the store does not have. See `SavedSlice.adding(to:)`.
struct AddedRowsCoder<Row: Identifiable & Codable & Equatable>: SliceCoder {
  /// The saved rows, where they can only be written whole: in a JSON file, or after a migration.
  private var saved: (rows: Entities<Row>, coder: RowsCoder<Row>)?

  var isOutdated: Bool { saved?.coder.isOutdated == true }

  mutating func encode(_ rows: Entities<Row>, replacing old: Entities<Row>, in context: EncodingContext) throws
    -> SliceContent?
  {
    let changes = rows.changes(since: old, isSame: { JSON.areSavedAlike($0, $1) })
    let added = (changes.inserts + changes.updates.map(\.to)).sorted().map { rows[$0] }
    guard !added.isEmpty || isOutdated else { return nil }
    if saved == nil, context.keepsRows {
      let records = try RowsCoder.encode(added, of: rows, named: context.name)
      return .rows(RowEdits(upserts: zip(added, records).map { (RowKeys.blindKey(of: $0.id), $1) }))
    }
    var (all, coder) = saved ?? ([], RowsCoder())
    let before = all
    all.upsert(contentsOf: added)
    let content = try coder.encode(all, replacing: before, in: context)
    saved = context.keepsRows ? nil : (all, coder)
    return content
  }

  mutating func decode(_ slice: LoadedSlice, replacing old: Entities<Row>, with decoder: inout SliceDecoder) throws
    -> Entities<Row>
  {
    saved = nil
    guard slice.origin != .storage || slice.rows == nil else { return old }
    var coder = RowsCoder<Row>()
    saved = (try coder.decode(slice, replacing: [], with: &decoder), coder)
    return old
  }

  func merge(_ ours: Entities<Row>, with theirs: Entities<Row>, since base: Entities<Row>) -> Entities<Row>? { ours }
}

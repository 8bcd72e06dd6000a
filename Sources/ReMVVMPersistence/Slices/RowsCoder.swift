import Foundation

/// Keeps `Entities` as a record for each row, under the JSON of its id.
struct RowsCoder<Row: Identifiable & Codable & Equatable>: SliceCoder where Row.ID: Encodable {
  var isIncremental: Bool { true }

  func encode(_ rows: Entities<Row>, replacing stored: Entities<Row>?, as name: String) throws -> SliceContent {
    let old = stored ?? []
    let changes = rows.changes(since: old, isSame: { Self.isSame($0, $1) })
    var edits = RowEdits()
    edits.removals = try changes.removals.map { try JSON.encode(old[$0].id) }

    // Whether each row that needs a place needs its value written too, by position.
    var placed = Dictionary(
      uniqueKeysWithValues: changes.inserts.map { ($0, true) } + changes.moves.map { ($0.to, false) })
    for update in changes.updates {
      let oldID = try JSON.encode(update.old.id)
      let record = try record(of: update.new, in: rows, named: name)
      if oldID == record.id {
        edits.updates.append(record)
      } else {
        // Ids can be equal and yet be encoded differently, as the two spellings of "é" are.
        edits.removals.append(oldID)
        placed[update.to] = true
      }
    }

    var run: [RowEdits.Row] = []
    for (position, needsValue) in placed.sorted(by: { $0.key < $1.key }) {
      let row = rows[position]
      run.append(
        needsValue ? try record(of: row, in: rows, named: name) : .init(id: try JSON.encode(row.id), json: nil))
      let next = position + 1
      guard placed[next] == nil else { continue }
      let place: RowEdits.Place =
        next == rows.count ? .end : next == run.count ? .start : .before(id: try JSON.encode(rows[next].id))
      edits.runs.append(.init(rows: exchange(&run, with: []), place: place))
    }
    return .rows(edits)
  }

  func decode(_ slice: StoredSlice, defaults: Defaults, replacing stored: Entities<Row>?) throws
    -> (Entities<Row>, needsRewrite: Bool)
  {
    guard let storedIDs = slice.rowIDs else {
      return (sharing(try defaults.decode(Entities<Row>.self, from: slice.json).value, with: stored), true)
    }
    let (list, usedDefaults) = try defaults.decode([Row].self, from: slice.json)
    let rows = Entities(list)
    // If an update has changed what a row's id is, later edits would miss the records.
    return (sharing(rows, with: stored), try usedDefaults || JSON.encode(rows.ids) != storedIDs)
  }

  private func sharing(_ rows: Entities<Row>, with stored: Entities<Row>?) -> Entities<Row> {
    var shared = stored ?? []
    shared.replaceAll(with: rows, isSame: { Self.isSame($0, $1) })
    return shared
  }

  /// Applies the app's edits to the other's rows, as the database will when they are saved.
  func merge(_ changed: Entities<Row>, with theirs: Entities<Row>, since stored: Entities<Row>?) -> Entities<Row> {
    let old = stored ?? []
    let changes = changed.changes(since: old, isSame: { Self.isSame($0, $1) })
    var merged = theirs
    for position in changes.removals { merged.remove(id: old[position].id) }
    for update in changes.updates { merged.upsert(update.new) }
    for position in changes.inserts { merged.upsert(changed[position]) }
    var next: (position: Int, id: Row.ID?) = (changed.count, nil)
    for position in (changes.inserts + changes.moves.map(\.to)).sorted(by: >) {
      if next.position != position + 1 { next.id = changed[position + 1].id }
      let id = changed[position].id
      merged.move(id: id, before: next.id)
      next = (position, merged.contains(id: id) ? id : next.id)
    }
    return merged
  }

  private func record(of row: Row, in rows: Entities<Row>, named name: String) throws -> RowEdits.Row {
    let id = try JSON.encode(row.id)
    let json = try JSON.encode(row)
    var subject: String { "the row \(String(decoding: id, as: UTF8.self)) of \"\(name)\"" }
    // In an array, as at launch, since that counts towards the limit on nesting.
    let read = try JSON.readBack([Row].self, from: Data("[".utf8) + json + Data("]".utf8), subject: subject)
    if let other = read.first?.id, other != row.id, rows.contains(id: other) {
      throw PersistenceFailure(.encoding, "\(subject) would be read back with the id of another row")
    }
    return RowEdits.Row(id: id, json: json)
  }

  /// Many apps write an `==` that compares ids alone, so rows that it calls equal are compared as JSON too.
  private static func isSame(_ old: Row, _ new: Row) -> Bool {
    old == new && (try? JSON.encode(old) == JSON.encode(new)) == true
  }
}

/// Lets a slice of any type be asked whether it can be kept as rows.
protocol RowList {
  static var rowsCoder: any SliceCoder { get }
}

// Declared beside its protocol. In another file, a static linker could drop it.
extension Entities: RowList where Element: Codable & Equatable, Element.ID: Encodable {
  static var rowsCoder: any SliceCoder { RowsCoder<Element>() }
}

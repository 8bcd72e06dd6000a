import Foundation

/// Codes `Entities`. A database gets a record for each row, and then only the rows that have changed.
struct RowsCoder<Row: Identifiable & Codable & Equatable>: SliceCoder {
  /// `nil` unless the storage has a record for each row.
  var keys: RowKeys<Row.ID>?
  /// The rows that may have been given a default. They are written again, so that they keep it.
  var defaultedIDs: [Row.ID] = []
  /// For whenever the list is written whole.
  var whole: ValueCoder<Entities<Row>> = ValueCoder()

  var isOutdated: Bool { keys == nil ? whole.isOutdated : !defaultedIDs.isEmpty }

  // MARK: Encoding

  mutating func encode(_ rows: Entities<Row>, replacing old: Entities<Row>, in context: EncodingContext) throws
    -> SliceContent?
  {
    if var keys {
      var edits = try Self.edits(from: old, to: rows, keys: &keys, in: context)
      let changedKeys = Set(defaultedIDs.isEmpty ? [] : edits.updates.map(\.key))
      let rest = Set(defaultedIDs).compactMap(rows.index(of:)).sorted().map { rows[$0] }.filter {
        old.contains(id: $0.id) && !changedKeys.contains(keys.key(of: $0.id))
      }
      edits.updates += try zip(rest, Self.encode(rest, of: rows, named: context.name)).map {
        RowEdits.Update(key: keys.key(of: $0.id), old: $1, new: $1)
      }
      self = RowsCoder(keys: keys)
      return edits.count == 0 ? nil : .rows(edits)
    }
    let records: [Data]
    if context.keepsRows, whole.stored == nil {
      records = try Self.encode(Array(rows), of: rows, named: context.name)
    } else {
      let json = try whole.json(of: rows, replacing: old, as: context.name, origins: rows.map { old.index(of: $0.id) })
      guard context.keepsRows, let json else { return json.map(SliceContent.value) }
      records = JSONParts.elements(of: json) ?? []
    }
    var keys = RowKeys<Row.ID>()
    let run = zip(rows, records).map { RowEdits.Row(key: keys.add($0.id), json: $1) }
    self = RowsCoder(keys: keys)
    return .rows(RowEdits(replacesAll: true, runs: [.init(rows: run, next: nil)]))
  }

  private static func edits(
    from old: Entities<Row>, to rows: Entities<Row>, keys: inout RowKeys<Row.ID>, in context: EncodingContext
  ) throws -> RowEdits {
    // Every row that has been assigned counts as updated at first. Its JSON decides.
    let changes = rows.changes(since: old) { _, _ in false }
    var edits = RowEdits()
    edits.removals = changes.removals.map { keys.remove(old[$0].id) }
    let known = try inBatches(changes.updates.map(\.old)) { JSONParts.elements(of: try JSON.encode($0)) ?? [] }
    let updated = try encode(changes.updates.map(\.new), of: rows, named: context.name)
    for (index, update) in changes.updates.enumerated() where known[index] != updated[index] {
      edits.updates.append(
        .init(key: keys.update(update.old.id, to: update.new.id), old: known[index], new: updated[index]))
    }
    // Safe: it is called only inside `CodingWork`, which takes it to where the row's type may be used.
    nonisolated(unsafe) let carry = { (stored: Data, update: RowEdits.Update) in
      try UnknownFields(isStoredComplete: false).carry(from: stored, known: update.old, to: update.new, of: Row.self)
    }
    edits.keepingUnknownFields = { stored, update in
      try CodingWork(isSendable: context.isSendable) { try carry(stored, update) }.perform(in: context.job)
    }

    // The rows that need a place, by position. Those that are new have JSON.
    let added = try zip(changes.inserts, encode(changes.inserts.map { rows[$0] }, of: rows, named: context.name))
    let placed = (added.map { ($0, $1) } + changes.moves.map { ($0.to, nil) } as [(Int, Data?)]).sorted { $0.0 < $1.0 }
    var run: [RowEdits.Row] = []
    for (index, (position, json)) in placed.enumerated() {
      run.append(.init(key: json == nil ? keys.key(of: rows[position].id) : keys.add(rows[position].id), json: json))
      guard index + 1 == placed.count || placed[index + 1].0 > position + 1 else { continue }
      let next = position + 1 == rows.count ? nil : keys.key(of: rows[position + 1].id)
      edits.runs.append(.init(rows: exchange(&run, with: []), next: next))
    }
    return edits
  }

  /// The JSON of some of the rows of `list`. It is read back, to be sure that the next launch can.
  static func encode(_ rows: [Row], of list: Entities<Row>, named name: String) throws -> [Data] {
    var changedIDs: Set<Row.ID> = []
    func subject(_ row: Row) -> String { "the row \(String(reflecting: row.id)) of \"\(name)\"" }
    return try inBatches(rows) { batch in
      let json = try JSON.encodeOfAnyDepth(batch)
      // If that fails, one by one, to name the row.
      let read =
        try (try? JSON.decode([Row].self, from: json))
        ?? batch.flatMap { row in try JSON.readBack([Row].self, from: JSON.encode([row]), subject: subject(row)) }
      for (row, other) in zip(batch, read.map(\.id)) where other != row.id {
        guard list.contains(id: other) || !changedIDs.insert(other).inserted else { continue }
        throw PersistenceFailure(.encoding, "\(subject(row)) would be read back with the id of another row")
      }
      return JSONParts.elements(of: json) ?? []
    }
  }

  private static func inBatches(_ rows: [Row], _ encode: ([Row]) throws -> [Data]) rethrows -> [Data] {
    try stride(from: 0, to: rows.count, by: rowBatchSize).flatMap {
      try encode(Array(rows[$0...].prefix(rowBatchSize)))
    }
  }

  // MARK: Merging

  /// Our edits are applied to their rows, by id.
  func merge(_ ours: Entities<Row>, with theirs: Entities<Row>, since base: Entities<Row>) -> Entities<Row>? {
    let changes = ours.changes(since: base, isSame: { JSON.areSavedAlike($0, $1) })
    let touched =
      changes.removals.map { base[$0].id } + changes.updates.map(\.new.id) + changes.inserts.map { ours[$0].id }
    guard touched.allSatisfy({ JSON.areSavedAlike(base[id: $0], theirs[id: $0]) }) else { return nil }

    var merged = theirs
    for position in changes.removals { merged.remove(id: base[position].id) }
    for update in changes.updates { merged.upsert(update.new) }
    for position in changes.inserts { merged.upsert(ours[position]) }
    // Each goes before the nearest of the rows after it that they still have.
    var next: (position: Int, id: Row.ID?) = (ours.count, nil)
    for position in (changes.inserts + changes.moves.map(\.to)).sorted(by: >) {
      let follower = (position + 1..<next.position).lazy.map { ours[$0].id }.first(where: merged.contains(id:))
      let id = ours[position].id
      merged.move(id: id, before: follower ?? next.id)
      next = (position, merged.contains(id: id) ? id : follower ?? next.id)
    }
    return merged
  }
}

/// Lets a value of any type be asked whether it is a list of rows.
protocol RowList {
  static func coder(loadsRows: Bool) -> any SliceCoder
  func firstRows(_ count: Int) -> Self
}

// Declared beside its protocol. In another file, a static linker could drop it.
extension Entities: RowList where Element: Codable & Equatable {
  static func coder(loadsRows: Bool) -> any SliceCoder { loadsRows ? RowsCoder<Element>() : AddedRowsCoder<Element>() }
  func firstRows(_ count: Int) -> Self { Entities(prefix(Swift.max(count, 0))) }
}

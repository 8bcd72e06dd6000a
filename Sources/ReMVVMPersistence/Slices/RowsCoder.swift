import Foundation

/// Codes `Entities`. A database gets a record for each row, and then only the rows that have changed.
struct RowsCoder<Row: Identifiable & Codable & Equatable>: SliceCoder {
  /// `nil` unless the storage has a record for each row, and all are up to date.
  private var keys: RowKeys<Row.ID>?
  /// For whenever the list is written whole.
  private var whole: ValueCoder<Entities<Row>> = ValueCoder()

  var isOutdated: Bool { keys == nil && whole.isOutdated }

  // MARK: Encoding

  mutating func encode(_ rows: Entities<Row>, replacing old: Entities<Row>, in context: EncodingContext) throws
    -> SliceContent?
  {
    if var keys {
      let edits = try Self.edits(from: old, to: rows, keys: &keys, in: context)
      self.keys = keys
      return edits.isEmpty ? nil : .rows(edits)
    }
    let json = try whole.json(of: rows, replacing: old, as: context.name, origins: rows.map { old.index(of: $0.id) })
    guard context.keepsRows, let json else { return json.map(SliceContent.value) }
    var keys = RowKeys<Row.ID>()
    let records = try zip(rows, JSONParts.elements(of: json) ?? []).map {
      RowEdits.Row(key: try keys.add($0.id), json: $1)
    }
    self = RowsCoder(keys: keys)
    return .rows(RowEdits(replacesAll: true, runs: [.init(rows: records, next: nil)]))
  }

  private static func edits(
    from old: Entities<Row>, to rows: Entities<Row>, keys: inout RowKeys<Row.ID>, in context: EncodingContext
  ) throws -> RowEdits {
    // Every row that has been assigned counts as updated at first. Its JSON decides.
    let changes = rows.changes(since: old) { _, _ in false }
    var edits = RowEdits()
    edits.removals = try changes.removals.map { try keys.remove(old[$0].id) }
    for update in changes.updates {
      let known = try JSON.encode(update.old)
      let json = try JSON.encodeOfAnyDepth(update.new)
      guard json != known else { continue }
      try readBack(json, of: update.new, in: rows, named: context.name)
      edits.updates.append(.init(key: try keys.update(update.old.id, to: update.new.id), old: known, new: json))
    }
    // Safe: it is called only inside `CodingWork`, which takes it to where the row's type may be used.
    nonisolated(unsafe) let carry = { (stored: Data, update: RowEdits.Update) in
      try UnknownFields().carry(from: stored, known: update.old, to: update.new, of: Row.self)
    }
    edits.keepingUnknownFields = { stored, update in
      try CodingWork(isSendable: context.isSendable) { try carry(stored, update) }.perform(in: context.job)
    }

    // Whether each row that needs a place is new, by position.
    let placed = Dictionary(
      uniqueKeysWithValues: changes.inserts.map { ($0, true) } + changes.moves.map { ($0.to, false) })
    var run: [RowEdits.Row] = []
    for (position, isNew) in placed.sorted(by: { $0.key < $1.key }) {
      let row = rows[position]
      let json = isNew ? try JSON.encodeOfAnyDepth(row) : nil
      if let json { try readBack(json, of: row, in: rows, named: context.name) }
      run.append(.init(key: isNew ? try keys.add(row.id) : try keys.key(of: row.id), json: json))
      guard placed[position + 1] == nil else { continue }
      let next = position + 1 == rows.count ? nil : try keys.key(of: rows[position + 1].id)
      edits.runs.append(.init(rows: exchange(&run, with: []), next: next))
    }
    return edits
  }

  private static func readBack(_ json: Data, of row: Row, in rows: Entities<Row>, named name: String) throws {
    var subject: String { "the row \(String(reflecting: row.id)) of \"\(name)\"" }
    // In an array, as at launch, since that counts towards the limit on nesting.
    let read = try JSON.readBack([Row].self, from: JSONParts.array([json]), subject: subject)
    if let other = read.first?.id, other != row.id, rows.contains(id: other) {
      throw PersistenceFailure(.encoding, "\(subject) would be read back with the id of another row")
    }
  }

  // MARK: Decoding

  mutating func decode(_ slice: LoadedSlice, replacing old: Entities<Row>, with decoder: inout SliceDecoder) throws
    -> Entities<Row>
  {
    var (list, json) = try decoder.decode([Row].self, from: slice.stored)
    var rows = Entities(list)
    if rows.count < list.count {
      let elements = JSONParts.elements(of: json) ?? []
      let kept = try Self.positionsWithoutRepeats(in: list, of: slice, with: &decoder)
      rows = Entities(kept.map { list[$0] })
      json = JSONParts.array(kept.map { elements[$0] })
    }
    let isAsStored = slice.origin == .storage && !decoder.hasRepaired && rows.count == list.count
    if isAsStored, let records = slice.stored.records {
      self = RowsCoder(keys: try RowKeys(records.keys, of: list.map(\.id)))
    } else {
      self = RowsCoder(whole: ValueCoder(decodedFrom: json, isOutdated: !isAsStored || decoder.keepsRows))
    }
    var shared = old
    shared.replaceAll(with: rows, isSame: { JSON.areSavedAlike($0, $1) })
    return shared
  }

  /// Two rows with one id are damage, unless they are known to be two versions of one row. Then the later counts.
  private static func positionsWithoutRepeats(in list: [Row], of slice: LoadedSlice, with decoder: inout SliceDecoder)
    throws -> [Int]
  {
    let keys = decoder.hasRepaired ? nil : slice.stored.records?.keys
    // A database of the first release has a record for each order in which a set that is an id was encoded.
    func isRespelled(_ first: Int, _ second: Int) -> Bool {
      guard let keys, keys[first].isReordering(of: keys[second]), let type = Row.ID.self as? any Decodable.Type
      else { return false }
      return [first, second].allSatisfy { (try? JSON.decode(type, from: keys[$0])) as? Row.ID == list[first].id }
    }
    var kept: [Int] = []
    var places: [Row.ID: Int] = [:]
    for (position, row) in list.enumerated() {
      guard let place = places[row.id] else {
        places[row.id] = kept.count
        kept.append(position)
        continue
      }
      if slice.origin == .joined || isRespelled(kept[place], position) {
        kept[place] = position
      } else {
        let problem = "the rows \(kept[place]) and \(position) have the same id, \(String(reflecting: row.id))"
        try decoder.setRowAside(because: PersistenceFailure(.damaged, problem))
      }
    }
    return kept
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

/// Lets a slice of any type be asked whether it is a list of rows.
protocol RowList {
  static var rowsCoder: any SliceCoder { get }
}

// Declared beside its protocol. In another file, a static linker could drop it.
extension Entities: RowList where Element: Codable & Equatable {
  static var rowsCoder: any SliceCoder { RowsCoder<Element>() }
}

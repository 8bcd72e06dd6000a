import Foundation

// There are three ways to decode, the cheapest first. The first two give up at anything unusual, so only the last has to
// know about damage.
extension RowsCoder {
  private struct Batch {
    let part: Entities<Row>.Part
    let irregularKeys: [(id: Row.ID, key: Data)]
    let defaultedIDs: [Row.ID]
    let missing: DecodingError?

    init(_ slice: StoredSlice, defaults: Defaults) throws {
      let rows: [Row]
      (rows, missing) = try defaults.decode([Row].self, from: slice.json)
      part = Entities.Part(rows)
      let ids = part.ids
      irregularKeys = slice.records.map { RowKeys.irregular($0.keys, of: ids) } ?? []
      defaultedIDs = missing == nil ? [] : ids
    }
  }

  mutating func decode(_ slice: LoadedSlice, replacing old: Entities<Row>, with decoder: inout SliceDecoder) throws
    -> Entities<Row>
  {
    if let patched = try? patch(old, from: slice, with: decoder) { return patched }
    let rows = try decodeInBatches(slice, with: &decoder) ?? decodeWhole(slice, with: &decoder)
    var shared = old
    shared.replaceAll(with: rows, isSame: { JSON.areSavedAlike($0, $1) })
    return shared
  }

  /// Reads only what another process has changed.
  private mutating func patch(_ old: Entities<Row>, from slice: LoadedSlice, with decoder: SliceDecoder) throws
    -> Entities<Row>?
  {
    guard var keys, slice.origin == .storage, let revision = decoder.knownRevision,
      let patches = try slice.rows?.patches(since: revision)
    else { return nil }
    func position(of json: Data) throws -> Int? {
      try decoder.defaults.decode([Row].self, from: JSONParts.array([json])).value.first.flatMap {
        old.index(of: $0.id)
      }
    }

    var replacedIDs: Set<Row.ID> = []
    var arrivals: [(batch: Batch, next: Row.ID?)] = []
    for patch in patches {
      guard let before = try patch.before.map(position) ?? -1, let after = try patch.after.map(position) ?? old.count,
        before < after
      else { return nil }
      replacedIDs.formUnion(old[before + 1..<after].map(\.id))
      arrivals.append((try Batch(patch.rows, defaults: decoder.defaults), after < old.count ? old[after].id : nil))
    }
    let ids = arrivals.flatMap(\.batch.part.ids)
    guard Set(ids).count == ids.count, ids.allSatisfy({ replacedIDs.contains($0) || !old.contains(id: $0) }) else {
      return nil
    }

    var rows = old
    for id in replacedIDs.subtracting(ids) { rows.remove(id: id) }
    for id in replacedIDs { keys.remove(id) }
    for (batch, var next) in arrivals.reversed() {
      for row in batch.part.rows.reversed() {
        if !JSON.areSavedAlike(rows[id: row.id], row) { rows.upsert(row) }
        rows.move(id: row.id, before: exchange(&next, with: row.id))
      }
      keys.remember(batch.irregularKeys)
      defaultedIDs += batch.defaultedIDs
    }
    self.keys = keys
    return rows
  }

  /// Holds the JSON of only one batch for each core.
  private mutating func decodeInBatches(_ slice: LoadedSlice, with decoder: inout SliceDecoder) throws -> Entities<Row>?
  {
    let defaults = decoder.defaults
    let sample = Locked<Data?>(nil)
    let decode = { (stored: StoredSlice) in
      let migrated = try slice.migrated(stored)
      let batch = try Batch(migrated, defaults: defaults)
      if batch.missing != nil { sample.update { $0 = $0 ?? migrated.json } }
      return batch
    }
    guard let batches = try? slice.rows?.mapBatches(usesAllCores: decoder.isSendable, decode),
      let rows = Entities(joining: batches.map(\.part))
    else { return nil }

    if let missing = batches.lazy.compactMap(\.missing).first, let json = sample.value {
      try decoder.noteDefault(for: missing, decoding: [Row].self, from: json)
    }
    self = RowsCoder(keys: slice.origin == .storage ? RowKeys() : nil, defaultedIDs: batches.flatMap(\.defaultedIDs))
    keys?.remember(batches.flatMap(\.irregularKeys))
    return rows
  }

  private mutating func decodeWhole(_ slice: LoadedSlice, with decoder: inout SliceDecoder) throws -> Entities<Row> {
    let stored = try slice.read()
    var (list, json) = try decoder.decode([Row].self, from: stored)
    var rows = Entities(list)
    if rows.count < list.count {
      let elements = JSONParts.elements(of: json) ?? []
      let kept = try Self.positionsWithoutRepeats(
        in: list, keys: stored.records?.keys, origin: slice.origin, with: &decoder)
      rows = Entities(kept.map { list[$0] })
      json = JSONParts.array(kept.map { elements[$0] })
    }
    let isAsStored = slice.origin == .storage && !decoder.hasRepaired && rows.count == list.count
    self = RowsCoder(whole: ValueCoder(decodedFrom: json, isOutdated: !isAsStored || decoder.keepsRows))
    return rows
  }

  /// Two rows with one id are damage, unless they are known to be two versions of one row. Then the later counts.
  private static func positionsWithoutRepeats(
    in list: [Row], keys: JSONList?, origin: LoadedSlice.Origin, with decoder: inout SliceDecoder
  )
    throws -> [Int]
  {
    let keys = decoder.damageCount > 0 ? nil : keys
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
      if origin == .joined || keys.map({ RowKeys.isBlindKey($0[position], of: row.id) }) == true
        || isRespelled(kept[place], position)
      {
        kept[place] = position
      } else {
        let problem = "the rows \(kept[place]) and \(position) have the same id, \(String(reflecting: row.id))"
        try decoder.setRowAside(because: PersistenceFailure(.damaged, problem))
      }
    }
    return kept
  }
}

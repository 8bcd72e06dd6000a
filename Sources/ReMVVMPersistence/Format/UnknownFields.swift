import Foundation

/// Carries the fields that this build's types do not know, such as a later version's, over to the value that replaces
/// theirs.
///
/// Three versions of a value take part: `stored` is what the storage has, `known` is that decoded and encoded again, and
/// `new` is what the app has made of it. A field is unknown if it is in the first, and not in the second.
struct UnknownFields {
  /// Whether `stored` can stay where the app has changed nothing. It cannot if it lacks fields that got a default.
  var isStoredComplete: Bool = true
  /// For a list of rows: the position that each new row had before, if it was there.
  var origins: [Int?]?

  /// Returns `new` with the unknown fields of `stored`.
  func carry<Value: Codable>(from stored: Data, known: Data, to new: Data, of type: Value.Type) throws -> Data {
    let merged = try merge(stored, known, new, origins: origins)
    guard merged != new, let read = try? JSON.decode(type, from: merged) else { return new }
    // A type may read a field that it never writes, such as an old name. Keeping that could undo an edit.
    return try JSON.encode(read).isReordering(of: JSON.encode(JSON.decode(type, from: new))) ? merged : new
  }

  private func merge(_ stored: Data, _ known: Data, _ new: Data, origins: [Int?]? = nil) throws -> Data {
    if stored == known { return new }
    if known == new, isStoredComplete { return stored }
    if let stored = JSONParts.members(of: stored), var members = JSONParts.members(of: new),
      let known = known == new ? members : JSONParts.members(of: known)
    {
      if stored.allSatisfy({ known[$0] == $1 }) { return new }
      for (key, value) in stored {
        guard let known = known[key] else {
          members[key] = members[key] ?? value
          continue
        }
        members[key] = try members[key].map { try merge(value, known, $0) }
      }
      return try JSONParts.object(members)
    }
    guard let stored = JSONParts.elements(of: stored), let known = JSONParts.elements(of: known),
      let elements = JSONParts.elements(of: new)
    else { return new }
    // A set is encoded in no fixed order, so even `stored` and `known` have to be paired.
    let sources = origins == nil ? Self.pair(known, with: stored) : known.indices.map { $0 < stored.count ? $0 : nil }
    return JSONParts.array(
      try zip(elements, origins ?? Self.pair(elements, with: known)).map { element, origin in
        guard let origin, let source = sources[origin] else { return element }
        return try merge(stored[source], known[origin], element)
      })
  }

  /// For each of `new`, the position of the element of `old` that it most likely is.
  private static func pair(_ new: [Data], with old: [Data]) -> [Int?] {
    var pairs = [Int?](repeating: nil, count: new.count)
    var unpaired = Array(old.indices)
    func pair(by key: (Data) -> [UInt8]?) {
      var candidates = Dictionary(grouping: unpaired.reversed()) { key(old[$0]) }
      for index in new.indices where pairs[index] == nil {
        if let key = key(new[index]) { pairs[index] = candidates[key]?.popLast() }
      }
      unpaired = candidates.values.joined().sorted()
    }
    func fields(_ json: Data) -> [String: Data] { JSONParts.members(of: json) ?? [:] }

    pair { Array($0) }
    pair { fields($0)["id"].map(Array.init) }
    let rest = new.indices.filter { pairs[$0] == nil && fields(new[$0])["id"] == nil }
    guard !rest.isEmpty, !unpaired.isEmpty else { return pairs }

    // Rows with no id are known by all the fields that both sides have, then by most, and last by their order.
    let names = Set(rest.flatMap { fields(new[$0]).keys }).intersection(unpaired.flatMap { fields(old[$0]).keys })
    pair { json in
      let shared = fields(json).filter { names.contains($0.key) }
      return shared.isEmpty ? nil : (try? JSONParts.object(shared)).map(Array.init)
    }
    let edited = rest.filter { pairs[$0] == nil }
    let isInOrder = edited.count == unpaired.count
    var candidates = edited.count * unpaired.count <= 1_000_000 ? unpaired.map { ($0, fields(old[$0])) } : []
    for index in edited {
      let own = fields(new[index])
      let scores = candidates.map { $0.1.count { own[$0.key] == $0.value } }
      guard let best = scores.max(), best > 0, let position = scores.firstIndex(of: best) else { continue }
      pairs[index] = candidates.remove(at: position).0
    }
    guard isInOrder else { return pairs }
    let taken = Set(pairs)
    let left = unpaired.filter { !taken.contains($0) }
    for (index, origin) in zip(edited.filter { pairs[$0] == nil }, left) { pairs[index] = origin }
    return pairs
  }
}

extension Data {
  /// Whether both have the same bytes in some order, as two encodings of one set have.
  func isReordering(of other: Data) -> Bool {
    guard count == other.count, self != other else { return count == other.count }
    var balance = [Int](repeating: 0, count: 256)
    for byte in self { balance[Int(byte)] += 1 }
    for byte in other { balance[Int(byte)] -= 1 }
    return balance.allSatisfy { $0 == 0 }
  }
}

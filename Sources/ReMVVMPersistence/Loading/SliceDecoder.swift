import Foundation

/// Decodes one slice. It fills in defaults and, if the policy allows, leaves out the rows that do not fit.
struct SliceDecoder {
  /// Each row that is left out of a list inside a slice costs a pass over the whole slice.
  private static let innerRowLimit: Int = 100

  let defaults: Defaults
  /// Whether the storage keeps a list as a record for each row.
  let keepsRows: Bool
  let skipsBadRows: Bool
  /// The revision of the value that is being replaced.
  let knownRevision: Int64?
  /// Whether the value's type may be used on other threads.
  var isSendable: Bool = false

  private(set) var firstDamage: (any Error)?
  private(set) var damageCount: Int = 0
  private var missingField: DecodingError?
  /// A stored field that nothing reads, where another has had to be filled in.
  private var unreadField: String?

  init(defaults: Defaults, keepsRows: Bool, skipsBadRows: Bool, knownRevision: Int64?) {
    self.knownRevision = knownRevision
    self.defaults = defaults
    self.keepsRows = keepsRows
    self.skipsBadRows = skipsBadRows
  }

  /// Whether the value is not just what the storage has.
  var hasRepaired: Bool { missingField != nil || damageCount > 0 }

  /// - Returns: The value, and the JSON that it comes from.
  mutating func decode<Value: Codable>(_ type: Value.Type, from slice: StoredSlice) throws -> (Value, json: Data) {
    var json = slice.json
    var passes = 0
    while true {
      do {
        let (value, missing) = try defaults.decode(type, from: json)
        if let missing { try noteDefault(for: missing, decoding: type, from: json) }
        return (value, json)
      } catch let error as DecodingError where skipsBadRows && passes < Self.innerRowLimit {
        passes += 1
        guard let shorter = try removingRows(failing: error, as: type, from: passes == 1 ? slice : .init(json: json))
        else { throw error }
        json = shorter
      }
    }
  }

  mutating func noteDefault<Value: Codable>(for missing: DecodingError, decoding type: Value.Type, from json: Data)
    throws
  {
    missingField = missing
    // The first rows of a long list stand for all.
    let sample = JSONParts.elements(of: json).map { JSONParts.array($0.prefix(100)) } ?? json
    guard let known = try? JSON.encode(defaults.decode(type, from: sample).value) else { return }
    unreadField = try Self.fields(in: sample).subtracting(Self.fields(in: known)).min()
  }

  /// Notes that a row is left out, or throws if none may be.
  mutating func setRowAside(because error: any Error) throws {
    guard skipsBadRows else { throw error }
    firstDamage = firstDamage ?? error
    damageCount += 1
  }

  /// A rename looks just like one field that was added and another that was removed, so the app is told.
  func notice(about name: String) -> PersistenceFailure? {
    guard let missingField, let unreadField else { return nil }
    return PersistenceFailure(
      .migration,
      "in \"\(name)\", \(missingField.explanation()) and gets its default, while the saved \(unreadField) is kept but "
        + "not read. If it was renamed, add a migration")
  }

  /// `nil` if the error is not in a row.
  private mutating func removingRows<Value: Decodable>(
    failing error: DecodingError, as type: Value.Type, from slice: StoredSlice
  ) throws -> Data? {
    guard let rows = slice.elements else {
      try setRowAside(because: error)
      return try Self.removingRow(at: error.path[...], from: slice.json)
    }
    let kept = rows.filter { (try? defaults.decode(type, from: JSONParts.array([$0]))) != nil }
    for _ in kept.count..<rows.count { try setRowAside(because: error) }
    return kept.count < rows.count ? JSONParts.array(kept) : nil
  }

  /// Removes the element of the first array that `path` leads through.
  private static func removingRow(at path: ArraySlice<any CodingKey>, from json: Data) throws -> Data? {
    guard let key = path.first else { return nil }
    if var rows = JSONParts.elements(of: json), let index = key.intValue, rows.indices.contains(index) {
      rows.remove(at: index)
      return JSONParts.array(rows)
    }
    guard var members = JSONParts.members(of: json), let member = members[key.stringValue],
      let shorter = try removingRow(at: path.dropFirst(), from: member)
    else { return nil }
    members[key.stringValue] = shorter
    return try JSONParts.object(members)
  }

  /// The path of every field that is not null. The elements of an array count as one, since a set has no order.
  private static func fields(in json: Data) throws -> Set<String> {
    var fields: Set<String> = []
    var unvisited = [(path: "", value: try JSONSerialization.jsonObject(with: json, options: .fragmentsAllowed))]
    while let (path, value) = unvisited.popLast() {
      if let object = value as? [String: Any] {
        for (key, value) in object where !(value is NSNull) {
          let field = path.isEmpty ? key : "\(path).\(key)"
          fields.insert(field)
          unvisited.append((field, value))
        }
      } else if let array = value as? [Any] {
        unvisited += array.map { (path, $0) }
      }
    }
    return fields
  }
}

extension DecodingError {
  fileprivate var path: [any CodingKey] {
    switch self {
    case .keyNotFound(_, let context), .typeMismatch(_, let context), .valueNotFound(_, let context),
      .dataCorrupted(let context):
      context.codingPath
    @unknown default: []
    }
  }
}

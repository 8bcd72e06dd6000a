import Foundation

/// The key of the record that each row has in a database.
///
/// A key is the JSON of the row's id only where that is sure to be the same each time. It is not for a set, or for
/// whatever an app's own type does, so other keys are random and are remembered.
struct RowKeys<ID: Hashable> {
  /// Whether every row's key is in `remembered`.
  private var areArbitrary: Bool = !(ID.self is any StableID.Type)
  private var remembered: [ID: Data] = [:]

  init() {}

  /// An update may have changed what a row's id is, and the records then keep their old keys.
  init(_ keys: JSONList, of ids: [ID]) throws {
    areArbitrary = try areArbitrary || (ids as? any Encodable).map { try JSON.encode($0) } != keys.json
    if areArbitrary { remembered = Dictionary(zip(ids, keys)) { $1 } }
  }

  func key(of id: ID) throws -> Data {
    try remembered[id] ?? (id as? any StableID).map { try JSON.encode($0) } ?? Data()
  }

  mutating func add(_ id: ID) throws -> Data {
    // Twelve digits are few enough for `Data` to keep them inline.
    if areArbitrary { remembered[id] = Data("\"\(String(UInt64.random(in: 0..<1 << 62), radix: 36))\"".utf8) }
    return try key(of: id)
  }

  mutating func remove(_ id: ID) throws -> Data {
    defer { if remembered[id] != nil { remembered[id] = nil } }
    return try key(of: id)
  }

  /// Ids can be equal and yet be encoded differently, as the two spellings of "é" are.
  mutating func update(_ old: ID, to new: ID) throws -> Data {
    let key = try key(of: old)
    if try key != self.key(of: new) { remembered[new] = key }
    return key
  }
}

private protocol StableID: Encodable {}

extension Int: StableID {}
extension Int32: StableID {}
extension Int64: StableID {}
extension UInt: StableID {}
extension UInt32: StableID {}
extension UInt64: StableID {}
extension String: StableID {}
extension UUID: StableID {}

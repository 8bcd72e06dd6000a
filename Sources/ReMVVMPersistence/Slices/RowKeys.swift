import Foundation

/// The key of the record that each row has in a database.
///
/// A key is the JSON of the row's id only where that is sure to be the same each time. It is not for a set, or for
/// whatever an app's own type does, so other keys are random and are remembered.
struct RowKeys<ID: Hashable> {
  /// Whether a new row needs a random key, since its id's JSON is not stable or may be another row's key.
  private var areArbitrary: Bool = !(ID.self is any StableID.Type)
  private var remembered: [ID: Data] = [:]

  /// The key for a row of a list that has not been loaded. Unless the id is stable, it says that the row may be there
  /// already.
  static func blindKey(of id: ID) -> Data { Data(((id as? any StableID)?.json ?? "[\(randomKey)]").utf8) }

  /// Whether a record with this key is a later version of one that has the same id.
  static func isBlindKey(_ key: Data, of id: ID) -> Bool {
    id is any StableID ? key == blindKey(of: id) : key.count < 20 && key.starts(with: #"[""#.utf8)
  }

  /// The keys that do not follow from their ids. An update may have changed what a row's id is, and records keep their keys.
  static func irregular(_ keys: JSONList, of ids: [ID]) -> [(id: ID, key: Data)] {
    if let stable = ids as? any StableIDs, stable.json == keys.json { return [] }
    return Array(zip(ids, keys))
  }

  // Twelve digits are few enough for `Data` to keep them inline.
  private static var randomKey: String { "\"\(String(UInt64.random(in: 0..<1 << 62), radix: 36))\"" }

  mutating func remember(_ keys: [(id: ID, key: Data)]) {
    for (id, key) in keys { remembered[id] = key }
    if !keys.isEmpty { areArbitrary = true }
  }

  func key(of id: ID) -> Data { remembered[id] ?? Data(((id as? any StableID)?.json ?? "").utf8) }

  mutating func add(_ id: ID) -> Data {
    if areArbitrary { remembered[id] = Data(Self.randomKey.utf8) }
    return key(of: id)
  }

  @discardableResult mutating func remove(_ id: ID) -> Data {
    defer { if remembered[id] != nil { remembered[id] = nil } }
    return key(of: id)
  }

  /// Ids can be equal and yet be encoded differently, as the two spellings of "é" are.
  mutating func update(_ old: ID, to new: ID) -> Data {
    let key = key(of: old)
    if key != self.key(of: new) { remembered[new] = key }
    return key
  }
}

private protocol StableID {
  /// What `JSONEncoder` gives, at a fraction of its cost.
  var json: String { get }
  /// A requirement, so that it is compiled for each type.
  static func json(of ids: [Self]) -> Data
}

extension StableID {
  static func json(of ids: [Self]) -> Data {
    var list = JSONList.Builder()
    for id in ids {
      var json = id.json
      // Safe: the bytes are copied at once.
      json.withUTF8 { list.append(UnsafeRawBufferPointer($0)) }
    }
    return list.finish().json
  }
}

private protocol StableIDs {
  var json: Data { get }
}

extension Array: StableIDs where Element: StableID {
  fileprivate var json: Data { Element.json(of: self) }
}

extension StableID where Self: BinaryInteger {
  var json: String { description }
}

extension Int: StableID {}
extension Int32: StableID {}
extension Int64: StableID {}
extension UInt: StableID {}
extension UInt32: StableID {}
extension UInt64: StableID {}

extension UUID: StableID {
  fileprivate var json: String { "\"\(uuidString)\"" }
}

extension String: StableID {
  fileprivate var json: String {
    let isPlain = utf8.allSatisfy { $0 >= 0x20 && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") }
    return isPlain ? "\"\(self)\"" : String(decoding: (try? JSON.encode(self)) ?? Data(), as: UTF8.self)
  }
}

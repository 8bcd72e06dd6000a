import Foundation

/// Wraps a JSON decoder, and answers a request for a field that the JSON lacks with a default.
///
/// Each value is first left to the wrapped decoder. That keeps its handling of dates, URLs and decimals, and its speed,
/// for all but the values that have a field missing somewhere inside.
struct DefaultsDecoder: Decoder {
  /// Each level takes several times the stack that plain decoding does, and a recursive type is as deep as the file says.
  private static let depthLimit: Int = 64

  let base: any Decoder
  /// The places to look for a default, the best first.
  var sources: [DefaultSource]
  let pass: DefaultsPass
  /// How many values it lies in.
  var depth: Int = 0

  var codingPath: [any CodingKey] { base.codingPath }
  var userInfo: [CodingUserInfoKey: Any] { base.userInfo }

  func container<Key>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(Keyed(base: try base.container(keyedBy: type), parent: self))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    Unkeyed(base: try base.unkeyedContainer(), pass: pass, depth: depth)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }
}

extension DefaultsDecoder: SingleValueDecodingContainer {
  func decodeNil() -> Bool { (try? base.singleValueContainer().decodeNil()) == true }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    guard depth <= Self.depthLimit else { return try base.singleValueContainer().decode(type) }
    if !pass.isIncomplete(type) {
      do { return try base.singleValueContainer().decode(type) } catch DecodingError.keyNotFound(let key, let context) {
        pass.note(.keyNotFound(key, context), in: type)
      }
    }
    var inner = self
    if let example = try pass.example(of: type) { inner.sources.append(example) }
    return try Value(from: inner)
  }

  /// A class, since it is copied for each field.
  private final class Keyed<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let base: KeyedDecodingContainer<Key>
    let parent: DefaultsDecoder

    init(base: KeyedDecodingContainer<Key>, parent: DefaultsDecoder) {
      self.base = base
      self.parent = parent
    }

    var codingPath: [any CodingKey] { base.codingPath }
    var allKeys: [Key] { base.allKeys }

    func contains(_ key: Key) -> Bool { base.contains(key) }
    func decodeNil(forKey key: Key) throws -> Bool { try base.decodeNil(forKey: key) }

    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
      guard base.contains(key) else { return try defaultValue(for: key) }
      if !parent.pass.isIncomplete(type), let value = try? base.decode(type, forKey: key) { return value }
      return try child(key).decode(type)
    }

    // Foundation has quicker ways for these.
    func decode(_ type: String.Type, forKey key: Key) throws -> String {
      try base.decodeIfPresent(type, forKey: key) ?? nullOrDefault(for: key)
    }

    func decode(_ type: Int.Type, forKey key: Key) throws -> Int {
      try base.decodeIfPresent(type, forKey: key) ?? nullOrDefault(for: key)
    }

    func decode(_ type: Double.Type, forKey key: Key) throws -> Double {
      try base.decodeIfPresent(type, forKey: key) ?? nullOrDefault(for: key)
    }

    func decode(_ type: Bool.Type, forKey key: Key) throws -> Bool {
      try base.decodeIfPresent(type, forKey: key) ?? nullOrDefault(for: key)
    }

    private func nullOrDefault<Value: Decodable>(for key: Key) throws -> Value {
      try base.contains(key) ? base.decode(Value.self, forKey: key) : defaultValue(for: key)
    }

    private func defaultValue<Value: Decodable>(for key: Key) throws -> Value {
      for source in parent.sources { if let value = source.value(Value.self, for: key) { return value } }
      throw DecodingError.keyNotFound(key, .init(codingPath: codingPath, debugDescription: "It has no default."))
    }

    func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) throws -> KeyedDecodingContainer<Nested> {
      try child(key).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
      try child(key).unkeyedContainer()
    }

    func superDecoder(forKey key: Key) throws -> any Decoder { try child(key) }
    func superDecoder() throws -> any Decoder { wrap(try base.superDecoder(), at: "super" as JSON.Key) }

    private func child(_ key: Key) throws -> DefaultsDecoder { wrap(try base.superDecoder(forKey: key), at: key) }

    private func wrap(_ decoder: any Decoder, at key: any CodingKey) -> DefaultsDecoder {
      DefaultsDecoder(
        base: decoder, sources: parent.sources.map { $0[key] }, pass: parent.pass, depth: parent.depth + 1)
    }
  }

  /// An element has no counterpart in the initial value: what the first folder has need not suit the others.
  private struct Unkeyed: UnkeyedDecodingContainer {
    var base: any UnkeyedDecodingContainer
    let pass: DefaultsPass
    let depth: Int

    var codingPath: [any CodingKey] { base.codingPath }
    var count: Int? { base.count }
    var isAtEnd: Bool { base.isAtEnd }
    var currentIndex: Int { base.currentIndex }

    mutating func decodeNil() throws -> Bool { try base.decodeNil() }
    mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value { try next { try $0.decode(type) } }

    mutating func nestedContainer<Nested>(keyedBy type: Nested.Type) throws -> KeyedDecodingContainer<Nested> {
      try next { try $0.container(keyedBy: type) }
    }

    mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
      try next { try $0.unkeyedContainer() }
    }

    mutating func superDecoder() throws -> any Decoder { try next { $0 } }

    /// As with any container, an element that fails to decode is not passed.
    private mutating func next<Result>(_ read: (DefaultsDecoder) throws -> Result) throws -> Result {
      var advanced = base
      let result = try read(DefaultsDecoder(base: advanced.superDecoder(), sources: [], pass: pass, depth: depth + 1))
      base = advanced
      return result
    }
  }
}

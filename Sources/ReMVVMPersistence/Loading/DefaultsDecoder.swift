import Foundation

/// Wraps a JSON decoder, and answers a request for a field that the JSON lacks with a default.
///
/// Each value is first left to the wrapped decoder. That keeps its handling of dates, URLs and decimals, and its speed,
/// for all but the values that have a field missing somewhere inside.
struct DefaultsDecoder: Decoder {
  /// Where the defaults of one value are: at `path` in `json`.
  struct Source {
    let json: Data
    var path: [JSON.Key] = []

    fileprivate subscript(key: any CodingKey) -> Source {
      Source(json: json, path: path + [JSON.Key(stringValue: key.stringValue)])
    }

    fileprivate func value<Value: Decodable>(_ type: Value.Type) -> Value? {
      try? JSON.read(json) { top in
        try path.reduce(top) { try $0.container(keyedBy: JSON.Key.self).superDecoder(forKey: $1) }
          .singleValueContainer().decode(type)
      }
    }
  }

  /// Each level takes several times the stack that plain decoding does, and a recursive type is as deep as the file says.
  private static let depthLimit: Int = 64

  let base: any Decoder
  /// The places to look for a default, the best first.
  let sources: [Source]
  /// By the type that they are examples of.
  let examples: [ObjectIdentifier: ExampleSupply]

  var codingPath: [any CodingKey] { base.codingPath }
  var userInfo: [CodingUserInfoKey: Any] { base.userInfo }

  func container<Key>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(Keyed(base: try base.container(keyedBy: type), parent: self))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    Unkeyed(base: try base.unkeyedContainer(), examples: examples)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }
}

extension DefaultsDecoder: SingleValueDecodingContainer {
  func decodeNil() -> Bool { (try? base.singleValueContainer().decodeNil()) == true }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    do {
      return try base.singleValueContainer().decode(type)
    } catch DecodingError.keyNotFound where codingPath.count <= Self.depthLimit {
      let example = try examples[ObjectIdentifier(type)].map { [Source(json: try $0.next())] } ?? []
      return try Value(from: DefaultsDecoder(base: base, sources: sources + example, examples: examples))
    }
  }

  private struct Keyed<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let base: KeyedDecodingContainer<Key>
    let parent: DefaultsDecoder

    var codingPath: [any CodingKey] { base.codingPath }
    var allKeys: [Key] { base.allKeys }

    func contains(_ key: Key) -> Bool { base.contains(key) }
    func decodeNil(forKey key: Key) throws -> Bool { try base.decodeNil(forKey: key) }

    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
      guard !base.contains(key) else { return try child(key).decode(type) }
      for source in parent.sources { if let value = source[key].value(type) { return value } }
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
      DefaultsDecoder(base: decoder, sources: parent.sources.map { $0[key] }, examples: parent.examples)
    }
  }

  /// An element has no counterpart in the initial value: what the first folder has need not suit the others.
  private struct Unkeyed: UnkeyedDecodingContainer {
    var base: any UnkeyedDecodingContainer
    let examples: [ObjectIdentifier: ExampleSupply]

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
      let result = try read(DefaultsDecoder(base: advanced.superDecoder(), sources: [], examples: examples))
      base = advanced
      return result
    }
  }
}

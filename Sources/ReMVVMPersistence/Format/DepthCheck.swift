import Foundation

/// An encoder that writes nothing, and throws where a value is nested too deeply for JSON.
///
/// `JSONEncoder` has that limit too, but checks it only after it has recursed to the bottom, and may overflow the stack
/// first.
struct DepthCheck: Encoder {
  struct TooDeep: LocalizedError {
    var errorDescription: String? { "it is nested more than \(DepthCheck.limit) levels deep" }
  }

  /// Foundation's, for arrays and objects.
  static let limit: Int = 512

  private var levels: Int = 0
  /// Wrappers, such as optionals, add no level to the JSON but take stack.
  private var wrappers: Int = 0

  static func check(_ value: some Encodable) throws {
    try DepthCheck().visit(value)
  }

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  func container<Key>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> { KeyedEncodingContainer(Keyed(deeper)) }
  func unkeyedContainer() -> any UnkeyedEncodingContainer { Unkeyed(deeper) }
  func singleValueContainer() -> any SingleValueEncodingContainer { DepthCheck(levels: levels, wrappers: wrappers + 1) }

  private var deeper: DepthCheck { DepthCheck(levels: levels + 1, wrappers: wrappers) }

  private func visit<Value: Encodable>(_ value: Value) throws {
    guard levels <= Self.limit, wrappers <= Self.limit else { throw TooDeep() }
    // `Data` would give its bytes one by one, and the others are the commonest.
    guard Value.self != Data.self, Value.self != String.self, Value.self != Int.self else { return }
    try value.encode(to: self)
  }

  private struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let check: DepthCheck
    var codingPath: [any CodingKey] { [] }

    init(_ check: DepthCheck) { self.check = check }

    func encodeNil(forKey key: Key) {}
    func encode(_ value: some Encodable, forKey key: Key) throws { try check.visit(value) }
    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer { check.unkeyedContainer() }
    func superEncoder() -> any Encoder { check }
    func superEncoder(forKey key: Key) -> any Encoder { check }

    func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedEncodingContainer<Nested> {
      check.container(keyedBy: type)
    }
  }

  private struct Unkeyed: UnkeyedEncodingContainer {
    let check: DepthCheck
    var codingPath: [any CodingKey] { [] }
    var count: Int { 0 }

    init(_ check: DepthCheck) { self.check = check }

    func encodeNil() {}
    func encode(_ value: some Encodable) throws { try check.visit(value) }
    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { check.unkeyedContainer() }
    func superEncoder() -> any Encoder { check }

    func nestedContainer<Nested>(keyedBy type: Nested.Type) -> KeyedEncodingContainer<Nested> {
      check.container(keyedBy: type)
    }
  }
}

// A number encodes itself by calling the method for its own type, so those end the descent.
extension DepthCheck: SingleValueEncodingContainer {
  func encode(_ value: some Encodable) throws { try visit(value) }
  func encodeNil() {}
  func encode(_ value: Bool) {}
  func encode(_ value: String) {}
  func encode(_ value: Double) {}
  func encode(_ value: Float) {}
  func encode(_ value: Int) {}
  func encode(_ value: Int8) {}
  func encode(_ value: Int16) {}
  func encode(_ value: Int32) {}
  func encode(_ value: Int64) {}
  func encode(_ value: UInt) {}
  func encode(_ value: UInt8) {}
  func encode(_ value: UInt16) {}
  func encode(_ value: UInt32) {}
  func encode(_ value: UInt64) {}
  @available(iOS 18, macOS 15, tvOS 18, watchOS 11, visionOS 2, *) func encode(_ value: Int128) {}
  @available(iOS 18, macOS 15, tvOS 18, watchOS 11, visionOS 2, *) func encode(_ value: UInt128) {}
}

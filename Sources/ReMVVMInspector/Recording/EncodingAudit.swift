/// Finds out whether encoding a value could write a secret, by encoding it without any output.
///
/// A snapshot that has nothing redacted is not proof, because `encode(to:)` can write what reflection does not see.
/// So a value is also unsafe if:
///
/// - it encodes a key or a type that is named for redaction, or
/// - reflection sees only part of it, and it encodes something that its snapshot does not show. That could be a named
///   property under another coding key.
final class EncodingAudit {
  private let redaction: Redaction
  /// A flag and not an error, since `encode(to:)` could catch that and carry on.
  private var isUnsafe: Bool = false

  private init(_ redaction: Redaction) {
    self.redaction = redaction
  }

  /// Throws what encoding `value` throws.
  static func mayRevealSecret(_ value: any Encodable, redaction: Redaction) throws -> Bool {
    let audit = EncodingAudit(redaction)
    try audit.reflectAndEncode(value, shownByOwner: nil, at: [])
    return audit.isUnsafe
  }

  fileprivate func check(_ key: some CodingKey) {
    if redaction.covers(name: key.stringValue) { isUnsafe = true }
  }

  /// `shown` is what the snapshot of the value's owner shows, or `nil` if reflection sees all of the owner.
  fileprivate func check(_ value: any Encodable, shownByOwner shown: Set<Snapshot>?, at path: [any CodingKey]) throws {
    if redaction.covers(type: type(of: value)) { isUnsafe = true }
    guard !isUnsafe else { return }
    if shown == nil {
      try encode(value, shown: nil, at: path)
    } else {
      try reflectAndEncode(value, shownByOwner: shown, at: path)
    }
  }

  private func reflectAndEncode(_ value: any Encodable, shownByOwner: Set<Snapshot>?, at path: [any CodingKey]) throws {
    var reflector = Reflector(redaction: redaction)
    let snapshot = reflector.snapshot(of: value)
    let isShown = shownByOwner.map { $0.contains(snapshot) || $0.contains(Snapshot(leaf: snapshot.dictionaryKey)) }
    if reflector.hasOmittedValues || isShown == false {
      isUnsafe = true
    } else {
      try encode(value, shown: reflector.mayHaveMissedProperties ? Set(snapshot.everyPart) : nil, at: path)
    }
  }

  private func encode(_ value: any Encodable, shown: Set<Snapshot>?, at path: [any CodingKey]) throws {
    // A number or a string encodes itself by handing itself to a container, which would never end.
    let isSingleValue = shown == nil && (literal(for: value) != nil || type(of: value) is any Numeric.Type)
    if !isSingleValue { try value.encode(to: AuditEncoder(audit: self, shown: shown, codingPath: path)) }
  }
}

extension Snapshot {
  /// This snapshot, all that it contains, and their keys as leaves.
  fileprivate var everyPart: [Snapshot] { [self] + keys.map { Snapshot(leaf: $0) } + children.flatMap(\.everyPart) }
}

/// Hands all that one value encodes to the audit. It is its own unkeyed and single-value container.
private struct AuditEncoder: Encoder, UnkeyedEncodingContainer, SingleValueEncodingContainer {
  let audit: EncodingAudit
  let shown: Set<Snapshot>?
  let codingPath: [any CodingKey]
  private(set) var count: Int = 0

  var userInfo: [CodingUserInfoKey: Any] { [:] }

  func container<Key>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> { .init(KeyedAuditContainer(base: self)) }
  func unkeyedContainer() -> any UnkeyedEncodingContainer { self }
  func singleValueContainer() -> any SingleValueEncodingContainer { self }

  func nestedContainer<Key>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> { container(keyedBy: type) }
  func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { self }
  func superEncoder() -> any Encoder { self }

  mutating func encodeNil() { count += 1 }

  mutating func encode(_ value: some Encodable) throws {
    count += 1
    try audit.check(value, shownByOwner: shown, at: codingPath)
  }
}

private struct KeyedAuditContainer<Key: CodingKey>: KeyedEncodingContainerProtocol {
  let base: AuditEncoder

  var codingPath: [any CodingKey] { base.codingPath }

  func encodeNil(forKey key: Key) { base.audit.check(key) }

  func encode(_ value: some Encodable, forKey key: Key) throws {
    var encoder = encoder(for: key)
    try encoder.encode(value)
  }

  func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedEncodingContainer<Nested> {
    encoder(for: key).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer { encoder(for: key) }
  func superEncoder() -> any Encoder { base }
  func superEncoder(forKey key: Key) -> any Encoder { encoder(for: key) }

  private func encoder(for key: Key) -> AuditEncoder {
    base.audit.check(key)
    return AuditEncoder(audit: base.audit, shown: base.shown, codingPath: codingPath + [key])
  }
}

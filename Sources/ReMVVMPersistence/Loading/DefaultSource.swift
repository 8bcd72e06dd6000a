import Foundation

/// Where the defaults of one value are: at `path` in `whole`.
struct DefaultSource {
  let whole: any Encodable
  var path: [String] = []

  subscript(key: any CodingKey) -> DefaultSource { DefaultSource(whole: whole, path: path + [key.stringValue]) }

  func value<Value: Decodable>(_ type: Value.Type, for key: any CodingKey) -> Value? {
    // Usually the field is encoded as it is decoded, and then JSON would only cost time.
    var parent: (any Encodable)? = whole
    for name in path { parent = FieldPicker.field(name, of: parent) }
    if let field = FieldPicker.field(key.stringValue, of: parent), Swift.type(of: field) == type {
      return field as? Value
    }
    return try? JSON.read(JSON.encode(whole)) { top in
      try self[key].path.reduce(top) {
        try $0.container(keyedBy: JSON.Key.self).superDecoder(forKey: .init(stringValue: $1))
      }
      .singleValueContainer().decode(type)
    }
  }
}

/// An encoder that only keeps what it is given for one key. `DepthCheck` is where everything else goes to be ignored.
private final class FieldPicker: Encoder {
  private struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let picker: FieldPicker
    var codingPath: [any CodingKey] { [] }

    func encode(_ value: some Encodable, forKey key: Key) { if key.stringValue == picker.name { picker.found = value } }
    func encodeNil(forKey key: Key) {}
    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer { DepthCheck().unkeyedContainer() }
    func superEncoder() -> any Encoder { DepthCheck() }
    func superEncoder(forKey key: Key) -> any Encoder { DepthCheck() }

    func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedEncodingContainer<Nested> {
      DepthCheck().container(keyedBy: type)
    }
  }

  private let name: String
  private var found: (any Encodable)?

  private init(name: String) {
    self.name = name
  }

  static func field(_ name: String, of value: (any Encodable)?) -> (any Encodable)? {
    let picker = FieldPicker(name: name)
    try? value?.encode(to: picker)
    return picker.found
  }

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  func container<Key>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    KeyedEncodingContainer(Keyed(picker: self))
  }
  func unkeyedContainer() -> any UnkeyedEncodingContainer { DepthCheck().unkeyedContainer() }
  func singleValueContainer() -> any SingleValueEncodingContainer { DepthCheck() }
}

import Foundation

/// The values for fields that were added to a slice's types after it was saved.
///
/// Swift does not let a decoder see the default in a property's declaration. So defaults are read from whole values: the
/// slice's initial value, and the examples that the app gives for types that it lacks, such as a list's rows.
struct Defaults {
  let initial: any Encodable
  let examples: [any Encodable]

  /// Decodes `json`, with defaults for the fields that it lacks, unless the result would drop something that it has.
  func decode<Value: Decodable>(_ type: Value.Type, from json: Data) throws -> (value: Value, usedDefaults: Bool) {
    do {
      return (try JSON.decode(type, from: json), false)
    } catch DecodingError.keyNotFound(let key, let context) {
      let missing = DecodingError.keyNotFound(key, context)
      let examples = Dictionary(try examples.map { (ObjectIdentifier(Swift.type(of: $0)), try JSON.encode($0)) }) { $1 }
      let source = Swift.type(of: initial) == type ? try? DefaultsDecoder.Source(json: JSON.encode(initial)) : nil
      let value = try JSON.read(json) {
        try DefaultsDecoder(base: $0, sources: source.map { [$0] } ?? [], examples: examples).decode(type)
      }
      guard let encodable = value as? any Encodable else { throw missing }
      if let dropped = try fields(in: json).subtracting(fields(in: JSON.encode(encodable))).min() {
        throw PersistenceFailure(.damaged, "\(missing.explanation()), and the saved \(dropped) would be dropped")
      }
      return (value, true)
    }
  }

  /// The path of every field that is not null. The elements of an array count as one, since a set has no order.
  private func fields(in json: Data) throws -> Set<String> {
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

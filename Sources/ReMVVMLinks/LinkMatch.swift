/// The parameters of a link that matches a pattern: those of its path, and then those of its query.
///
///     let id = try match.value("id", as: Int.self)
///     let order = try match.optionalValue("sort", parsedBy: Order.init(rawValue:)) ?? .newest
///
/// Escapes are decoded once, and `+` stays `+`. An empty query parameter is absent; of repeated ones the first counts.
public struct LinkMatch: Sendable {
  let values: [String: String]

  /// A parameter that the link must have, such as a `String`, an `Int` or a `Bool`.
  ///
  /// - Throws: ``LinkError`` if it is absent, or is not a `Value`.
  public func value<Value: LosslessStringConvertible>(_ name: String, as type: Value.Type) throws(LinkError) -> Value {
    try value(name, parsedBy: Value.init)
  }

  /// A parameter that the link must have, of any type that `parse` can make from text.
  ///
  /// - Throws: ``LinkError`` if it is absent, or `parse` returns `nil`.
  public func value<Value>(_ name: String, parsedBy parse: (String) -> Value?) throws(LinkError) -> Value {
    guard let value = try optionalValue(name, parsedBy: parse) else { throw .missingValue(name) }
    return value
  }

  /// A parameter that the link may leave out.
  ///
  /// - Throws: ``LinkError`` if it is there and is not a `Value`.
  public func optionalValue<Value: LosslessStringConvertible>(
    _ name: String, as type: Value.Type
  ) throws(LinkError) -> Value? {
    try optionalValue(name, parsedBy: Value.init)
  }

  /// A parameter that the link may leave out, of any type that `parse` can make from text.
  ///
  /// - Throws: ``LinkError`` if it is there and `parse` returns `nil`.
  public func optionalValue<Value>(_ name: String, parsedBy parse: (String) -> Value?) throws(LinkError) -> Value? {
    guard let text = values[name] else { return nil }
    guard let value = parse(text) else { throw .invalidValue(text, of: name, as: Value.self) }
    return value
  }
}

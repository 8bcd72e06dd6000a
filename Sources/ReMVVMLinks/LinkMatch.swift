import Foundation

/// The parameters of a link that matches a pattern: those of its path, and then those of its query.
///
///     let id = try match.value("id", as: Int.self)
///     let order = try match.optionalValue("sort", parsedBy: Order.init(rawValue:)) ?? .newest
///
/// The rest of a path, `/*`, has the name "*". Escapes are decoded once, and `+` stays `+`.
/// An empty query parameter is absent; of repeated ones the first counts.
public struct LinkMatch: Sendable {
  /// What the star of a host such as `*.example.com` stands for, in lower case.
  public let subdomain: String?

  let link: ParsedLink
  let pathValues: [String: String]
  /// The path parameters that were read as something other than text. That distinguishes patterns of one shape.
  let typedReads: Locked<Set<String>> = Locked([])
  var plusIsSpace: Bool = false

  /// The whole link, with any character that a URL cannot have escaped.
  public var url: URL { link.url }

  /// The text after `#`, or `nil` if there is none. Its escapes are decoded, and any other `%` stays.
  public var fragment: String? { link.fragment?.isEmpty == false ? link.fragment : nil }

  /// The same match, in whose query a `+` is a space, as web forms write it.
  public var withPlusAsSpace: LinkMatch {
    var match = self
    match.plusIsSpace = true
    return match
  }

  var typedReadCount: Int { typedReads.value.count }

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
    guard let value = try optionalValue(name, parsedBy: parse) else {
      throw LinkError(reason: .missingValue(name), description: "The link has no value for \"\(name.excerpt)\".")
    }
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
    if pathValues[name] != nil, Value.self != String.self { typedReads.update { _ = $0.insert(name) } }
    var text = pathValues[name]
    if text == nil { text = try link.queryValue(name, plusIsSpace: plusIsSpace) }
    guard let text else { return nil }
    guard let value = parse(text) else {
      let problem = "The link's \"\(name.excerpt)\" is \"\(text.excerpt)\", which is not a valid \(Value.self)."
      throw LinkError(reason: .invalidValue(name), description: problem)
    }
    return value
  }
}

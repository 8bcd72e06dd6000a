import Foundation
import ReMVVMSupport

/// Why a link could not be turned into a destination.
public struct LinkError: LocalizedError, Equatable, CustomStringConvertible {
  /// The kinds of failure, for an app that writes its own messages.
  public enum Reason: Equatable, Sendable {
    /// It is over 8 KB.
    case tooLong
    /// It is not a URL with a scheme, or has a broken escape.
    case malformed
    /// No pattern matches it.
    case unknown
    /// It lacks the parameter of this name.
    case missingValue(String)
    /// The parameter of this name cannot be parsed as its type.
    case invalidValue(String)
    /// Its pattern's closure threw an error that is not a ``LinkError``.
    case refused
  }

  /// The kind of failure.
  public let reason: Reason
  /// One line that says why. What it quotes from the link is truncated and has no control characters.
  public let description: String

  /// The same as ``description``.
  public var errorDescription: String? { description }
}

extension LinkError {
  /// The parameter that could not be read, if that is the reason.
  var parameter: String? {
    switch reason {
    case .missingValue(let name), .invalidValue(let name): name
    default: nil
    }
  }

  static func tooLong(bytes: Int) -> LinkError {
    LinkError(reason: .tooLong, description: "The link has \(bytes) bytes, and the limit is \(ParsedLink.byteLimit).")
  }

  static func malformed(_ link: String) -> LinkError {
    LinkError(
      reason: .malformed,
      description: "\"\(excerpt(link))\" is not a link: it needs the form scheme://host/path, with valid %-escapes.")
  }

  static func unknown(_ link: String) -> LinkError {
    LinkError(reason: .unknown, description: "The link \"\(excerpt(link))\" leads to nothing in this app.")
  }

  static func missingValue(_ name: String) -> LinkError {
    LinkError(reason: .missingValue(name), description: "The link has no value for \"\(excerpt(name))\".")
  }

  static func invalidValue(_ text: String, of name: String, as type: Any.Type) -> LinkError {
    LinkError(
      reason: .invalidValue(name),
      description: "The link's \"\(excerpt(name))\" is \"\(excerpt(text))\", which is not a valid \(type).")
  }

  static func refused(_ link: String, by error: any Error) -> LinkError {
    let cause = (error as? any LocalizedError)?.errorDescription ?? "\(error)"
    return LinkError(reason: .refused, description: "The link \"\(excerpt(link))\" was refused: \(excerpt(cause))")
  }

  /// Anyone can send a link, so its text is shortened and cleaned before it reaches a log, a terminal or an alert.
  private static func excerpt(_ text: String) -> String {
    text.excerpt(limit: 120)
  }
}

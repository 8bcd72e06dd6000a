import Foundation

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

  /// The parameter that could not be read, if that is the reason.
  var parameter: String? {
    switch reason {
    case .missingValue(let name), .invalidValue(let name): name
    default: nil
    }
  }

  static func malformed(_ link: String) -> LinkError {
    let remedy = "it needs the form scheme://host/path, with valid %-escapes"
    return LinkError(reason: .malformed, description: "\"\(link.excerpt)\" is not a link: \(remedy).")
  }
}

extension String {
  /// Anyone can send a link, so its text is shortened and cleaned before it reaches a log, a terminal or an alert.
  var excerpt: String {
    let hidden = CharacterSet.controlCharacters.union(.newlines)
    // Scalars are counted, because one character can hold any number of them.
    let start = unicodeScalars.prefix(120).map { hidden.contains($0) ? "\u{FFFD}" : String($0) }
    return start.joined() + (unicodeScalars.dropFirst(120).isEmpty ? "" : "…")
  }
}

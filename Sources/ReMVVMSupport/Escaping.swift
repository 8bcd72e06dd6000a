import Foundation

// Text from a file, a link or the state must not break a line of a log, or send commands to a terminal.

extension String {
  /// The text with control characters, line separators and text-direction marks written as Swift escapes.
  package var escapingControls: String { escaping { $0.isControl || $0.changesLayout } }

  /// The text as a Swift string literal on one line.
  package var quoted: String { "\"" + escaping { $0 == "\"" || $0 == "\\" || $0.isControl || $0.changesLayout } + "\"" }

  /// The text with each scalar that `needsEscape` picks written as a Swift escape.
  package func escaping(where needsEscape: (Unicode.Scalar) -> Bool) -> String {
    replacingScalars(where: needsEscape) { $0.escaped(asASCII: true) }
  }

  /// The first `limit` scalars, for showing to a user: invisible ones and line breaks become U+FFFD.
  package func excerpt(limit: Int) -> String {
    let hidden = CharacterSet.controlCharacters.union(.newlines)
    // Scalars are counted, because one character can hold any number of them.
    let start = String(unicodeScalars.prefix(limit)).replacingScalars(where: hidden.contains) { _ in "\u{FFFD}" }
    return start + (unicodeScalars.dropFirst(limit).isEmpty ? "" : "…")
  }

  private func replacingScalars(where matches: (Unicode.Scalar) -> Bool, with text: (Unicode.Scalar) -> String)
    -> String
  {
    guard unicodeScalars.contains(where: matches) else { return self }
    var result = ""
    for scalar in unicodeScalars {
      if matches(scalar) { result += text(scalar) } else { result.unicodeScalars.append(scalar) }
    }
    return result
  }
}

extension Unicode.Scalar {
  /// Whether this is a C0 or C1 control character.
  package var isControl: Bool { value < 0x20 || (value >= 0x7F && value <= 0x9F) }

  /// Whether this is the line or the paragraph separator, or a mark that changes the direction of text.
  fileprivate var changesLayout: Bool { (value >= 0x2028 && value <= 0x202E) || (value >= 0x2066 && value <= 0x2069) }
}

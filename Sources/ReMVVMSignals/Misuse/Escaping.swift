// Text from a file, a link or the state must not break a line of a log, or send commands to a terminal.

extension String {
  /// The text with control characters, line separators and text-direction marks written as Swift escapes.
  package var escapingControls: String { escaping { $0.isControl || $0.changesLayout } }

  /// The text as a Swift string literal on one line.
  package var quoted: String { "\"" + escaping { $0 == "\"" || $0 == "\\" || $0.isControl || $0.changesLayout } + "\"" }

  /// The text with each scalar that `needsEscape` picks written as a Swift escape.
  package func escaping(where needsEscape: (Unicode.Scalar) -> Bool) -> String {
    guard unicodeScalars.contains(where: needsEscape) else { return self }
    return unicodeScalars.map { needsEscape($0) ? $0.escaped(asASCII: true) : String($0) }.joined()
  }
}

extension Unicode.Scalar {
  /// Whether this is a C0 or C1 control character.
  package var isControl: Bool { value < 0x20 || (value >= 0x7F && value <= 0x9F) }

  /// Whether this is the line or the paragraph separator, or a mark that changes the direction of text.
  fileprivate var changesLayout: Bool { (value >= 0x2028 && value <= 0x202E) || (value >= 0x2066 && value <= 0x2069) }
}

import Foundation

/// The texts that have been seen under a redacted name, so that a copy under any other name can be hidden too.
///
/// It keeps at least the 2,000 that were seen last. Looking through a text takes time for its length, not for their number.
final class SecretValues {
  private typealias Bytes = ArraySlice<UInt8>

  /// Anything shorter would be found everywhere.
  private static let shortest: Int = 4
  /// Anything shorter counts only as a whole word.
  private static let distinctive: Int = 8
  /// The start of a longer text stands for all of it.
  private static let longest: Int = 64
  private static let generationSize: Int = 2_000

  /// Goes up with each text that was not known.
  private(set) var learnedCount: Int = 0
  /// By their first bytes.
  private var newer: [Bytes: Set<Bytes>] = [:]
  private var older: [Bytes: Set<Bytes>] = [:]
  private var newerCount: Int = 0

  /// - Parameter literal: The text of a leaf, with any quotation marks.
  func learn(_ literal: String) {
    let text = literal.hasPrefix("\"") ? literal.dropFirst().dropLast() : literal[...]
    // A header's value is a scheme and the secret itself.
    if text.hasPrefix("Bearer ") || text.hasPrefix("Basic ") { learn(bytesOf: text.drop { $0 != " " }.dropFirst()) }
    learn(bytesOf: text)
  }

  private func learn(bytesOf text: Substring) {
    let bytes = Bytes(text.utf8.prefix(Self.longest))
    let start = bytes.prefix(Self.shortest)
    guard bytes.count >= Self.shortest, newer[start, default: []].insert(bytes).inserted else { return }
    if older[start]?.contains(bytes) != true { learnedCount += 1 }
    newerCount += 1
    guard newerCount == Self.generationSize else { return }
    older = exchange(&newer, with: [:])
    newerCount = 0
  }

  /// Whether `text` contains one, as it is or encoded for a URL or a form.
  func occur(in text: String) -> Bool {
    guard learnedCount > 0 else { return false }
    if occur(in: Bytes(text.utf8)) { return true }
    guard text.utf8.contains(where: "%+".utf8.contains) else { return false }
    // A form writes a space as a plus sign.
    return [text, text.replacing("+", with: " ")].compactMap(\.removingPercentEncoding).contains {
      occur(in: Bytes($0.utf8))
    }
  }

  private func occur(in text: Bytes) -> Bool {
    func isInWord(_ index: Int) -> Bool {
      text.indices.contains(index) && CharacterSet.alphanumerics.contains(Unicode.Scalar(text[index]))
    }
    return text.indices.dropLast(Self.shortest - 1).contains { index in
      let start = text[index..<index + Self.shortest]
      return [newer[start], older[start]].contains { candidates in
        candidates?.contains {
          text[index...].starts(with: $0)
            && ($0.count >= Self.distinctive || !(isInWord(index - 1) || isInWord(index + $0.count)))
        } == true
      }
    }
  }
}

import Foundation

/// Gives texts that a user would call the same the same bytes. All white space becomes a plain space.
///
/// It goes by scalar, so that Foundation, which takes microseconds, is asked about each only once.
struct TextFolder {
  /// What Unicode does not count as an accent or a style, though people do.
  private static let lookalikes: [Unicode.Scalar: String] = [
    "ø": "o", "ł": "l", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae", "‘": "'", "’": "'", "“": "\"", "”": "\"", "‐": "-",
    "–": "-", "—": "-",
  ]
  /// Accents, and the vowel points of Hebrew and Arabic. Other marks make another letter, or a sign such as ≠.
  private static let optionalMarks: [ClosedRange<UInt32>] = [
    0x300...0x337, 0x339...0x36F, 0x591...0x5C7, 0x64B...0x65F,
  ]

  private var known: [Unicode.Scalar: [UInt8]] = [:]

  mutating func words(in query: String) -> [[UInt8]] { fold(query).split(separator: UInt8(ascii: " ")).map(Array.init) }

  mutating func fold(_ text: String) -> [UInt8] {
    var bytes = Array(text.utf8)
    if bytes.contains(where: { $0 >= 0x80 }) {
      bytes.removeAll(keepingCapacity: true)
      for scalar in text.unicodeScalars {
        if scalar.isASCII { bytes.append(UInt8(scalar.value)) } else { bytes += fold(scalar) }
      }
    }
    // A to Z, and the controls.
    for index in bytes.indices {
      bytes[index] = bytes[index] &- 0x41 < 26 ? bytes[index] | 0x20 : max(bytes[index], 0x20)
    }
    return bytes
  }

  private mutating func fold(_ scalar: Unicode.Scalar) -> [UInt8] {
    if let bytes = known[scalar] { return bytes }
    let parts = String(scalar).decomposedStringWithCompatibilityMapping.folding(options: .caseInsensitive, locale: nil)
    let kept = parts.decomposedStringWithCompatibilityMapping.unicodeScalars.filter { part in
      !part.properties.isDefaultIgnorableCodePoint
        && !(part.properties.generalCategory == .nonspacingMark && Self.optionalMarks.contains { $0 ~= part.value })
    }
    let bytes = kept.flatMap { ($0.properties.isWhitespace ? " " : Self.lookalikes[$0] ?? String($0)).utf8 }
    known[scalar] = bytes
    return bytes
  }
}

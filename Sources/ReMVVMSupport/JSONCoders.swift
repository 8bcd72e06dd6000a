import Foundation

/// Makes a matching encoder and decoder for a file format.
package struct JSONCoders: Sendable {
  private let infinity: String
  private let nan: String

  /// JSON has no numbers that are not finite, so each format spells them as strings. Negative infinity gets a `-`.
  package init(infinity: String, nan: String) {
    self.infinity = infinity
    self.nan = nan
  }

  /// Keys are sorted, so that equal values give equal bytes.
  package func encoder() -> JSONEncoder {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    encoder.nonConformingFloatEncodingStrategy = .convertToString(
      positiveInfinity: infinity, negativeInfinity: "-" + infinity, nan: nan)
    return encoder
  }

  package func decoder() -> JSONDecoder {
    let decoder = JSONDecoder()
    decoder.nonConformingFloatDecodingStrategy = .convertFromString(
      positiveInfinity: infinity, negativeInfinity: "-" + infinity, nan: nan)
    return decoder
  }
}

import Foundation

/// Makes a matching encoder and decoder for a file format.
///
/// JSON has no numbers that are not finite, so each format spells them as strings. Negative infinity gets a `-`.
package struct JSONCoders: Sendable {
  package static let savedState: JSONCoders = JSONCoders(infinity: "Infinity", nan: "NaN")
  package static let recording: JSONCoders = JSONCoders(infinity: "inf", nan: "nan")

  private let infinity: String
  private let nan: String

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

import Foundation
import ReMVVMSupport

/// Foundation's coders, set up as the file format needs them.
enum JSON {
  private static let coders = JSONCoders(infinity: "Infinity", nan: "NaN")

  static var decoder: JSONDecoder { coders.decoder() }

  static func encode(_ value: some Encodable) throws -> Data {
    try coders.encoder().encode(value)
  }

  /// Parses `data` once, and calls `body` with its top-level decoder, which is valid only during the call.
  static func read(_ data: Data, _ body: (any Decoder) throws -> Void) throws {
    try withoutActuallyEscaping(body) { _ = try decoder.decode(DecoderCallback.self, from: data, configuration: $0) }
  }

  private struct DecoderCallback: DecodableWithConfiguration {
    init(from decoder: any Decoder, configuration body: (any Decoder) throws -> Void) throws {
      try body(decoder)
    }
  }

  struct Key: CodingKey, ExpressibleByStringLiteral {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init(stringLiteral: String) { stringValue = stringLiteral }
    init?(intValue: Int) { nil }
  }
}

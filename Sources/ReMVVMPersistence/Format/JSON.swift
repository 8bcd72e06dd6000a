import Foundation
import ReMVVMSupport

/// Foundation's coders, set up as the file format needs them.
enum JSON {
  static func encode(_ value: some Encodable) throws -> Data {
    try JSONCoders.savedState.encoder().encode(value)
  }

  /// For a value from the app, which may be nested more deeply than `JSONEncoder` survives.
  static func encodeOfAnyDepth(_ value: some Encodable) throws -> Data {
    try DepthCheck.check(value)
    return try encode(value)
  }

  /// Many apps write an `==` that compares ids alone, so this never asks it.
  static func areSavedAlike<Value: Encodable>(_ old: Value, _ new: Value) -> Bool {
    StoredValues.areSame(old, new) || (try? encodeOfAnyDepth(old) == encodeOfAnyDepth(new)) == true
  }

  static func decode<Value: Decodable>(_ type: Value.Type, from data: Data) throws -> Value {
    try JSONCoders.savedState.decoder().decode(type, from: data)
  }

  /// Parses `data` once, and calls `body` with its top-level decoder, which is valid only during the call.
  static func read<Result>(_ data: Data, _ body: (any Decoder) throws -> Result) throws -> Result {
    try withoutActuallyEscaping(body) {
      try JSONCoders.savedState.decoder().decode(DecoderCallback<Result>.self, from: data, configuration: $0).result
    }
  }

  /// Decodes what has just been encoded, to be sure that the next launch can.
  ///
  /// - Parameter subject: Names the value in the error.
  @discardableResult
  static func readBack<Value: Decodable>(_ type: Value.Type, from data: Data, subject: @autoclosure () -> String) throws
    -> Value
  {
    do {
      return try decode(type, from: data)
    } catch {
      throw PersistenceFailure(.encoding, "\(subject()) could not be read back", because: error)
    }
  }

  /// Decodes from any valid JSON, and reads none of it.
  struct Anything: Decodable {
    init(from decoder: any Decoder) {}
  }

  private struct DecoderCallback<Result>: DecodableWithConfiguration {
    let result: Result

    init(from decoder: any Decoder, configuration body: (any Decoder) throws -> Result) throws {
      result = try body(decoder)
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

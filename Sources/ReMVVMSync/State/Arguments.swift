import Foundation
import ReMVVMSupport

/// A mutation, or an id, as JSON. Equal values have equal text.
struct Arguments: RawRepresentable, Hashable, Codable, Sendable {
  let rawValue: String

  // Each call on one of these has its own state.
  private static let encoder: JSONEncoder = JSONCoders.savedState.encoder()
  fileprivate static let decoder: JSONDecoder = JSONCoders.savedState.decoder()

  init(rawValue: String) {
    self.rawValue = rawValue
  }

  init(_ value: some Encodable) throws {
    rawValue = String(decoding: try Self.encoder.encode(value), as: UTF8.self)
  }

  /// Whether, as an id, it could not be taken for a count or a word.
  var isDistinctive: Bool { rawValue.utf8.count >= 10 }

  func mentions(_ id: Arguments) -> Bool { !ranges(of: id, in: Data(rawValue.utf8)).isEmpty }

  /// `nil` if it does not mention `id`.
  func replacing(_ id: Arguments, with new: Arguments) -> Arguments? {
    var json = Data(rawValue.utf8)
    let found = ranges(of: id, in: json)
    for range in found.reversed() { json.replaceSubrange(range, with: new.rawValue.utf8) }
    return found.isEmpty ? nil : Arguments(rawValue: String(decoding: json, as: UTF8.self))
  }

  /// Where `id` is a whole value or key, and not a part of a longer number or of a text.
  private func ranges(of id: Arguments, in json: Data) -> [Range<Int>] {
    var found: [Range<Int>] = []
    var start = 0
    while let range = json.range(of: Data(id.rawValue.utf8), in: start..<json.count) {
      let before = range.lowerBound == 0 ? UInt8(ascii: "[") : json[range.lowerBound - 1]
      let after = range.upperBound == json.count ? UInt8(ascii: "]") : json[range.upperBound]
      // As a dictionary's key, a number is in quotes.
      let isQuoted = before == UInt8(ascii: "\"") && after == before
      if isQuoted || "{[:,".utf8.contains(before) && "}]:,".utf8.contains(after) { found.append(range) }
      start = range.upperBound
    }
    return found
  }
}

extension Decodable {
  init(_ arguments: Arguments) throws {
    self = try Arguments.decoder.decode(Self.self, from: Data(arguments.rawValue.utf8))
  }
}

extension Insertion {
  var rowID: Arguments? { try? Arguments(id) }
}

import Foundation
import ReMVVMSupport

/// A mutation, or an id, as JSON. Equal values have equal text.
struct Arguments: Hashable, Sendable {
  private(set) var json: Data = Data()

  // Each call on one of these has its own state.
  private static let encoder: JSONEncoder = JSONCoders.savedState.encoder()
  fileprivate static let decoder: JSONDecoder = JSONCoders.savedState.decoder()

  init() {}

  init(_ value: some Encodable) throws {
    json = try Self.encoder.encode(value)
  }

  var text: String { String(decoding: json, as: UTF8.self) }

  /// Whether, as an id, it could not be taken for a count or a word.
  var isDistinctive: Bool { json.count >= (json.first == UInt8(ascii: "-") ? 5 : 10) }

  func mentions(_ id: Arguments) -> Bool { !ranges(of: id).isEmpty }

  /// `nil` if it does not mention `id`.
  func replacing(_ id: Arguments, with new: Arguments) -> Arguments? {
    var result = self
    let found = ranges(of: id)
    for range in found.reversed() { result.json.replaceSubrange(range, with: new.json) }
    return found.isEmpty ? nil : result
  }

  /// Where `id` is a whole value or key, and not a part of a longer number or of a text.
  private func ranges(of id: Arguments) -> [Range<Int>] {
    var found: [Range<Int>] = []
    var start = 0
    while let range = json.range(of: id.json, in: start..<json.count) {
      let before = range.lowerBound == 0 ? UInt8(ascii: "[") : json[range.lowerBound - 1]
      let after = range.upperBound == json.count ? UInt8(ascii: "]") : json[range.upperBound]
      // As a dictionary's key, a number is in quotes.
      let isQuoted = before == UInt8(ascii: "\"") && after == before
      let isWhole = isQuoted || "{[:,".utf8.contains(before) && "}]:,".utf8.contains(after)
      if isWhole, id.isDistinctive || isValueOfID(range) { found.append(range) }
      start = range.upperBound
    }
    return found
  }

  private func isValueOfID(_ range: Range<Int>) -> Bool {
    String(decoding: json[..<range.lowerBound].suffix(4), as: UTF8.self).lowercased() == #"id":"#
  }
}

// It is saved as text, so that a change which cannot be decoded is kept as it is.
extension Arguments: Codable {
  init(from decoder: any Decoder) throws {
    json = Data(try String(from: decoder).utf8)
  }

  func encode(to encoder: any Encoder) throws { try text.encode(to: encoder) }
}

extension Decodable {
  init(_ arguments: Arguments) throws {
    self = try Arguments.decoder.decode(Self.self, from: arguments.json)
  }
}

extension Insertion {
  var rowID: Arguments? { try? Arguments(id) }
}

import Foundation
import ReMVVMSupport

/// The constants of the file format, which `docs/inspector.md` describes.
enum RecordingFormat {
  static let name = "remvvm-recording"
  static let version = 1
  static let sizeLimit = 64 << 20
  static let sizeLimitText = "the limit of \(sizeLimit >> 20) MB"
  static let coders = JSONCoders(infinity: "inf", nan: "nan")
}

/// The first line.
package struct RecordingHeader: Codable, Sendable {
  /// The part that every version has.
  struct FormatAndVersion: Decodable {
    let format: String
    let version: Int
  }

  var format = RecordingFormat.name
  var version = RecordingFormat.version
  let date: String
  let redacted: [String]
  let state: Snapshot
  /// The state as JSON, if it is `Encodable` and holds nothing that is redacted.
  let payload: String?
}

/// Every later line: an entry, and a count that shows when a line is missing or repeated.
struct RecordingLine: Codable {
  private enum CodingKeys: String, CodingKey {
    case number = "n"
  }

  let number: Int
  let entry: RecordedAction

  init(number: Int, entry: RecordedAction) {
    self.number = number
    self.entry = entry
  }

  init(from decoder: any Decoder) throws {
    number = try decoder.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .number)
    entry = try RecordedAction(from: decoder)
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(number, forKey: .number)
    try entry.encode(to: encoder)
  }
}

/// The constants of the file format, which `docs/file-formats.md` describes.
enum RecordingFormat {
  static let name: String = "remvvm-recording"
  static let version: Int = 1
  static let sizeLimit: Int = 64 << 20
  static let sizeLimitText: String = "the limit of \(sizeLimit >> 20) MB"
}

/// The first line.
package struct RecordingHeader: Codable, Sendable {
  /// The part that every version has.
  struct FormatAndVersion: Decodable {
    let format: String
    let version: Int
  }

  var format: String = RecordingFormat.name
  var version: Int = RecordingFormat.version
  let date: String
  let redacted: [String]
  /// Missing from a recording that hid only what the app had named.
  let usualNames: [String]?
  let state: Snapshot
  /// The state as JSON, if it is `Encodable` and holds nothing that is redacted.
  let payload: String?
}

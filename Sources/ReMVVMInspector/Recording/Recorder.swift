import Foundation
import ReMVVMSupport

/// Writes the lines of one recording.
@MainActor final class Recorder {
  private var file: PrivateFile
  private let names: [ObjectIdentifier: String]
  private let secrets: Secrets
  private let encoder: JSONEncoder = JSONCoders.recording.encoder()
  private var count: Int = 0
  private var size: Int = 0

  init(_ url: URL, actions: ActionNames, secrets: Secrets) throws(RecordingError) {
    try Self.keepLastRecording(at: url)
    file = try PrivateFile(url)
    names = Dictionary(actions.map { (ObjectIdentifier($1), $0) }, uniquingKeysWith: min)
    self.secrets = secrets
  }

  /// A relaunch must not erase the recording of a crash.
  private static func keepLastRecording(at url: URL) throws(RecordingError) {
    guard url.isFileURL, let size = try? sizeIfRegularFile(at: url.path), size > 0 else { return }
    let last = url.resolvingSymlinksInPath()
    let kept = last.deletingPathExtension().appendingPathExtension("previous").appendingPathExtension(
      last.pathExtension)
    try attempt(url, "be kept as \(kept.lastPathComponent)") { _ = try posix { rename(last.path, kept.path) } }
  }

  /// Writes the header, in place of any earlier one.
  func begin(with start: (snapshot: Snapshot, isComplete: Bool), of state: Any) throws(RecordingError) {
    if exchange(&size, with: 0) > 0 { file = try PrivateFile(file.url) }
    let state = start.isComplete ? state as? any Encodable : nil
    try write(
      RecordingHeader(
        date: Date.now.formatted(.iso8601), redacted: secrets.redaction.names.sorted(),
        usualNames: secrets.redaction.usualNames, state: start.snapshot,
        payload: state.flatMap { try? payload(of: $0).get() }))
  }

  func add(_ entry: RecordedAction, of action: (any StoreAction)?, mayHoldSecret: Bool) throws(RecordingError) {
    var entry = entry
    if entry.phase == .reduced, let action = action as? any Encodable,
      let name = names[ObjectIdentifier(type(of: action))]
    {
      entry.name = name
      switch mayHoldSecret ? .failure(.redacted) : payload(of: action) {
      case .success(let json): entry.payload = json
      case .failure(let reason): entry.withheld = reason
      }
    }
    count += 1
    entry.n = count
    try write(entry)
  }

  private func payload(of value: any Encodable) -> Result<String, WithheldReason> {
    do {
      if try EncodingAudit.mayRevealSecret(value, redaction: secrets.redaction) { return .failure(.redacted) }
      return .success(String(decoding: try encoder.encode(value), as: UTF8.self))
    } catch {
      // The error is dropped, because it can quote the value.
      return .failure(.unencodable)
    }
  }

  private func write(_ line: some Encodable) throws(RecordingError) {
    let data = try attempt(file.url, "be written") { try encoder.encode(line) + "\n".utf8 }
    size += data.count
    guard size <= RecordingFormat.sizeLimit else {
      throw RecordingError(
        file.url, "Recording has stopped, because the file would pass \(RecordingFormat.sizeLimitText).")
    }
    try file.append(data)
  }
}

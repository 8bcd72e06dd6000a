import Foundation
import ReMVVMSupport

/// The actions that a store has recorded, read back from their file.
///
///     try Recording(contentsOf: url).replay(with: appReducer, actions: ["borrow": Borrow.self])
public struct Recording: Sendable {
  /// The number of actions, including those that were dropped or never finished.
  public var count: Int { entries.count }
  /// Whether the file ends in the middle of a line. Everything before that line has been read.
  public private(set) var isCutOff: Bool = false

  let file: URL
  package let header: RecordingHeader
  /// In the order in which they ended. An action that never ended is placed where it began.
  package private(set) var entries: [RecordedAction] = []

  /// Reads a recording.
  ///
  /// - Throws: ``RecordingError`` if the file cannot be read, is over 64 MB, is not a recording, is from a newer
  ///   version, or is damaged anywhere but at its end.
  public init(contentsOf file: URL) throws(RecordingError) {
    self.file = file
    let lines = try Self.lines(of: file)
    let decoder = JSONCoders.recording.decoder()
    header = try Self.header(lines.first?.text, of: file)

    // Applying the changes validates them, so that replay and the page need not.
    let state = EditableSnapshot(header.state)
    for (number, text) in lines.dropFirst() {
      let entry: RecordedAction
      do {
        entry = try decoder.decode(RecordedAction.self, from: text)
      } catch DecodingError.dataCorrupted(let context) where context.codingPath.isEmpty && number == lines.last?.number
      {
        isCutOff = true
        break
      } catch {
        throw RecordingError(file, "Line \(number) is damaged: \(error.decodingProblem).")
      }
      guard entry.n == entries.count + 1 else {
        let found = entry.n.map { "is entry \($0)" } ?? "has no number"
        throw RecordingError(file, "Line \(number) \(found), but entry \(entries.count + 1) was due.")
      }
      for change in entry.changes ?? [] where !state.apply(change) {
        throw RecordingError(
          file, "Line \(number) is damaged: its change to \(change.pathText) does not fit the state.")
      }
      entries.append(entry)
    }
    let ended = Set(entries.lazy.filter { $0.phase != .began }.map(\.id))
    entries.removeAll { $0.phase == .began && ended.contains($0.id) }
  }

  /// The lines that are not blank, numbered as in an editor.
  private static func lines(of file: URL) throws(RecordingError) -> [(number: Int, text: Data)] {
    guard file.isFileURL else { throw RecordingError(file, "It is not a file URL.") }
    guard let size = try attempt(file, "be read", { try sizeIfRegularFile(at: file.path) }) else {
      throw RecordingError(file, "It is not a regular file.")
    }
    guard size <= RecordingFormat.sizeLimit else {
      throw RecordingError(file, "It is over \(RecordingFormat.sizeLimitText).")
    }
    return try attempt(file, "be read") { try Data(contentsOf: file) }
      .split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
      .enumerated().map { ($0 + 1, $1) }.filter { !$0.text.allSatisfy(" \t\r".utf8.contains) }
  }

  private static func header(_ text: Data?, of file: URL) throws(RecordingError) -> RecordingHeader {
    guard let text else { throw RecordingError(file, "It is empty.") }
    guard let found = try? JSONCoders.recording.decoder().decode(RecordingHeader.FormatAndVersion.self, from: text),
      found.format == RecordingFormat.name
    else {
      throw RecordingError(
        file, "It is not a recording, which is UTF-8 JSON Lines that start with a whole header line.")
    }
    guard found.version == RecordingFormat.version else {
      let known = RecordingFormat.version
      throw RecordingError(
        file, "It has format version \(found.version), and this ReMVVM reads version \(known). Update ReMVVM.")
    }
    do {
      return try JSONCoders.recording.decoder().decode(RecordingHeader.self, from: text)
    } catch {
      throw RecordingError(file, "Its header is damaged: \(error.decodingProblem).")
    }
  }
}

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
    let decoder = RecordingFormat.coders.decoder()
    header = try Self.header(lines.first?.text, of: file)

    // Applying the changes validates them, so that replay and the page need not.
    let state = EditableSnapshot(header.state)
    for (number, text) in lines.dropFirst() {
      let line: RecordingLine
      do {
        line = try decoder.decode(RecordingLine.self, from: text)
      } catch DecodingError.dataCorrupted(let context) where context.codingPath.isEmpty && number == lines.last?.number
      {
        isCutOff = true
        break
      } catch {
        throw RecordingError(file, "Line \(number) is damaged: \(error.decodingProblem).")
      }
      guard line.number == entries.count + 1 else {
        throw RecordingError(file, "Line \(number) is entry \(line.number), but entry \(entries.count + 1) was due.")
      }
      for change in line.entry.changes ?? [] where !state.apply(change) {
        throw RecordingError(
          file, "Line \(number) is damaged: its change to \(change.pathText) does not fit the state.")
      }
      entries.append(line.entry)
    }
    let ended = Set(entries.lazy.filter { $0.phase != .began }.map(\.id))
    entries.removeAll { $0.phase == .began && ended.contains($0.id) }
  }

  /// The lines that are not blank, numbered as in an editor.
  private static func lines(of file: URL) throws(RecordingError) -> [(number: Int, text: Data)] {
    guard file.isFileURL else { throw RecordingError(file, "It is not a file URL.") }
    let size: Int?
    do {
      size = try sizeIfRegularFile(at: file.path)
    } catch {
      throw RecordingError(file, "It cannot be read: \(error.explanation).")
    }
    guard let size else { throw RecordingError(file, "It is not a regular file.") }
    guard size <= RecordingFormat.sizeLimit else {
      throw RecordingError(file, "It is over \(RecordingFormat.sizeLimitText).")
    }
    do {
      return try Data(contentsOf: file).split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
        .enumerated().map { ($0 + 1, $1) }.filter { !$0.text.allSatisfy(" \t\r".utf8.contains) }
    } catch {
      throw RecordingError(file, "It cannot be read: \(error.localizedDescription)")
    }
  }

  private static func header(_ text: Data?, of file: URL) throws(RecordingError) -> RecordingHeader {
    guard let text else { throw RecordingError(file, "It is empty.") }
    guard let found = try? RecordingFormat.coders.decoder().decode(RecordingHeader.FormatAndVersion.self, from: text),
      found.format == RecordingFormat.name
    else {
      throw RecordingError(
        file, "It is not a recording, which is UTF-8 JSON Lines that start with a whole header line.")
    }
    guard found.version == RecordingFormat.version else {
      throw RecordingError(
        file,
        "It has format version \(found.version), and this ReMVVM reads version \(RecordingFormat.version). "
          + "Update ReMVVM."
      )
    }
    do {
      return try RecordingFormat.coders.decoder().decode(RecordingHeader.self, from: text)
    } catch {
      throw RecordingError(file, "Its header is damaged: \(error.decodingProblem).")
    }
  }
}

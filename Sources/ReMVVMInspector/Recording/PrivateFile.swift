import Foundation
import ReMVVMSupport

/// A recording or a page that is being written. Only its owner can read it, and writes are not buffered.
package final class PrivateFile {
  let url: URL
  private let file: OpenFile

  /// Creates the file, or empties the one that is there.
  package init(_ url: URL) throws(RecordingError) {
    guard url.isFileURL else { throw RecordingError(url, "It is not a file URL.") }
    // Without `O_NONBLOCK`, opening a pipe would wait for a reader.
    let file = try writing(url) { try OpenFile(url.path, flags: O_WRONLY | O_CREAT | O_NONBLOCK) }
    guard try writing(url, { try sizeIfRegularFile(at: url.path) }) != nil else {
      throw RecordingError(url, "It is not a regular file.")
    }
    try writing(url, file.makePrivateAndEmpty)
    self.url = url
    self.file = file
  }

  package func append(_ data: Data) throws(RecordingError) {
    try writing(url) { try file.writeAll(data) }
  }
}

/// Runs `body`, and reports its error as a failure to write `url`.
private func writing<Value>(_ url: URL, _ body: () throws -> Value) throws(RecordingError) -> Value {
  do { return try body() } catch { throw RecordingError(url, "It cannot be written: \(error.explanation).") }
}

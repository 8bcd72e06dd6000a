import Foundation
import ReMVVMSupport

/// A recording or a page that is being written. Only its owner can read it, and writes are not buffered.
package final class PrivateFile {
  let url: URL
  private let file: OpenFile

  /// Creates the file, or empties the one that is there.
  package init(_ url: URL) throws(RecordingError) {
    guard url.isFileURL else { throw RecordingError(url, "It is not a file URL.") }
    self.url = url
    // Without `O_NONBLOCK`, opening a pipe would wait for a reader.
    file = try attempt(url, "be written") { try OpenFile(url.path, flags: O_WRONLY | O_CREAT | O_NONBLOCK) }
    guard try attempt(url, "be written", { try sizeIfRegularFile(at: url.path) }) != nil else {
      throw RecordingError(url, "It is not a regular file.")
    }
    try attempt(url, "be written", file.makePrivateAndEmpty)
  }

  package func append(_ data: Data) throws(RecordingError) {
    try attempt(url, "be written") { try file.writeAll(data) }
  }
}

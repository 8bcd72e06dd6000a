import Foundation
import ReMVVMSupport

/// Why a recording could not be written, read or replayed.
public struct RecordingError: LocalizedError, CustomStringConvertible {
  /// The file concerned.
  public let file: URL
  /// The action at which a replay stopped, counted from 1 as on the inspector's page, or 0 for the first state.
  public let step: Int?
  /// The file, the cause and, where there is one, the remedy.
  public let description: String

  /// The same as ``description``.
  public var errorDescription: String? { description }

  /// Control characters in `problem` and `details` are escaped, since they may quote a file.
  package init(_ file: URL, step: Int? = nil, _ problem: String, details: [String] = []) {
    self.file = file
    self.step = step
    description = (["\(file.relativePath): \(problem)"] + details).map(\.escapingControls).joined(separator: "\n")
  }
}

/// Runs `body`, and reports its error as what `file` cannot do.
func attempt<Value>(_ file: URL, _ verb: String, _ body: () throws -> Value) throws(RecordingError) -> Value {
  do { return try body() } catch { throw RecordingError(file, "It cannot \(verb): \(error.explanation()).") }
}

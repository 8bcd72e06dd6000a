import Foundation

/// One persistence's use of a storage, in terms of slices. It gets one call at a time, from any thread.
package protocol Backend: Sendable {
  /// Returns what is stored, or `nil` if that is what `request.revisions` says.
  func read(_ request: ReadRequest) throws -> StoredState?

  /// Applies all of `commit` or none, durably, and returns the revisions that the caller is now up to date with.
  func write(_ commit: Commit) throws -> Revisions

  func removeAll() throws

  /// Moves everything to a place that is never overwritten, and returns its name, or `nil` if there is nothing.
  ///
  /// - Parameter onlyAtFault: Where two files were read, moves only the one that is most likely to have failed the load.
  func setAside(onlyAtFault: Bool) throws -> String?

  /// The same as `setAside`, but leaves what was read in place too.
  func backUp() throws -> String?
}

/// A storage that keeps `Entities` as a record for each row, and that other processes may write to too.
package protocol DatabaseStorage: StateStorage {
  func makeBackend() -> any Backend
}

/// For each slice in a database, a number that changes whenever the slice does.
package typealias Revisions = [String: Int64]

package struct ReadRequest: Sendable {
  /// The app's schema version. Migrations may ask for any slice, so an older version is read whole.
  package let version: Int
  /// The registered slices, or `nil` for all. Others that are kept as rows need not be read.
  package let names: Set<String>?
  /// What the caller has already, or `nil` at its first read. Those slices need not be read either.
  package let revisions: Revisions?

  package static let everything: ReadRequest = ReadRequest(version: .max, names: nil, revisions: nil)
}

package struct StoredState: Sendable {
  package var contents: Contents
  package var revisions: Revisions
  /// The JSON file that a database has yet to take over.
  package var inherited: Contents?
  /// Whether a killed process has left work undone, which the next commit finishes. A read never changes the storage.
  package var needsCommit: Bool = false

  package init(_ contents: Contents, revisions: Revisions = [:]) {
    self.contents = contents
    self.revisions = revisions
  }
}

/// Slices, and the schema version that they have.
package struct Contents: Sendable {
  package var version: Int
  package var slices: [String: StoredSlice]

  package init(version: Int, slices: [String: StoredSlice] = [:]) {
    self.version = version
    self.slices = slices
  }
}

package struct StoredSlice: Sendable {
  /// The value. Rows are joined into one array, which decodes faster than each by itself.
  package var json: Data
  /// For a slice that is kept as rows, an array of the ids that they are kept under.
  package var rowIDs: Data?

  package init(json: Data, rowIDs: Data? = nil) {
    self.json = json
    self.rowIDs = rowIDs
  }
}

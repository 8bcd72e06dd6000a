import Foundation

/// A storage in terms of slices. Other processes may use it too. It gets one call at a time, from any thread.
package protocol Backend: Sendable {
  /// Whether it takes `SliceContent.rows`.
  var keepsRows: Bool { get }

  /// Calls `body` with what is stored, or returns `nil` if that is what `request.revisions` says.
  ///
  /// Rows can be read only during the call, which may be repeated. If reading them fails, so does this, whatever `body`
  /// does.
  func read<Result>(_ request: ReadRequest, _ body: (StoredState) throws -> Result) throws -> Result?

  /// Applies all of `commit` or none, durably. It throws `Conflict` if another writer got there first.
  func write(_ commit: Commit) throws

  /// Removes slices and marks them as cleared, in one step.
  func erase(_ erasure: Erasure) throws

  /// Removes what is left on the disk of the slices that were erased.
  func scrub() throws

  /// Removes everything without reading it, which needs neither a sound file nor free space.
  func destroy() throws

  /// Moves what is damaged to a place that is never overwritten, and returns its name, or `nil` if there is nothing.
  func setDamageAside(keepingReadableSlices: Bool) throws -> String?

  /// Copies what was read to such a place, and returns its name.
  func backUp() throws -> String?
}

extension Backend {
  /// All that is stored, with the rows read.
  package func readEverything() throws -> StoredState? {
    try read(ReadRequest(version: nil, revisions: nil)) { stored in
      var stored = stored
      for (name, rows) in exchange(&stored.rows, with: [:]) { stored.contents.slices[name] = try rows.readAll() }
      return stored
    }
  }
}

/// A storage that has a backend of its own.
package protocol DatabaseStorage: StateStorage {
  /// - Parameter isInterrupted: Once it is set, the backend must give up its locks and throw.
  func makeBackend(isInterrupted: Locked<Bool>) -> any Backend
}

/// For each slice in a storage, a number that changes whenever the slice does.
package typealias Revisions = [String: Int64]

extension Revisions {
  /// A storage with none of the app's slices is a fresh install, whatever version it names.
  package var hasAppSlices: Bool { keys.contains { !$0.isReservedSliceName } }
}

extension String {
  /// Whether it names a slice in which the library keeps notes of its own.
  package var isReservedSliceName: Bool {
    [ClearMarks.sliceName, AccountList.sliceName, FirstScreens.sliceName].contains(self)
  }
}

package struct ReadRequest: Sendable {
  /// The app's schema version. Nothing of a newer one is read.
  package let version: Int?
  /// What the caller has already, or `nil` at its first read.
  package let revisions: Revisions?
}

package struct StoredState: Sendable {
  package var contents: Contents
  /// The slices that are kept as rows. They are not in `contents`.
  package var rows: [String: any StoredRows] = [:]
  package var revisions: Revisions
  /// What is in the storage that this one has yet to take over.
  package var inherited: Contents?
  /// Whether a killed process has left work undone, which `scrub` finishes.
  package var needsScrub: Bool = false
  /// Something that the app should be told, although the read has succeeded.
  package var notice: PersistenceFailure?

  package init(_ contents: Contents, revisions: Revisions) {
    self.contents = contents
    self.revisions = revisions
  }
}

/// Slices, and the schema version that they have.
package struct Contents: Sendable {
  package var version: Int
  package var slices: [String: StoredSlice]

  package init(version: Int = 1, slices: [String: StoredSlice] = [:]) {
    self.version = version
    self.slices = slices
  }
}

package struct StoredSlice: Sendable {
  /// The value. Rows are joined into one array, which decodes faster than each by itself.
  package let json: Data
  /// For a slice that is kept as rows, their values and the keys of their records.
  let records: (values: JSONList, keys: JSONList)?

  package init(json: Data) {
    self.json = json
    records = nil
  }

  package init(values: JSONList, keys: JSONList) {
    json = values.json
    records = (values, keys)
  }

  /// `nil` unless it is an array. A record that is not even JSON is still told from its neighbours.
  var elements: [Data]? { records.map { Array($0.values) } ?? JSONParts.elements(of: json) }
}

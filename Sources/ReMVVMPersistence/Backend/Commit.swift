import Foundation

/// Says of a slice's name whether the slice is meant.
package typealias SliceFilter = @Sendable (String) -> Bool

/// What one save or clear does to a storage.
package struct Commit: Sendable {
  /// The app's schema version, which the storage has afterwards.
  package var version: Int
  /// The revisions that the writer last read or wrote.
  package var revisions: Revisions
  package var slices: [String: SliceWrite] = [:]
  /// Whether the bases include `StoredState.inherited`, so that the file is no longer needed afterwards.
  package let includesInherited: Bool
  /// The slices to remove, so that none of their bytes are left.
  package var erases: SliceFilter?

}

extension Commit {
  /// Writes `contents` to an empty storage.
  package init(filling contents: Contents) {
    self.init(version: contents.version, revisions: [:], includesInherited: false)
    slices = contents.slices.mapValues { SliceWrite(base: .value($0.json)) }
  }
}

package struct SliceWrite: Sendable {
  /// What the app started with, if the storage does not hold that yet: an initial value, or a migration's result.
  /// It replaces the slice, unless another process has written the slice since it was read.
  package var base: SliceContent?
  /// What the app has changed. It is applied after the base, whatever others have written.
  package var change: SliceContent?
}

package enum SliceContent: Sendable {
  case absent
  case value(Data)
  case rows(RowEdits)
}

/// Edits to the rows of a slice. They name rows by id and not by position, so they suit a list that others edit too.
package struct RowEdits: Sendable {
  package struct Row: Sendable {
    package let id: Data
    /// `nil` for a row that has only moved.
    package let json: Data?
  }

  /// Rows that are new or have moved, and are next to each other.
  package struct Run: Sendable {
    package var rows: [Row]
    package let place: Place
  }

  package enum Place: Sendable {
    case start
    case end
    /// Before a row that has not moved.
    case before(id: Data)
  }

  package var removals: [Data] = []
  package var updates: [Row] = []
  package var runs: [Run] = []

  package var isEmpty: Bool { removals.isEmpty && updates.isEmpty && runs.isEmpty }
}

/// Thrown by a write to a database whose file has been deleted or moved. The next write makes a new one.
package struct DatabaseWasRemoved: LocalizedError {
  package init() {}

  package var errorDescription: String? { "it was removed while in use" }
}

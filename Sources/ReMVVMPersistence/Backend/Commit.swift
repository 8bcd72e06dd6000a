import Foundation

/// Thrown by a write that is based on an older state of the storage. The writer reads again, and then retries.
package struct Conflict: Error {}

/// What one save does to a storage.
package struct Commit: Sendable {
  /// The app's schema version, which the storage has afterwards. `nil` leaves the version as it is.
  package let version: Int?
  /// The revisions that the writer last read or wrote.
  let expected: Revisions
  package var slices: [String: SliceWrite] = [:]
  /// Whether the slices include `StoredState.inherited`, so that the old storage is no longer needed afterwards.
  package var includesInherited: Bool = false
  /// Until this is set, a write that has failed is known to have changed nothing.
  let hasPassedCheck: Locked<Bool> = Locked(false)

  /// Writes `contents` to a storage that has no slices.
  package static func filling(with contents: Contents) -> Commit {
    Commit(version: contents.version, expected: [:], slices: contents.slices.mapValues { SliceWrite(.value($0.json)) })
  }

  /// Throws unless it can be applied to a storage that has this version and these revisions.
  ///
  /// - Returns: Whether it would change anything.
  package func check(version stored: Int, revisions: Revisions) throws -> Bool {
    let isOtherVersion = revisions.hasAppSlices && version != nil && version != stored
    if isOtherVersion, let version, stored > version { throw PersistenceFailure.newerSchema(stored, than: version) }
    // A migration or a takeover is made from all that was read, and would leave anything newer behind.
    let isCurrent =
      isOtherVersion || includesInherited
      ? revisions == expected
      : expected.keys.allSatisfy(revisions.keys.contains)
        && (slices.keys + [ClearMarks.sliceName]).allSatisfy { revisions[$0] == expected[$0] }
    guard isCurrent else { throw Conflict() }
    hasPassedCheck.update { $0 = true }
    return !slices.isEmpty || isOtherVersion || includesInherited
  }
}

package struct SliceWrite: Sendable {
  package let content: SliceContent
  /// The slice's revision afterwards. The writer picks it, so it can tell later whether a failed write took effect.
  package let revision: Int64?

  package init(_ content: SliceContent) {
    self.content = content
    revision =
      switch content {
      case .absent: nil
      case .value(let json): Self.revision(of: json)
      // A count would repeat itself once the slice or the file has been removed.
      case .rows: .random(in: 1 ... .max)
      }
  }

  static func revision(of json: Data) -> Int64 {
    var hasher = Hasher()
    // `Data` itself hashes only its first bytes. Safe: the pointer is only read, and only during the call.
    json.withUnsafeBytes { hasher.combine(bytes: $0) }
    return Int64(hasher.finalize())
  }
}

package enum SliceContent: Sendable {
  case absent
  case value(Data)
  case rows(RowEdits)
}

/// Edits to the records of a slice, each of which has a key and a row.
package struct RowEdits: Sendable {
  package struct Row: Sendable {
    package let key: Data
    /// `nil` for a row that has only moved.
    package let json: Data?

    package init(key: Data, json: Data?) {
      self.key = key
      self.json = json
    }
  }

  package struct Update: Sendable {
    package let key: Data
    /// The row that the record has, as this build would write it.
    package let old: Data
    package let new: Data
  }

  /// Rows that are new or have moved, and are next to each other.
  package struct Run: Sendable {
    package let rows: [Row]
    /// The key of the row that follows them, which has not moved, or `nil` at the end.
    package let next: Data?
  }

  /// Whether the slice is emptied first.
  package var replacesAll: Bool = false
  package var removals: [Data] = []
  package var updates: [Update] = []
  package var runs: [Run] = []
  /// Each replaces the record with its key, or else goes at the end.
  package var upserts: [(key: Data, json: Data)] = []
  /// Gives the row to write, if the record turns out to hold more than `Update.old`.
  package var keepingUnknownFields: @Sendable (_ stored: Data, Update) throws -> Data = { $1.new }

  package var count: Int { runs.reduce(removals.count + updates.count + upserts.count) { $0 + $1.rows.count } }
}

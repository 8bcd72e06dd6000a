import Foundation

/// Reads the records of one slice, during one transaction.
///
/// `@unchecked Sendable` is safe because `StoredRows` gets one call at a time, and nothing else uses the connection
/// meanwhile.
final class RowReader: StoredRows, @unchecked Sendable {
  private var database: Connection?
  private let slice: Int64
  private let revision: Int64
  private var failure: (any Error)?

  init(database: Connection, slice: Int64, revision: Int64) {
    self.database = database
    self.slice = slice
    self.revision = revision
  }

  /// Releases the connection, and returns the first error that there has been.
  func close() -> (any Error)? {
    database = nil
    return failure
  }

  var isLong: Bool {
    get throws {
      try read {
        try $0.first("SELECT 1 FROM slice_rows WHERE slice = ? LIMIT 1 OFFSET ?", slice, Int64(rowBatchSize)) { _ in }
          != nil
      }
    }
  }

  func reader(batchSize: Int) -> () throws -> StoredSlice? {
    var next: Int64? = .min
    var count = 0
    var (keys, values) = (JSONList.Builder(), JSONList.Builder())
    return { [self] in
      guard var last = next.take() else { return nil }
      return try read { database in
        try database.select(
          "SELECT position, id, value FROM slice_rows WHERE slice = ? AND position >= ? ORDER BY position", slice, last
        ) {
          let position = try RowTable.position(in: $0)
          // Rows that share a position stay in one batch.
          guard exchange(&last, with: position) == position || keys.count < batchSize else {
            next = position
            return false
          }
          keys.append(UnsafeRawBufferPointer(try $0.text(1)))
          values.append(UnsafeRawBufferPointer(try $0.text(2)))
          return true
        }
        count += keys.count
        if next == nil { try check(count: count, in: database) }
        return StoredSlice(values: values.finish(), keys: keys.finish())
      }
    }
  }

  func patches(since old: Int64) throws -> [RowPatch]? {
    try read { database in
      guard let touched = try ChangeLog(database: database).positions(from: old, to: revision) else { return nil }
      var patches: [RowPatch] = []
      var end = Int64.min
      for position in touched.sorted() where position > end {
        // It is untouched, or an earlier patch would have reached this far.
        let before = try database.first(
          "SELECT value FROM slice_rows WHERE slice = ? AND position < ? ORDER BY position DESC LIMIT 1", slice,
          position
        ) { try $0.data() }
        var (keys, values, after) = (JSONList.Builder(), JSONList.Builder(), Data?.none)
        end = .max
        try database.select(
          "SELECT position, id, value FROM slice_rows WHERE slice = ? AND position >= ? ORDER BY position", slice,
          position
        ) {
          guard touched.contains(try $0.integer(0)) else {
            (end, after) = (try $0.integer(0), try $0.data(2))
            return false
          }
          keys.append(UnsafeRawBufferPointer(try $0.text(1)))
          values.append(UnsafeRawBufferPointer(try $0.text(2)))
          return true
        }
        patches.append(
          RowPatch(before: before, rows: StoredSlice(values: values.finish(), keys: keys.finish()), after: after))
      }
      return patches
    }
  }

  /// SQLite trusts an index, so a damaged one could leave rows out unnoticed. The other is a second opinion.
  private func check(count: Int, in database: Connection) throws {
    let expected = try database.first("SELECT count(*) FROM slice_rows INDEXED BY rows_by_id WHERE slice = ?", slice) {
      try $0.integer()
    }
    guard Int64(count) == expected else { throw PersistenceFailure(.damaged, "it is damaged: its indexes disagree") }
  }

  private func read<Value>(_ body: (Connection) throws -> Value) throws -> Value {
    guard let database, failure == nil else {
      throw failure ?? PersistenceFailure(.storage, "it is no longer being read")
    }
    do { return try body(database) } catch {
      failure = error
      throw error
    }
  }
}

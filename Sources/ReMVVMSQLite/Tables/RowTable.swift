import Foundation

/// The records of one slice that is kept as rows.
///
/// Positions are far apart, so that a row can be inserted or moved without writing its neighbours. They stay within
/// `positionLimit` of zero, so that no difference of two can overflow.
struct RowTable {
  private static let spacing: Int64 = 1 << 28
  private static let positionLimit: Int64 = 1 << 61

  let database: Connection
  let slice: Int64
  /// The positions at which a record has changed, come or gone, unless there are too many to be worth noting.
  private var touched: [Int64]? = []

  init(database: Connection, slice: Int64) {
    self.database = database
    self.slice = slice
  }

  func removeAll() throws {
    try database.run("DELETE FROM slice_rows WHERE slice = ?", slice)
  }

  /// Returns the positions that it has touched, unless they are many.
  mutating func apply(_ edits: RowEdits) throws -> [Int64]? {
    let isLarge = edits.count > ChangeLog.positionLimit
    if isLarge || edits.replacesAll { touched = nil }
    // A page that has to leave the cache is written to the journal, and then again for each later edit to it.
    if isLarge { try database.run("PRAGMA cache_size = -65536") }
    defer { if isLarge { _ = try? database.run("PRAGMA cache_size = -2000") } }

    if edits.replacesAll { try removeAll() }
    for key in edits.removals {
      try touch(key)
      try database.run("DELETE FROM slice_rows WHERE slice = ? AND id = ?", slice, key)
    }
    for row in edits.updates {
      try touch(row.key)
      let isPlain = try database.run(
        "UPDATE slice_rows SET value = ? WHERE slice = ? AND id = ? AND value = ?", row.new, slice, row.key, row.old)
      guard isPlain == 0 else { continue }
      let stored = try database.first("SELECT value FROM slice_rows WHERE slice = ? AND id = ?", slice, row.key) {
        try $0.data()
      }
      guard let stored else { throw PersistenceFailure(.damaged, "it is damaged: a row that it had is missing") }
      let json = try edits.keepingUnknownFields(stored, row)
      try database.run("UPDATE slice_rows SET value = ? WHERE slice = ? AND id = ?", json, slice, row.key)
    }
    for run in edits.runs { try put(run.rows, before: run.next) }
    for (key, json) in edits.upserts {
      try touch(key)
      let count = try database.run("UPDATE slice_rows SET value = ? WHERE slice = ? AND id = ?", json, slice, key)
      if count == 0 { try put([RowEdits.Row(key: key, json: json)], before: nil) }
    }
    return touched?.count ?? .max <= ChangeLog.positionLimit ? touched : nil
  }

  private mutating func touch(_ key: Data) throws {
    if touched != nil, let position = try position(of: key) { touched?.append(position) }
  }

  // MARK: Positions

  private mutating func put(_ rows: [RowEdits.Row], before next: Data?) throws {
    var (position, step) = try makeRoom(for: Int64(rows.count), before: next.flatMap(self.position(of:)))
    for row in rows {
      position += step
      try touch(row.key)
      touched?.append(position)
      if let json = row.json {
        try database.run(
          """
          INSERT INTO slice_rows VALUES (?1, ?2, ?3, ?4) ON CONFLICT (slice, id) DO UPDATE SET position = ?3, value = ?4
          """, slice, row.key, position, json)
      } else {
        try database.run("UPDATE slice_rows SET position = ? WHERE slice = ? AND id = ?", position, slice, row.key)
      }
    }
  }

  /// The `count` positions that follow `after`, `step` apart, are free.
  private mutating func makeRoom(for count: Int64, before next: Int64?) throws -> (after: Int64, step: Int64) {
    let previous = try database.first(
      "SELECT position FROM slice_rows WHERE slice = ? AND position < ? ORDER BY position DESC LIMIT 1", slice,
      next ?? .max, read: Self.position)

    guard let next else { return (previous ?? 0, Self.spacing) }
    guard let previous else { return (next - (count + 1) * Self.spacing, Self.spacing) }
    guard next - previous <= count else { return (previous, (next - previous) / (count + 1)) }
    return (previous, try spreadRows(after: previous, leavingRoomFor: count))
  }

  /// Spreads the following rows evenly, up to the first that is further away than the square of their number. That keeps
  /// the rows moved for each insert to O(log n) on average (Dietz and Sleator, 1987). Returns the new step.
  private mutating func spreadRows(after start: Int64, leavingRoomFor count: Int64) throws -> Int64 {
    var moved: [(record: Int64, position: Int64)] = []
    var step = Self.spacing
    try database.select(
      "SELECT position, rowid FROM slice_rows WHERE slice = ? AND position > ? ORDER BY position", slice, start
    ) {
      let distance = try Self.position(in: $0) - start
      let gaps = count + Int64(moved.count) + 1
      if distance / gaps > gaps {
        step = distance / gaps
        return false
      }
      moved.append((try $0.integer(1), start + distance))
      return true
    }
    for (index, (record, position)) in zip((count + 1)..., moved) {
      touched? += [position, start + index * step]
      try database.run("UPDATE slice_rows SET position = ? WHERE rowid = ?", start + index * step, record)
    }
    return step
  }

  private func position(of key: Data) throws -> Int64? {
    try database.first("SELECT position FROM slice_rows WHERE slice = ? AND id = ?", slice, key, read: Self.position)
  }

  static func position(in record: Record) throws -> Int64 {
    let position = try record.integer()
    guard position.magnitude < positionLimit else {
      throw PersistenceFailure(.damaged, "it is damaged: a row's position is out of range")
    }
    return position
  }
}

import Foundation

/// The slices of a database, during one transaction.
struct SliceTable {
  private struct Entry {
    let id: Int64
    let revision: Int64
    let hasRows: Bool
  }

  private let database: Connection
  private var entries: [String: Entry] = [:]

  init(in database: Connection) throws {
    self.database = database
    try database.select("SELECT name, id, revision, typeof(value) = 'null' FROM slices") {
      entries[try $0.string(0)] = Entry(
        id: try $0.integer(1), revision: try $0.integer(2), hasRows: try $0.integer(3) != 0)
      return true
    }
  }

  var revisions: Revisions { entries.mapValues(\.revision) }

  /// The slices that are kept as one value.
  func values() throws -> [String: StoredSlice] {
    var slices: [String: StoredSlice] = [:]
    for name in entries.keys { slices[name] = try value(of: name).map(StoredSlice.init) }
    return slices
  }

  /// The others.
  var rowReaders: [String: RowReader] {
    entries.filter(\.value.hasRows).mapValues { RowReader(database: database, slice: $0.id, revision: $0.revision) }
  }

  /// `nil` unless the slice is kept as one value.
  func value(of name: String) throws -> Data? {
    guard let entry = entries[name], !entry.hasRows else { return nil }
    return try database.first("SELECT value FROM slices WHERE id = ?", entry.id) { try $0.data() }
  }

  mutating func apply(_ write: SliceWrite, to name: String) throws {
    let old = entries.removeValue(forKey: name)
    let id = try old?.id ?? insert(name)
    let revision = write.revision ?? 0
    switch write.content {
    case .absent:
      try rows(of: id).removeAll()
      try database.run("DELETE FROM slices WHERE id = ?", id)
    case .value(let json):
      if old?.hasRows == true { try rows(of: id).removeAll() }
      try database.run("UPDATE slices SET value = ?, revision = ? WHERE id = ?", json, revision, id)
      entries[name] = Entry(id: id, revision: revision, hasRows: false)
    case .rows(let edits):
      var table = rows(of: id)
      let positions = try table.apply(edits)
      if let old, let positions { try ChangeLog(database: database).add(positions, from: old.revision, to: revision) }
      try database.run("UPDATE slices SET value = NULL, revision = ? WHERE id = ?", revision, id)
      entries[name] = Entry(id: id, revision: revision, hasRows: true)
    }
  }

  /// Removes slices with as little free space as it can: that of the rows which go, or of those which stay.
  ///
  /// Every page that is changed is first written to the journal, but one that is only freed is not. Its bytes stay until the
  /// file is rebuilt.
  mutating func erase(where isErased: (String) -> Bool) throws {
    try database.run("PRAGMA secure_delete = FAST")
    defer { _ = try? database.run("PRAGMA secure_delete = ON") }
    let erased = entries.filter { isErased($0.key) }
    for (name, entry) in erased {
      entries[name] = nil
      try database.run("DELETE FROM slices WHERE id = ?", entry.id)
    }
    guard entries.values.contains(where: \.hasRows) else {
      _ = try database.run("DELETE FROM slice_rows")
      return
    }
    guard erased.values.contains(where: \.hasRows) else { return }
    let staysMore = try database.first(
      "SELECT total(length(value) * (CASE WHEN slice IN (SELECT id FROM slices) THEN 1 ELSE -1 END)) > 0 FROM slice_rows"
    ) { try $0.integer() != 0 }
    if staysMore == true {
      try database.run("DELETE FROM slice_rows WHERE slice NOT IN (SELECT id FROM slices)")
    } else {
      try database.run("CREATE TEMP TABLE kept AS SELECT * FROM slice_rows WHERE slice IN (SELECT id FROM slices)")
      try database.run("DELETE FROM slice_rows")
      try database.run("INSERT INTO slice_rows SELECT * FROM temp.kept")
      try database.run("DROP TABLE temp.kept")
    }
  }

  private func insert(_ name: String) throws -> Int64 {
    try database.run("INSERT INTO slices (name, revision) VALUES (?, 0)", name)
    return database.lastRowID
  }

  private func rows(of slice: Int64) -> RowTable { RowTable(database: database, slice: slice) }
}

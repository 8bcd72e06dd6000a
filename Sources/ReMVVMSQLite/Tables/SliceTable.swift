import Foundation

/// The slices of a database, during one transaction.
struct SliceTable {
  private struct Entry {
    let id: Int64
    let revision: Int64
    let hasRows: Bool
  }

  /// No slice has this revision. A writer holds it for one that has others' changes too, so that its next load reads it.
  private static let outdated: Int64 = 0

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

  func read(where isWanted: (_ name: String, _ hasRows: Bool) -> Bool) throws -> [String: StoredSlice] {
    var slices: [String: StoredSlice] = [:]
    for (name, entry) in entries where isWanted(name, entry.hasRows) {
      slices[name] =
        entry.hasRows
        ? try rows(of: entry).read()
        : try database.first("SELECT value FROM slices WHERE id = ?", entry.id) { StoredSlice(json: try $0.data()) }
    }
    return slices
  }

  /// Returns the revisions that the writer is up to date with afterwards.
  ///
  /// - Parameter isTakingOver: Whether it is the first commit with a JSON file's data. Its bases must not be left out,
  ///   and those of a second must, since the data may have been changed or cleared in between.
  mutating func apply(_ commit: Commit, isTakingOver: Bool) throws -> Revisions {
    var known = commit.revisions
    for (name, write) in commit.slices {
      let before = entries[name]?.revision
      let isUpToDate = before == known[name]
      if let base = write.base, commit.includesInherited ? isTakingOver : isUpToDate {
        try replace(name, with: base, keepingRows: !isUpToDate)
      }
      if let change = write.change { try edit(name, with: change) }
      let after = entries[name]?.revision
      if after != before { known[name] = isUpToDate ? after : after.map { _ in Self.outdated } }
    }
    guard let erases = commit.erases else { return known }
    for name in entries.keys.filter(erases) { try remove(name) }
    return known.filter { !erases($0.key) }
  }

  private mutating func replace(_ name: String, with content: SliceContent, keepingRows: Bool) throws {
    guard case .rows(let edits) = content else { return try edit(name, with: content) }
    if keepingRows, entries[name]?.hasRows == true {
      try rows(of: touchRows(of: name)).addMissing(from: edits)
    } else {
      try remove(name)
      try edit(name, with: content)
    }
  }

  private mutating func edit(_ name: String, with content: SliceContent) throws {
    switch content {
    case .absent:
      try remove(name)
    case .value(let json):
      try set(name, to: json)
    case .rows(let edits):
      guard entries[name]?.hasRows != false else {
        throw PersistenceFailure(
          .storage, "another process has saved \"\(name)\" as one value, so it must be loaded again")
      }
      if !edits.isEmpty || entries[name] == nil { try rows(of: touchRows(of: name)).apply(edits) }
    }
  }

  private mutating func set(_ name: String, to json: Data) throws {
    let old = try entries[name] ?? insert(name)
    let revision = Self.newRevision()
    if old.hasRows { try rows(of: old).removeAll() }
    let changed = try database.run(
      "UPDATE slices SET value = ?1, revision = ?2 WHERE id = ?3 AND value IS NOT ?1", json, revision, old.id)
    if changed > 0 { entries[name] = Entry(id: old.id, revision: revision, hasRows: false) }
  }

  /// Gives a slice of rows a new revision, and adds it if there is none.
  private mutating func touchRows(of name: String) throws -> Entry {
    let entry = Entry(id: try (entries[name] ?? insert(name)).id, revision: Self.newRevision(), hasRows: true)
    try database.run("UPDATE slices SET revision = ? WHERE id = ?", entry.revision, entry.id)
    entries[name] = entry
    return entry
  }

  private func insert(_ name: String) throws -> Entry {
    try database.run("INSERT INTO slices (name, revision) VALUES (?, ?)", name, Self.outdated)
    let id = try database.first("SELECT last_insert_rowid()") { try $0.integer() }
    return Entry(id: id ?? 0, revision: Self.outdated, hasRows: true)
  }

  private mutating func remove(_ name: String) throws {
    guard let entry = entries.removeValue(forKey: name) else { return }
    try rows(of: entry).removeAll()
    try database.run("DELETE FROM slices WHERE id = ?", entry.id)
  }

  private func rows(of entry: Entry) -> RowTable { RowTable(database: database, slice: entry.id) }

  /// Random, since a count would repeat itself once the slice or the file has been removed.
  private static func newRevision() -> Int64 { .random(in: 1 << 62 ... .max) }
}

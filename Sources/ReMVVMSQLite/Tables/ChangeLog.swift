/// Notes where each of the last commits has touched a list, so that another process need read only there.
///
/// It holds positions and revisions, and so nothing that a clear would have to erase. A writer that keeps no log, as
/// the first release, leaves a gap in the chain of revisions, and the list is then read whole.
struct ChangeLog {
  static let positionLimit: Int = 1_000
  private static let commitLimit: Int64 = 1_000
  private static let definition: StaticString =
    "CREATE TABLE row_changes (old_revision INTEGER NOT NULL, new_revision INTEGER NOT NULL, positions TEXT NOT NULL)"

  let database: Connection

  func add(_ positions: [Int64], from old: Int64, to new: Int64) throws {
    if try !exists { try database.run(Self.definition) }
    try database.run(
      "INSERT INTO row_changes VALUES (?, ?, ?)", old, new, positions.map(String.init).joined(separator: ","))
    // Seldom, since it writes another page.
    guard database.lastRowID.isMultiple(of: 100) else { return }
    try database.run("DELETE FROM row_changes WHERE rowid <= ?", database.lastRowID - Self.commitLimit)
  }

  /// `nil` unless it has every commit in between.
  func positions(from old: Int64, to new: Int64) throws -> Set<Int64>? {
    guard try exists else { return nil }
    var positions: Set<Int64> = []
    var reached = new
    try database.select("SELECT old_revision, new_revision, positions FROM row_changes ORDER BY rowid DESC") {
      guard try $0.integer(1) == reached else { return true }
      reached = try $0.integer(0)
      positions.formUnion(try $0.string(2).split(separator: ",").compactMap { Int64($0) })
      return reached != old && positions.count <= 10 * Self.positionLimit
    }
    return reached == old ? positions : nil
  }

  private var exists: Bool {
    get throws {
      try database.first("SELECT 1 FROM sqlite_master WHERE sql = ?", Self.definition.description) { _ in } != nil
    }
  }
}

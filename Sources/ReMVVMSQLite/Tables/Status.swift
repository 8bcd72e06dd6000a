/// The one record that describes the database as a whole. The defaults are those of one that does not exist yet.
struct Status {
  /// How far the takeover of the `Predecessors` has got. Each step is durable before the next, so a kill loses nothing.
  enum Takeover: Int64 {
    case notStarted
    /// The database has the slices, and they may still exist.
    case imported
    case finished
  }

  var schemaVersion: Int = 1
  var takeover: Takeover = .notStarted
  /// The number of clears whose bytes may still be on the disk.
  var clears: Int64 = 0

  static func read(in database: Connection) throws -> Status {
    try DatabaseSchema.checkVersion(of: database)
    let status: Status?? = try database.first("SELECT schema_version, takeover, clears FROM status") {
      guard let version = Int(exactly: try $0.integer(0)), let takeover = Takeover(rawValue: try $0.integer(1)) else {
        return nil
      }
      return Status(schemaVersion: version, takeover: takeover, clears: try $0.integer(2))
    }
    guard case let status?? = status, status.schemaVersion >= 1, (0..<Int64.max).contains(status.clears) else {
      throw PersistenceFailure(.damaged, "it is damaged: its status is missing or out of range")
    }
    return status
  }

  func save(in database: Connection) throws {
    try database.run(
      """
      UPDATE status SET schema_version = ?1, takeover = ?2, clears = ?3
      WHERE (schema_version, takeover, clears) != (?1, ?2, ?3)
      """, Int64(schemaVersion), takeover.rawValue, clears)
  }
}

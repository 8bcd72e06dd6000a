/// The one record that describes the database as a whole.
struct Status {
  /// How far the takeover of a JSON file has got. Each step is durable before the next, so a kill loses nothing.
  enum Takeover: Int64 {
    case notStarted
    /// The database has the slices, and the file may still exist.
    case imported
    case finished
  }

  var schemaVersion = 1
  var takeover = Takeover.notStarted
  /// The number of clears whose bytes may still be on the disk.
  var clears: Int64 = 0

  /// That of a database that does not exist yet.
  init() {}

  init(in database: Connection) throws {
    try DatabaseSchema.checkVersion(of: database)
    let numbers = try database.first("SELECT schema_version, takeover, clears FROM status") {
      (version: try $0.integer(0), takeover: try $0.integer(1), clears: try $0.integer(2))
    }
    guard let numbers, let version = Int(exactly: numbers.version), version >= 1,
      let takeover = Takeover(rawValue: numbers.takeover), (0..<Int64.max).contains(numbers.clears)
    else { throw PersistenceFailure(.damaged, "it is damaged: its status is missing or out of range") }
    (schemaVersion, self.takeover, clears) = (version, takeover, numbers.clears)
  }

  func save(in database: Connection) throws {
    try database.run(
      """
      UPDATE status SET schema_version = ?1, takeover = ?2, clears = ?3
      WHERE (schema_version, takeover, clears) != (?1, ?2, ?3)
      """, Int64(schemaVersion), takeover.rawValue, clears)
  }
}

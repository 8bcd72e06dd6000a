/// The tables, and the marks in the file's header that say whose they are. `docs/file-formats.md` explains each column.
enum DatabaseSchema {
  private static let applicationID: Int64 = 0x5265_4D56  // "ReMV"
  private static let version: Int64 = 1

  private static let definitions: [StaticString] = [
    "CREATE TABLE status (schema_version INTEGER NOT NULL, takeover INTEGER NOT NULL, clears INTEGER NOT NULL)",
    "CREATE TABLE slices (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, revision INTEGER NOT NULL, value TEXT)",
    "CREATE TABLE slice_rows (slice INTEGER NOT NULL, id TEXT NOT NULL, position INTEGER NOT NULL, value TEXT NOT NULL)",
    "CREATE UNIQUE INDEX rows_by_id ON slice_rows (slice, id)",
    "CREATE INDEX rows_in_order ON slice_rows (slice, position)",
  ]

  /// Fills an empty file that nobody else can see yet, which therefore needs no journal until it is complete.
  static func create(in database: Connection) throws {
    try database.run("PRAGMA journal_mode = MEMORY")
    try database.writing {
      try database.run("PRAGMA application_id = 0x52654D56")
      try database.run("PRAGMA user_version = 1")
      for definition in definitions { try database.run(definition) }
      try database.run("INSERT INTO status VALUES (1, 0, 0)")
    }
    try database.run("PRAGMA journal_mode = WAL")
  }

  /// Refuses a file that is not ours, without changing it, and otherwise makes the connection ready for use.
  static func prepare(_ database: Connection) throws {
    try database.run("PRAGMA trusted_schema = OFF")
    try database.run("PRAGMA cell_size_check = ON")
    try database.reading {
      try checkVersion(of: database)
      try checkDefinitions(of: database)
    }
    // A copy that another tool has made may have lost this.
    try database.run("PRAGMA journal_mode = WAL")
    try database.run("PRAGMA journal_size_limit = 4194304")
    // A power cut cannot damage the file. Apple's `fullfsync` only orders the writes, so there it may lose the last commits.
    try database.run("PRAGMA synchronous = FULL")
    try database.run("PRAGMA fullfsync = ON")
    // Deleted data is overwritten.
    try database.run("PRAGMA secure_delete = ON")
    // Rebuilding the file in memory would take more than an extension may have.
    try database.run("PRAGMA temp_store = FILE")
  }

  /// A newer app can upgrade the file while this one has it open, so every transaction asks.
  static func checkVersion(of database: Connection) throws {
    guard try database.first("PRAGMA application_id", read: { try $0.integer() }) == applicationID else {
      throw PersistenceFailure(.foreign, "it is an SQLite database, but not saved state")
    }
    let found = try database.first("PRAGMA user_version") { try $0.integer() } ?? 0
    guard found <= version else { throw PersistenceFailure.newerFormat(Int(clamping: found), than: Int(version)) }
    guard found >= 1 else {
      throw PersistenceFailure(.damaged, "its user_version is \(found), but versions start at 1")
    }
  }

  /// A view or a trigger in the file would run its own SQL, which need never end.
  private static func checkDefinitions(of database: Connection) throws {
    var missing = Set(definitions.map(\.description))
    var hasTriggers = false
    try database.select("SELECT lower(type), sql FROM sqlite_master WHERE sql IS NOT NULL") {
      hasTriggers = try hasTriggers || $0.string(0) == "trigger"
      missing.remove(try $0.string(1))
      return true
    }
    guard missing.isEmpty, !hasTriggers else { throw PersistenceFailure(.damaged, "its tables have been altered") }
  }
}

import Foundation

#if canImport(Darwin)
  internal import SQLite3
#else
  internal import ReMVVMCSQLite
#endif

/// An open SQLite database, for one thread at a time.
///
/// SQL is a `StaticString`, so a value can only be bound, and never spliced in. The pointers are safe because this
/// object alone owns them, and releases them when it is deallocated.
final class Connection {
  /// How long a call waits for another process to finish.
  static let busySeconds: Int32 = 30

  private var handle: OpaquePointer?
  /// Prepared statements, by the address of their SQL.
  private var statements: [UnsafePointer<UInt8>: OpaquePointer] = [:]
  private let isInterrupted: Locked<Bool>

  /// Opens a file that exists. Nothing is read yet.
  ///
  /// - Parameter isInterrupted: Once it is set, a statement that is long or has to wait fails.
  init(_ path: String, isInterrupted: Locked<Bool>) throws {
    self.isInterrupted = isInterrupted
    try check(sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nil))
    // Safe: this object retains the flag until it has closed the connection.
    let flag = Unmanaged.passUnretained(isInterrupted).toOpaque()
    sqlite3_progress_handler(handle, 10_000, { isSet($0) ? 1 : 0 }, flag)
    sqlite3_busy_handler(
      handle,
      { flag, attempts in
        guard attempts < Connection.busySeconds * 200, !isSet(flag) else { return 0 }
        // At uneven times, or a process that writes without a pause could keep this one out.
        sqlite3_sleep(.random(in: 1...9))
        return 1
      }, flag)
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close(handle)
  }

  /// Whether the file has been deleted, renamed or replaced since it was opened.
  var hasMoved: Bool {
    var hasMoved: Int32 = 0
    return sqlite3_file_control(handle, "main", SQLITE_FCNTL_HAS_MOVED, &hasMoved) == SQLITE_OK && hasMoved != 0
  }

  // MARK: Statements

  /// That of the last record to be inserted.
  var lastRowID: Int64 { sqlite3_last_insert_rowid(handle) }

  /// Returns the number of records that it changed, if it is an `INSERT`, `UPDATE` or `DELETE`.
  @discardableResult func run(_ sql: StaticString, _ values: any SQLValue...) throws -> Int {
    try step(sql, values) { _ in true }
    return Int(sqlite3_changes(handle))
  }

  /// Calls `read` for each result, while it returns true.
  func select(_ sql: StaticString, _ values: any SQLValue..., while read: (Record) throws -> Bool) throws {
    try step(sql, values, read)
  }

  /// Returns what `read` makes of the first result, or `nil` if there is none.
  func first<Value>(_ sql: StaticString, _ values: any SQLValue..., read: (Record) throws -> Value) throws -> Value? {
    var value: Value?
    try step(sql, values) {
      value = try read($0)
      return false
    }
    return value
  }

  private func step(_ sql: StaticString, _ values: [any SQLValue], _ read: (Record) throws -> Bool) throws {
    let statement = try prepare(sql)
    defer {
      sqlite3_reset(statement)
      sqlite3_clear_bindings(statement)
    }
    for (index, value) in values.enumerated() { try check(value.bind(to: statement, at: Int32(index + 1))) }
    while true {
      let code = sqlite3_step(statement)
      guard code == SQLITE_ROW else { return try check(code == SQLITE_DONE ? SQLITE_OK : code) }
      guard try read(Record(statement: statement)) else { return }
    }
  }

  private func prepare(_ sql: StaticString) throws -> OpaquePointer? {
    if let statement = statements[sql.utf8Start] { return statement }
    var statement: OpaquePointer?
    try check(sqlite3_prepare_v2(handle, sql.description, -1, &statement, nil))
    statements[sql.utf8Start] = statement
    return statement
  }

  // MARK: Transactions

  /// `body` sees the database as it was at one moment.
  func reading<Value>(_ body: () throws -> Value) throws -> Value { try transaction("BEGIN", body) }

  /// Applies all of `body` or none. It takes the lock first, since SQLite cannot wait for it later on.
  func writing<Value>(_ body: () throws -> Value) throws -> Value { try transaction("BEGIN IMMEDIATE", body) }

  private func transaction<Value>(_ begin: StaticString, _ body: () throws -> Value) throws -> Value {
    try run(begin)
    do {
      let value = try body()
      try run("COMMIT")
      return value
    } catch {
      // This fails if the error has rolled it back already.
      _ = try? run("ROLLBACK")
      throw error
    }
  }

  /// Moves the journal's pages into the file, and leaves the journal with no bytes.
  func emptyJournal() throws {
    let deadline = ContinuousClock.now + .seconds(Self.busySeconds)
    while true {
      let code = sqlite3_wal_checkpoint_v2(handle, nil, SQLITE_CHECKPOINT_TRUNCATE, nil, nil)
      guard code == SQLITE_BUSY, .now < deadline, !isInterrupted.value else { return try check(code) }
      // SQLite waits for readers and writers, but not for another process's checkpoint.
      sqlite3_sleep(10)
    }
  }

  // MARK: Errors

  private func check(_ code: Int32) throws {
    guard code != SQLITE_OK else { return }
    let message = String(cString: sqlite3_errmsg(handle))
    switch code & 0xFF {
    case SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR:
      throw PersistenceFailure(.damaged, "it is damaged or cut short: \(message)")
    case SQLITE_INTERRUPT,
      SQLITE_BUSY where isInterrupted.value:
      throw Interruption()
    case SQLITE_BUSY:
      throw PersistenceFailure(.storage, "another process has kept it busy for \(Self.busySeconds) seconds")
    case SQLITE_TOOBIG:
      throw PersistenceFailure(.tooLarge, "a value is over SQLite's limit of 1,000,000,000 bytes")
    case SQLITE_FULL:
      throw POSIXError(.ENOSPC)
    case SQLITE_AUTH:
      // Apple's build gives this for a protected file on a locked device.
      throw POSIXError(.EPERM)
    case SQLITE_IOERR, SQLITE_CANTOPEN:
      throw POSIXError(POSIXErrorCode(rawValue: sqlite3_system_errno(handle)) ?? .EIO)
    default:
      throw PersistenceFailure(.storage, message)
    }
  }
}

private func isSet(_ flag: UnsafeMutableRawPointer?) -> Bool {
  flag.map { Unmanaged<Locked<Bool>>.fromOpaque($0).takeUnretainedValue().value } == true
}

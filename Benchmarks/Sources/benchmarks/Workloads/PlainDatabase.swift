import Foundation

#if canImport(Darwin)
  import SQLite3
#else
  import ReMVVMCSQLite
#endif

/// SQLite with nothing on top, and the library's settings for durability. The pointers are its own, and are freed with it.
final class PlainDatabase {
  enum Value {
    case integer(Int)
    case real(Double)
    case text(String)
  }

  final class Statement {
    private let database: PlainDatabase
    private var handle: OpaquePointer?

    fileprivate init(_ sql: String, in database: PlainDatabase) {
      self.database = database
      sqlite3_prepare_v2(database.handle, sql, -1, &handle, nil)
    }

    deinit { sqlite3_finalize(handle) }

    /// Returns the number of rows that changed.
    @discardableResult func run(_ values: Value...) -> Int {
      bind(values)
      defer { sqlite3_reset(handle) }
      return sqlite3_step(handle) == SQLITE_DONE ? Int(sqlite3_changes(database.handle)) : 0
    }

    func rows<Row>(_ values: Value..., as make: (Statement) -> Row) -> [Row] {
      bind(values)
      defer { sqlite3_reset(handle) }
      var rows: [Row] = []
      while sqlite3_step(handle) == SQLITE_ROW { rows.append(make(self)) }
      return rows
    }

    func integer(_ column: Int32) -> Int { Int(sqlite3_column_int64(handle, column)) }
    func real(_ column: Int32) -> Double { sqlite3_column_double(handle, column) }
    func text(_ column: Int32) -> String { String(cString: sqlite3_column_text(handle, column)) }

    private func bind(_ values: [Value]) {
      // Safe: this is `SQLITE_TRANSIENT`, which Swift does not import. SQLite only compares it.
      let copying = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
      for (index, value) in zip(Int32(1)..., values) {
        switch value {
        case .integer(let number): sqlite3_bind_int64(handle, index, Int64(number))
        case .real(let number): sqlite3_bind_double(handle, index, number)
        case .text(let text): sqlite3_bind_text(handle, index, text, -1, copying)
        }
      }
    }
  }

  private let file: ScratchFile
  private var handle: OpaquePointer?

  init(_ file: ScratchFile) {
    self.file = file
    sqlite3_open(file.url.path, &handle)
    run("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
  }

  deinit { sqlite3_close(handle) }

  func run(_ sql: String) {
    precondition(sqlite3_exec(handle, sql, nil, nil, nil) == SQLITE_OK, "SQLite refused: \(sql)")
  }

  func prepare(_ sql: String) -> Statement { Statement(sql, in: self) }
}

import Foundation

#if canImport(Darwin)
  internal import SQLite3
#else
  internal import ReMVVMCSQLite
#endif

/// A value for a parameter of a statement.
protocol SQLValue {
  /// Returns SQLite's result code.
  func bind(to statement: OpaquePointer?, at index: Int32) -> Int32
}

extension Int64: SQLValue {
  func bind(to statement: OpaquePointer?, at index: Int32) -> Int32 { sqlite3_bind_int64(statement, index, self) }
}

extension String: SQLValue {
  func bind(to statement: OpaquePointer?, at index: Int32) -> Int32 {
    sqlite3_bind_text64(statement, index, self, UInt64(utf8.count), copyAtOnce, UInt8(SQLITE_UTF8))
  }
}

/// JSON, which is stored as text so that SQLite's own tools can show and query it.
extension Data: SQLValue {
  func bind(to statement: OpaquePointer?, at index: Int32) -> Int32 {
    // Safe: SQLite copies the bytes, up to their count, before it returns.
    withUnsafeBytes {
      let text = $0.baseAddress?.assumingMemoryBound(to: CChar.self)
      return sqlite3_bind_text64(statement, index, text, UInt64($0.count), copyAtOnce, UInt8(SQLITE_UTF8))
    }
  }
}

/// `SQLITE_TRANSIENT`, which Swift does not import. The cast is safe because SQLite compares it, and never calls it.
private var copyAtOnce: sqlite3_destructor_type { unsafeBitCast(-1, to: sqlite3_destructor_type.self) }

/// One result of a query. It is valid only during the call that receives it.
///
/// A damaged file can have any type in any column, so each is checked.
struct Record {
  let statement: OpaquePointer?

  func integer(_ column: Int32 = 0) throws -> Int64 {
    guard sqlite3_column_type(statement, column) == SQLITE_INTEGER else { throw failure(column, "an integer") }
    return sqlite3_column_int64(statement, column)
  }

  func string(_ column: Int32 = 0) throws -> String { String(decoding: try text(column), as: UTF8.self) }

  func data(_ column: Int32 = 0) throws -> Data { Data(try text(column)) }

  /// Safe: SQLite keeps the bytes until the next step, and each caller copies them at once.
  func text(_ column: Int32) throws -> UnsafeBufferPointer<UInt8> {
    guard let start = sqlite3_column_text(statement, column) else { throw failure(column, "text") }
    return UnsafeBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
  }

  private func failure(_ column: Int32, _ expected: String) -> PersistenceFailure {
    let name = sqlite3_column_name(statement, column).map { String(cString: $0) } ?? "value"
    return PersistenceFailure(.damaged, "it is damaged: a record's \(name) is not \(expected)")
  }
}

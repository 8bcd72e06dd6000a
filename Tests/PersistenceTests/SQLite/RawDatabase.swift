import Foundation
import Testing

#if canImport(Darwin)
  import SQLite3
#else
  import ReMVVMCSQLite
#endif

/// A database as another program sees it. The pointers are its own, and are freed with it.
final class RawDatabase {
  private var handle: OpaquePointer?

  init(_ url: URL) throws {
    try #require(sqlite3_open(url.path, &handle) == SQLITE_OK)
    sqlite3_busy_timeout(handle, 30_000)
  }

  deinit { sqlite3_close(handle) }

  func run(_ script: String) throws {
    try #require(sqlite3_exec(handle, script, nil, nil, nil) == SQLITE_OK, "\(String(cString: sqlite3_errmsg(handle)))")
  }

  /// The first column of each result.
  func column(_ query: String) throws -> [String] {
    var statement = OpaquePointer?.none
    var values = [String]()
    try #require(sqlite3_prepare_v2(handle, query, -1, &statement, nil) == SQLITE_OK)
    defer { sqlite3_finalize(statement) }
    while sqlite3_step(statement) == SQLITE_ROW {
      values.append(sqlite3_column_text(statement, 0).map { String(cString: $0) } ?? "NULL")
    }
    return values
  }
}

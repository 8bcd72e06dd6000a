import Foundation
import ReMVVMSQLite

#if canImport(Darwin)
  import SQLite3
#else
  import ReMVVMCSQLite
#endif

extension Workload {
  private static let rows = 100_000

  static let database: [Workload] = [
    Workload(
      name: "save-one", budgets: [.baselineTimes(10), .bytes(atMost: 32_000)], countedOperations: 64, checksum: 1,
      library: saveOne, baseline: plainSaveOne,
      bytes: {
        // Enough saves for the journal to be copied into the database several times.
        let loop = saveOne()
        let saves = 2_000
        return bytesWritten { precondition(loop(saves) == saves) }.map { Double($0) / Double(saves) }
      }),
    Workload(
      name: "launch", budgets: [.baselineTimes(1.5)], countedOperations: 1, checksum: rows,
      library: {
        let file = filledDatabase(count: rows)
        return summing { _ in waitFor { try await Launch(file).loaded().store.state.count } ?? 0 }
      },
      baseline: {
        let json = (try? JSONEncoder().encode(Message.list(rows))) ?? Data()
        return summing { _ in (try? JSONDecoder().decode([Message].self, from: json).count) ?? 0 }
      },
      longestHold: {
        // The stores are kept, since an app does not free its state at launch.
        var launches: [Launch] = []
        let file = filledDatabase(count: rows)
        return longestWaitForMainActor { for _ in 0..<5 { launches.append(try await Launch(file).loaded()) } }
      }),
  ]

  /// Rows far apart, so that each save is to another page.
  private static func editedID(_ number: Int) -> Int { number * 7_919 % rows }

  private static func saveOne() -> Loop {
    let file = filledDatabase(count: rows)
    var edits = 0
    let app = waitFor { try await Launch(file).loaded() }
    return { iterations in
      guard let app else { return 0 }
      let saves = waitFor {
        for _ in 0..<iterations {
          edits += 1
          app.store.dispatch(action: Flag(id: editedID(edits)))
          try await app.saved.flush()
        }
        return iterations
      }
      return saves ?? 0
    }
  }

  private static func plainSaveOne() -> Loop {
    let database = PlainDatabase(Message.list(rows))
    var edits = 0
    return summing { _ in
      edits += 1
      return database.toggleFlag(id: editedID(edits))
    }
  }
}

/// A table with a column for each field, and the library's settings for durability.
/// The pointers are its own, and are freed with it.
private final class PlainDatabase {
  private let file = ScratchFile()
  private var handle: OpaquePointer?
  private var update: OpaquePointer?

  init(_ messages: [Message]) {
    sqlite3_open(file.url.path, &handle)
    let schema = """
      PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
      CREATE TABLE messages (id INTEGER PRIMARY KEY, folder, date, subject, flag DEFAULT 0); BEGIN
      """
    sqlite3_exec(handle, schema, nil, nil, nil)
    var insert: OpaquePointer?
    sqlite3_prepare_v2(handle, "INSERT INTO messages VALUES (?, ?, ?, ?, 0)", -1, &insert, nil)
    for message in messages {
      sqlite3_bind_int64(insert, 1, Int64(message.id))
      sqlite3_bind_int64(insert, 2, Int64(message.folder))
      sqlite3_bind_double(insert, 3, message.date)
      message.subject.withCString {
        sqlite3_bind_text(insert, 4, $0, -1, nil)
        sqlite3_step(insert)
      }
      sqlite3_reset(insert)
    }
    sqlite3_finalize(insert)
    sqlite3_exec(handle, "COMMIT", nil, nil, nil)
    sqlite3_prepare_v2(handle, "UPDATE messages SET flag = NOT flag WHERE id = ?", -1, &update, nil)
  }

  deinit {
    sqlite3_finalize(update)
    sqlite3_close(handle)
  }

  /// Commits, and returns the number of rows that changed.
  func toggleFlag(id: Int) -> Int {
    defer { sqlite3_reset(update) }
    sqlite3_bind_int64(update, 1, Int64(id))
    return sqlite3_step(update) == SQLITE_DONE ? Int(sqlite3_changes(handle)) : 0
  }
}

import Foundation
import ReMVVMSQLite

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
      name: "launch-short-rows", budgets: [.baselineTimes(1.5)], countedOperations: 1, checksum: rows,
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
    let file = ScratchFile()
    let database = PlainDatabase(file)
    database.run("CREATE TABLE messages (id INTEGER PRIMARY KEY, folder, date, subject, flag DEFAULT 0); BEGIN")
    let insert = database.prepare("INSERT INTO messages VALUES (?, ?, ?, ?, 0)")
    for row in Message.list(rows) {
      insert.run(.integer(row.id), .integer(row.folder), .real(row.date), .text(row.subject))
    }
    database.run("COMMIT")
    let update = database.prepare("UPDATE messages SET flag = NOT flag WHERE id = ?")
    var edits = 0
    return summing { _ in
      edits += 1
      return update.run(.integer(editedID(edits)))
    }
  }
}

import Foundation
import ReMVVMSQLite
import TestSupport
import Testing

@MainActor struct DatabaseTests {
  let folder: Folder
  var storage: SQLiteStorage { SQLiteStorage(folder.database) }

  init() throws {
    folder = try Folder()
  }

  private func writeFixture(then script: String = "") throws {
    try RawDatabase(folder.database).run(String(decoding: fixture("version-1.sql"), as: UTF8.self) + script)
  }

  @Test func aVersionOneDatabaseOpensAndCanBeEdited() async throws {
    try writeFixture()
    let app = App(notesIn: storage)
    let notes = [Note(id: 8, text: "first"), Note(id: 7, text: "second"), Note(id: 1 << 53 + 1, text: "third")]
    #expect(app.state == Notebook(notes: Entities(notes), title: "Zoë's notes"))
    try await app.save { $0.notes.insert(Note(id: 1), at: 2) }
    #expect(App(notesIn: storage).state == app.state)
  }

  @Test func eachRowIsARecordAndOnlyThoseThatChangeAreWritten() async throws {
    let app = App(notesIn: storage)
    try await app.save { $0.notes = Entities((1...1000).map { Note(id: $0) }) }
    let raw = try RawDatabase(folder.database)
    try raw.run("CREATE TEMP TABLE before AS SELECT rowid AS record, * FROM slice_rows")
    try await app.save {
      $0.notes[id: 5]?.text = "edited"
      $0.notes.move(id: 900, before: 2)
      $0.notes.insert(Note(id: 0), at: 500)
      $0.notes.remove(id: 7)
    }
    let written = try raw.column("SELECT id FROM (SELECT rowid, * FROM slice_rows EXCEPT SELECT * FROM before)")
    #expect(written.sorted() == ["0", "5", "900"])
    #expect(try raw.column("SELECT id FROM slice_rows ORDER BY position") == app.state.ids.map(String.init))
  }

  @Test func anEditThatARowsEqualityIgnoresIsSavedWithTheNextChange() async throws {
    struct Row: Identifiable, Codable, Equatable {
      let id: Int
      var text = ""
      static func == (left: Row, right: Row) -> Bool { left.id == right.id }
    }
    let app = App(storage, state: Entities<Row>(), slices: ["rows": .at(\.self)])
    try await app.save { $0 = [Row(id: 1)] }
    app.edit { $0[id: 1]?.text = "edited" }
    try await app.save { $0.append(Row(id: 2)) }
    #expect(storage.text.contains("edited"))
  }

  @Test func unchangedStateWritesNothing() async throws {
    let app = App(notesIn: storage)
    try await app.save { $0 = Notebook(notes: [Note(id: 1)], title: "a") }
    let raw = try RawDatabase(folder.database)
    let saved = app.state
    let before = try raw.column("PRAGMA data_version")
    for app in [app, App(notesIn: storage)] {
      app.edit { $0 = Notebook() }
      try await app.save { $0 = saved }
    }
    #expect(try raw.column("PRAGMA data_version") == before)
  }

  @Test func aSaveThatFailsHalfWayChangesNoSlice() async throws {
    let app = App(notesIn: storage)
    try await app.save { $0 = Notebook(notes: [Note(id: 1, text: "a")], title: "old") }
    let raw = try RawDatabase(folder.database)
    let old = app.state
    try raw.run("CREATE UNIQUE INDEX obstacle ON slice_rows (length(value))")
    await #expect(throws: PersistenceError.self) {
      try await app.save { $0 = Notebook(notes: [Note(id: 2, text: "b"), Note(id: 3, text: "c")], title: "new") }
    }
    #expect(App(notesIn: storage).state == old)

    try raw.run("DROP INDEX obstacle")
    try await app.saved.flush()
    #expect(App(notesIn: storage).state == app.state)
  }

  @Test func readingCreatesNoFile() async throws {
    let app = App(notesIn: storage, loadsInBackground: true)
    try await app.saved.load()
    #expect(folder.names.isEmpty && storage.data == nil)
  }

  @Test func theDatabaseItsJournalAndItsBackupAreTheOwnersAlone() async throws {
    try storage.write(file(#""title":1"#))
    let app = App(notesIn: storage, loadsInBackground: true)
    try await app.saved.load(ifDamaged: .keepReadableSlices)
    try await app.saved.flush()
    #expect(folder.names == ["", "-shm", "-wal", ".unreadable-1"].map { "state.sqlite" + $0 })
    for name in folder.names {
      let attributes = try FileManager.default.attributesOfItem(atPath: "\(folder.url.path)/\(name)")
      #expect(attributes[.posixPermissions] as? Int == 0o600)
    }
    extendLifetime(app)
  }

  @Test(arguments: [
    ("PRAGMA application_id = 0", PersistenceError.Cause.foreign, "not saved state"),
    ("PRAGMA user_version = 2", .newer, "format 2"),
    ("PRAGMA user_version = 0", .damaged, "versions start at 1"),
    ("UPDATE status SET schema_version = 2", .newer, "schema version 2"),
    ("UPDATE status SET schema_version = -9223372036854775807", .damaged, "out of range"),
    ("DELETE FROM status", .damaged, "status is missing"),
    ("DROP INDEX rows_by_id", .damaged, "altered"),
    ("CREATE TRIGGER loop AFTER UPDATE ON slices BEGIN DELETE FROM slice_rows; END", .damaged, "altered"),
    ("UPDATE slice_rows SET position = 9223372036854775807", .damaged, "position is out of range"),
    ("UPDATE slice_rows SET position = 'last'", .damaged, "position is not an integer"),
    ("UPDATE slice_rows SET value = '{\"id\":true}' WHERE id = '7'", .damaged, "slices.notes.1.id"),
  ])
  func anUnreadableDatabaseGivesItsCauseAndIsLeftAlone(script: String, cause: PersistenceError.Cause, text: String)
    async throws
  {
    try writeFixture(then: script)
    let before = try Data(contentsOf: folder.database)
    let error = await #expect(throws: PersistenceError.self) { try await App(notesIn: storage).save { $0.title = "a" } }
    #expect(error?.cause == cause && error?.description.contains(text) == true)
    #expect(try Data(contentsOf: folder.database) == before)
  }

  @Test func rowsThatAreNotRegisteredAreNotRead() async throws {
    try writeFixture(then: "UPDATE slice_rows SET position = 'unreadable'")
    try await App(storage).save { $0.count = 1 }
    #expect(try RawDatabase(folder.database).column("SELECT count(*) FROM slice_rows") == ["3"])
  }

  @Test func aClearThatAKillCutShortIsFinishedAtTheNextLaunch() async throws {
    try writeFixture(then: "PRAGMA secure_delete = OFF; DELETE FROM slice_rows; UPDATE status SET clears = 1")
    #expect(try folder.contains("second"))
    await App(notesIn: storage).idle()
    #expect(try !folder.contains("second"))
  }

  @Test func anUpdateThatChangesWhatARowsIDIsKeepsEditsWorking() async throws {
    struct ByText: Identifiable, Codable, Equatable {
      let text: String
      var id: String { text }
    }
    try writeFixture()
    try await App(storage, state: Entities<ByText>(), slices: ["notes": .at(\.self)]).save { $0.remove(id: "second") }
    #expect(
      App(storage, state: Entities<ByText>(), slices: ["notes": .at(\.self)]).state.map(\.id) == ["first", "third"])
  }

  @Test func theDatabaseIsClosedWithItsStore() async throws {
    let clock: AppClock
    do {
      let app = App(notesIn: storage)
      try await app.save { $0.title = "a" }
      #expect(try !Data(contentsOf: folder.url.appending(path: "state.sqlite-wal")).isEmpty)
      clock = app.clock
    }
    await clock.settle()
    // The last connection to close empties the journal. Apple's SQLite leaves the empty file.
    let journal = try? Data(contentsOf: folder.url.appending(path: "state.sqlite-wal"))
    #expect(journal?.count ?? 0 == 0)
  }
}

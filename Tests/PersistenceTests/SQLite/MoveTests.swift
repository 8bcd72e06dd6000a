import Foundation
import ReMVVMSQLite
import ReMVVMTesting
import Testing

/// A database moves to an app group's folder.
@MainActor struct MoveTests {
  let old: Folder
  let group: Folder
  var storage: SQLiteStorage { SQLiteStorage(group.database, replacing: old.file, movingFrom: old.database) }
  let notebook = Notebook(notes: [Note(id: 2, text: "private"), Note(id: 1)], title: "old")

  init() throws {
    old = try Folder()
    group = try Folder()
  }

  /// The app that it returns has the database open, so the last commit is only in the journal.
  private func saveOld() async throws -> App<Notebook> {
    let app = App(notesIn: SQLiteStorage(old.database))
    try await app.save { $0 = notebook }
    app.store.kill()
    return app
  }

  @Test func everySliceMovesEvenIfItIsNotRegisteredAndNothingStays() async throws {
    let before = try await saveOld()
    try await App(storage).save { $0.count = 1 }
    #expect(App(notesIn: SQLiteStorage(group.database)).state == notebook && old.names.isEmpty)
    extendLifetime(before)
  }

  @Test func aKillBeforeTheFirstSaveLeavesItWhereItWas() async throws {
    _ = try await saveOld()
    App(notesIn: storage).store.kill()
    #expect(group.names.isEmpty && App(notesIn: storage).state == notebook)
  }

  @Test func aUserWhoHasSkippedTheDatabaseStillGetsTheFile() async throws {
    try await App(notesIn: old.storage).save { $0 = notebook }
    try await App(notesIn: storage).saved.flush()
    #expect(App(notesIn: SQLiteStorage(group.database)).state == notebook && old.names.isEmpty)
  }

  @Test func whatAnExtensionSavesFirstIsKeptOrBackedUp() async throws {
    _ = try await saveOld()
    try await App(SQLiteStorage(old.database)).save { $0.favourites = ["old"] }
    let migrations: Migrations = [2: { try $0.set("title", to: $0.value("title", as: String.self)?.uppercased()) }]
    let shared = SQLiteStorage(group.database)
    try await App(notesIn: shared, migrations: migrations).save { $0 = Notebook(notes: [Note(id: 3)], title: "widget") }
    try await App(shared, migrations: migrations).save { $0.favourites = ["shared"] }

    let app = App(storage, migrations: migrations)
    try await app.saved.flush()
    let notes = App(notesIn: shared, migrations: migrations).state
    #expect(app.state.favourites == ["old", "shared"] && notes.ids == [2, 1, 3] && notes.title == "OLD")
    #expect(app.errors.values.map(\.cause) == [.migration])
    #expect(SQLiteStorage(group.database.appendingPathExtension("unreadable-1")).text.contains("widget"))
  }

  @Test func aLogoutBeforeTheMoveReachesTheOldDatabaseAndItsBackups() async throws {
    _ = try await saveOld()
    try Data("private".utf8).write(to: old.database.appendingPathExtension("unreadable-1"))
    try await App(notesIn: storage).saved.clear()
    #expect(try old.names.isEmpty && !group.contains("private") && App(notesIn: storage).state == Notebook())
  }

  @Test func aMoveToWhereItIsChangesNothing() async throws {
    _ = try await saveOld()
    try await App(notesIn: SQLiteStorage(old.database, movingFrom: old.database)).save { $0.title = "new" }
    #expect(App(notesIn: SQLiteStorage(old.database)).state.ids == [2, 1])
  }
}

import Foundation
import ReMVVMSQLite
import TestSupport
import Testing

@MainActor struct TakeoverTests {
  let folder: Folder
  var storage: SQLiteStorage { SQLiteStorage(folder.database, replacing: folder.file) }
  let notes = file(#""notes":[{"id":2,"text":"private"},{"id":1,"text":""}],"title":"old""#)

  init() throws {
    folder = try Folder()
  }

  @Test func aVersionOneFileIsTakenOverWholeAndThenRemoved() async throws {
    try versionOneFile().write(to: folder.file)
    let app = App(storage)
    #expect(app.state.count == 9_007_199_254_740_993 && folder.names == ["state.json"])
    await app.idle()
    #expect(try SQLiteStorage(folder.database).data == versionOneFile() && !folder.names.contains("state.json"))
  }

  @Test func itsListsBecomeRowsAndItsMigrationsRun() async throws {
    try notes.write(to: folder.file)
    let migrations: Migrations = [2: { try $0.set("title", to: ($0.value("title", as: String.self) ?? "") + "er") }]
    try await App(notesIn: storage, migrations: migrations).save { $0.notes.append(Note(id: 3)) }
    #expect(try RawDatabase(folder.database).column("SELECT id FROM slice_rows ORDER BY position") == ["2", "1", "3"])
    #expect(App(notesIn: storage, migrations: migrations).state.title == "older")
  }

  @Test func aFileThatAKillHasLeftBehindIsRemovedUnread() async throws {
    try notes.write(to: folder.file)
    try await App(notesIn: storage).save { $0.notes.remove(id: 2) }
    try notes.write(to: folder.file)
    try RawDatabase(folder.database).run("UPDATE status SET takeover = 1")
    let app = App(notesIn: storage)
    await app.idle()
    #expect(app.state.ids == [1] && !folder.names.contains { $0.hasPrefix("state.json") })
  }

  @Test func whatAnOlderVersionSavesAfterTheTakeoverIsSetAsideAndReported() async throws {
    try notes.write(to: folder.file)
    try await App(notesIn: storage).saved.flush()
    try await App(notesIn: folder.storage).save { $0.title = "downgraded" }
    let app = App(notesIn: storage)
    #expect(app.state.ids == [2, 1] && app.errors.values.map(\.location) == [folder.file.path])
    #expect(FileStorage(folder.file.appendingPathExtension("unreadable-1")).text.contains("downgraded"))
  }

  @Test(arguments: [true, false]) func aLogoutByAnExtensionThatKnowsNothingOfTheFileCoversIt(clearsAll: Bool)
    async throws
  {
    try notes.write(to: folder.file)
    let widget = App(notesIn: SQLiteStorage(folder.database))
    if clearsAll { try await widget.saved.clear() } else { try await widget.saved.clear { $0 != "title" } }
    let app = App(notesIn: storage)
    try await app.saved.flush()
    #expect(try app.state == Notebook(title: clearsAll ? "" : "old") && !folder.contains("private"))
  }

  @Test(arguments: [true, false]) func whatAnExtensionSavesFirstIsKeptWithIt(beforeTheLoad: Bool) async throws {
    try notes.write(to: folder.file)
    let widget = App(notesIn: SQLiteStorage(folder.database))
    if beforeTheLoad { try await widget.save { $0.notes.append(Note(id: 3)) } }
    let app = App(notesIn: storage)
    try await widget.save { $0.notes.append(Note(id: 4)) }
    try await app.saved.flush()
    let state = App(notesIn: storage).state
    #expect(state.ids == (beforeTheLoad ? [2, 1, 3, 4] : [2, 1, 4]) && state.title == "old")
  }

  @Test func ofTwoProcessesThatTakeItOverTheSecondUndoesNothing() async throws {
    try notes.write(to: folder.file)
    let first = App(notesIn: storage)
    let second = App(notesIn: storage)
    try await first.save { $0.notes.remove(id: 2) }
    try await second.save { $0.notes.append(Note(id: 3)) }
    #expect(App(notesIn: storage).state.ids == [1, 3])
  }

  @Test(arguments: [true, false]) func aClearBeforeTheFirstSaveReachesTheFile(clearsAll: Bool) async throws {
    try notes.write(to: folder.file)
    let app = App(notesIn: storage)
    if clearsAll { try await app.saved.clear() } else { try await app.saved.clear { $0 == "notes" } }
    #expect(try !folder.contains("private"))
    #expect(App(notesIn: storage).state == Notebook(title: clearsAll ? "" : "old"))
  }

  @Test func anUnreadableFileIsNamedAndSetAsideWithoutTheDatabase() async throws {
    try await App(notesIn: SQLiteStorage(folder.database)).save { $0.title = "kept" }
    try notes.dropLast(5).write(to: folder.file)
    let app = App(notesIn: storage, loadsInBackground: true)
    let error = await #expect(throws: PersistenceError.self) { try await app.saved.load() }
    #expect(error?.location == folder.file.path && error?.cause == .damaged)
    try await app.saved.load(ifDamaged: .startAfresh)
    #expect(app.state.title == "kept" && folder.names.contains("state.json.unreadable-1"))
  }

  @Test func startingAfreshByHandSetsBothAside() async throws {
    try notes.write(to: folder.file)
    try Data("broken".utf8).write(to: folder.database)
    let app = App(notesIn: storage)
    try app.saved.startAfresh()
    try await app.save { $0.title = "new" }
    #expect(App(notesIn: storage).state == Notebook(title: "new"))
    #expect(Set(folder.names).isSuperset(of: ["state.json.unreadable-1", "state.sqlite.unreadable-1"]))
  }

  @Test func aDatabaseIsNotTakenForADamagedFile() throws {
    try storage.write(notes)
    #expect(App(FileStorage(folder.database)).saved.loadError?.cause == .storage)
  }

  @Test func aFileWithAnUnreadableSliceIsBackedUpBeforeItIsRemoved() async throws {
    let original = file(#""notes":[{"id":1,"text":""}],"title":5"#)
    try original.write(to: folder.file)
    let app = App(notesIn: storage, loadsInBackground: true)
    try await app.saved.load(ifDamaged: .keepReadableSlices)
    try await app.saved.flush()
    #expect(App(notesIn: storage).state == Notebook(notes: [Note(id: 1)]))
    #expect(try Data(contentsOf: folder.file.appendingPathExtension("unreadable-1")) == original)
  }

  @Test(arguments: [true, false]) func aDatabaseAtTheFilesOwnURLIsAMistakeThatLosesNothing(replaces: Bool) async throws
  {
    try notes.write(to: folder.file)
    let app = App(notesIn: SQLiteStorage(folder.file, replacing: replaces ? folder.file : nil), loadsInBackground: true)
    let error = await #expect(throws: PersistenceError.self) { try await app.saved.load(ifDamaged: .startAfresh) }
    #expect(error?.description.contains("give the database another URL") == true)
    #expect(try Data(contentsOf: folder.file) == notes)
  }
}

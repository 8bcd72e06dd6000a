import Foundation
import ReMVVMPersistence
import TestSupport
import Testing

/// Each `App` stands for a process, such as an app and its extension. `ProcessTests` has real ones.
@Suite(.onEachStorage) @MainActor struct SharingTests {
  let storage = makeStorage()

  private func twoApps() async throws -> (App<Notebook>, App<Notebook>) {
    let app = App(notesIn: storage)
    try await app.save { $0 = Notebook(notes: Entities((1...4).map { Note(id: $0) }), title: "a") }
    return (app, App(notesIn: storage))
  }

  @Test func neitherErasesTheOthersSlicesOrRowsEvenAtTheFirstSave() async throws {
    let app = App(notesIn: storage)
    let widget = App(notesIn: storage)
    let other = App(storage)
    try await app.save { $0 = Notebook(notes: [Note(id: 1)], title: "a") }
    try await other.save { $0.count = 1 }
    try await widget.save { $0.notes.append(Note(id: 2)) }
    try await app.save { $0.notes.append(Note(id: 3)) }
    #expect(App(notesIn: storage).state == Notebook(notes: Entities((1...3).map { Note(id: $0) }), title: "a"))
    #expect(App(storage).state.count == 1)
  }

  @Test func aLoadTakesInTheOthersChangesAndKeepsUnsavedOnes() async throws {
    let (app, widget) = try await twoApps()
    app.edit {
      $0.notes[id: 1]?.text = "app"
      $0.notes.remove(id: 2)
    }
    try await widget.save {
      $0.notes[id: 3]?.text = "widget"
      $0.notes.move(id: 4, before: 1)
      $0.title = "b"
    }
    try await app.saved.load()
    #expect(
      app.state == Notebook(notes: [Note(id: 4), Note(id: 1, text: "app"), Note(id: 3, text: "widget")], title: "b"))
    try await app.saved.flush()
    try await widget.saved.load()
    #expect(widget.state == app.state)
  }

  @Test func changesMadeBeforeOurOwnSaveAreStillTakenIn() async throws {
    let (app, widget) = try await twoApps()
    try await widget.save { $0.notes.remove(id: 1) }
    try await app.save { $0.notes.remove(id: 2) }
    try await app.saved.load()
    #expect(app.state.ids == [3, 4])
  }

  @Test func editsToTwoFieldsOfOneRowAreBothKept() async throws {
    let (app, widget) = try await twoApps()
    try await widget.save { $0.notes[id: 1]?.text += "widget" }
    try await app.save { $0.notes[id: 1]?.text += " app" }
    #expect(app.state.notes[id: 1]?.text == "widget app" && App(notesIn: storage).state == app.state)
  }

  @Test func editsToOneValueAreBothKeptAndTheRestOfTheStateIsAsItWas() async throws {
    let app = App(storage)
    let widget = App(storage)
    app.edit { $0.unsaved = 7 }
    app.edit { $0.favourites.append("\($0.unsaved)") }
    app.edit { $0.unsaved += 1 }
    app.edit { $0.count += 1 }
    try await widget.save {
      $0.favourites.append("widget")
      $0.count += 1
    }
    try await app.saved.flush()
    #expect(app.state == AppState(favourites: ["widget", "7"], count: 2, unsaved: 8))
    #expect(App(storage).state == AppState(favourites: ["widget", "7"], count: 2))
  }

  @Test func anEditByPositionStillMeansItsRow() async throws {
    let (app, widget) = try await twoApps()
    app.edit { $0.notes.remove(at: 3) }
    try await widget.save { $0.notes.remove(at: 0) }
    try await app.saved.flush()
    #expect(App(notesIn: storage).state.ids == [2, 3])
  }

  @Test func anEditToARowThatTheOtherHasRemovedDoesNotBringItBack() async throws {
    let (app, widget) = try await twoApps()
    try await widget.save { $0.notes.remove(id: 1) }
    try await app.save { $0.notes[id: 1]?.text = "late" }
    #expect(App(notesIn: storage).state.ids == [2, 3, 4])
  }

  @Test func twoPersistencesShareOneMemoryStorage() async throws {
    let memory = MemoryStorage()
    let apps = [App(memory), App(memory)]
    let tasks = apps.map { app in Task { for _ in 0..<50 { try await app.save { $0.count += 1 } } } }
    for task in tasks { try await task.value }
    #expect(App(memory).state.count == 100)
  }

  @Test(arguments: [true, false]) func aLogoutInOneProcessEndsTheAccountInTheOther(clearsAll: Bool) async throws {
    let (app, widget) = try await twoApps()
    widget.edit {
      $0.notes.append(Note(id: 5, text: "private"))
      $0.title = "b"
    }
    widget.edit(after: 10) { $0.notes.append(Note(id: 6, text: "private")) }
    if clearsAll { try await app.saved.clear() } else { try await app.saved.clear { $0 != "title" } }
    try await app.save { $0.notes.append(Note(id: 7)) }

    let error = await #expect(throws: PersistenceError.self) { try await widget.saved.flush() }
    await widget.idle()
    try await widget.save { $0.notes.append(Note(id: 8)) }
    #expect(error?.cause == .cleared && widget.state.ids == [7, 8] && widget.state.title == (clearsAll ? "" : "b"))
    #expect(try App(notesIn: storage).state == widget.state && !EachStorage.folder.contains("private"))
  }

  @Test(arguments: [true, false]) func aSliceThatWasNeverSavedEndsWithALogoutButNotWithAnotherSlice(logsOut: Bool)
    async throws
  {
    let app = App(notesIn: storage)
    let widget = App(storage)
    widget.edit { $0.count = 1 }
    try await app.saved.clear { logsOut ? $0 != "title" : $0 == "notes" }
    try? await widget.saved.flush()
    #expect(App(storage).state.count == (logsOut ? 0 : 1))
  }

  @Test func anOlderProcessCannotWriteOnceTheDatabaseIsMigrated() async throws {
    let (old, _) = try await twoApps()
    try await App(notesIn: storage, migrations: [2: { _ in }]).saved.flush()
    let error = await #expect(throws: PersistenceError.self) { try await old.save { $0.title = "old" } }
    #expect(error?.cause == .newer && !storage.text.contains("old"))
  }

  @Test func aMigrationIsRepeatedIfAnOlderProcessWritesBeforeItIsSaved() async throws {
    let (old, _) = try await twoApps()
    let shout: Migrations = [2: { try $0.set("title", to: $0.value("title", as: String.self)?.uppercased()) }]
    let new = App(notesIn: storage, migrations: shout)
    try await old.save { $0.title = "b" }
    try await new.saved.flush()
    #expect(App(notesIn: storage, migrations: shout).state.title == "B")
  }

  /// The model: each process edits only rows of its own, so the database must have exactly what each last flushed.
  @Test(arguments: 0..<6 as Range<UInt64>) func randomUseByTwoProcessesMatchesAModel(seed: UInt64) async throws {
    var random = SeededRandom(seed: seed)
    let apps = [App(notesIn: storage), App(notesIn: storage)]
    var edited = [[Int: Note]](repeating: [:], count: 2)
    var flushed = [[Int: Note]](repeating: [:], count: 2)
    func byID(_ notes: Entities<Note>) -> [Int: Note] { Dictionary(uniqueKeysWithValues: notes.map { ($0.id, $0) }) }

    for step in 0..<300 {
      let id = Int.random(in: 0..<30, using: &random)
      let me = id % 2
      let app = apps[id % 2]
      let anchor = Int.random(in: 0..<30, using: &random)
      switch Int.random(in: 0..<8, using: &random) {
      case 0..<3:
        edited[me][id] = Note(id: id, text: "\(step)")
        app.edit { $0.notes.upsert(Note(id: id, text: "\(step)")) }
      case 3:
        edited[me][id] = nil
        app.edit { $0.notes.remove(id: id) }
      case 4:
        app.edit { $0.notes.move(id: id, before: anchor) }
      case 5:
        try await app.saved.load()
        try #require(byID(app.state.notes) == edited[me].merging(flushed[1 - me]) { $1 })
      default:
        try await app.saved.flush()
        flushed[me] = edited[me]
        try #require(byID(App(notesIn: storage).state.notes) == flushed[0].merging(flushed[1]) { $1 })
      }
    }
    for app in apps { try await app.saved.flush() }
    for app in apps { try await app.saved.load() }
    #expect(apps[0].state == apps[1].state && apps[0].state == App(notesIn: storage).state)
  }
}

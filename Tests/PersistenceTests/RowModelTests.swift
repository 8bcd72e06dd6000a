import Foundation
import ReMVVMPersistence
import ReMVVMTesting
import TestSupport
import Testing

@Suite(.onEachStorage) @MainActor struct RowModelTests {
  let storage = makeStorage()

  @Test(arguments: 0..<8 as Range<UInt64>) func editsFlushesAndRelaunchesReloadTheSameRowsInOrder(seed: UInt64)
    async throws
  {
    var random = SeededRandom(seed: seed)
    var app = App(notesIn: storage)
    var model = [Note]()
    var flushed = [Note]()
    var nextID = 0
    func position(_ end: Int) -> Int { Int.random(in: 0...end, using: &random) }

    for step in 0..<400 {
      switch Int.random(in: 0..<20, using: &random) {
      case 0..<5:
        let index = [0, model.count, model.count / 2, position(model.count)][position(3)]
        let new = (0...position(3)).map { Note(id: nextID + $0) }
        nextID += new.count
        model.insert(contentsOf: new, at: index)
        app.edit { for note in new.reversed() { $0.notes.insert(note, at: index) } }
      case 5..<8 where !model.isEmpty:
        let id = model.remove(at: position(model.count - 1)).id
        app.edit { $0.notes.remove(id: id) }
      case 8..<11 where !model.isEmpty:
        let index = position(model.count - 1)
        model[index].text = "\(step)"
        app.edit { [note = model[index]] in $0.notes[id: note.id] = note }
      case 11..<13 where !model.isEmpty:
        let note = model.remove(at: position(model.count - 1))
        let index = position(model.count)
        model.insert(note, at: index)
        let next = model.dropFirst(index + 1).first?.id
        app.edit { $0.notes.move(id: note.id, before: next) }
      case 13:
        model = Array((Bool.random(using: &random) ? model.shuffled(using: &random) : model.reversed()).dropLast())
        app.edit { [model] in $0.notes = Entities(model) }
      case 14:
        app.store.kill()
        app = App(notesIn: storage, loadsInBackground: true)
        try await app.saved.load()
        model = flushed
      case 15 where step % 5 == 0:
        try await app.saved.clear { $0 == "notes" }
        model = []
        flushed = []
      default:
        try await app.saved.flush()
        flushed = model
        try #require(Array(App(notesIn: storage).state.notes) == model)
      }
      try #require(Array(app.state.notes) == model)
    }
  }

  @Test(arguments: [true, false]) func rowsCanBeInsertedAtOnePlaceWithoutEnd(afterTheLast: Bool) async throws {
    let app = App(notesIn: storage)
    try await app.save { $0.notes = [Note(id: -1), Note(id: -2), Note(id: -3)] }
    for id in 0..<150 {
      try await app.save { $0.notes.insert(Note(id: id), at: afterTheLast ? id + 1 : 1) }
      if id % 10 == 9 { try #require(App(notesIn: storage).state == app.state) }
    }
  }

  @Test func namesAndTextAreNeverTakenForSQL() async throws {
    struct Row: Identifiable, Codable, Equatable { let id: String }
    let texts = ["", "'); DROP TABLE slices; --", "a\0b", "a\0c", "?1", "\"\\", "é👩‍👩‍👧", "1", "1.0"]
    let slices = Dictionary(
      uniqueKeysWithValues: texts.map { ($0, SavedSlice<[String: Entities<Row>]>.at(\.[name: $0])) })
    let app = App(storage, state: [:], slices: slices)
    try await app.save { for text in texts { $0[text] = Entities(texts.map(Row.init)) } }
    try await app.save { for text in texts { $0[text]?.remove(id: text) } }
    #expect(App(storage, state: [:], slices: slices).state == app.state)
  }

  @Test func aMigrationSeesRowsAsAnArrayAndCanRenameThem() async throws {
    try await App(storage, state: Notebook(), slices: ["old": .at(\.notes)]).save {
      $0.notes = [Note(id: 2), Note(id: 1)]
    }
    let migrations: Migrations = [
      2: { values in
        try values.set("notes", to: values.value("old", as: [Note].self)?.map { Note(id: $0.id * 10) })
        values.remove("old")
      }
    ]
    try await App(notesIn: storage, migrations: migrations).save { $0.notes.remove(id: 10) }
    #expect(App(notesIn: storage, migrations: migrations).state.ids == [20] && !storage.text.contains("old"))
  }

  @Test func rowsOfTheInitialStateAreSavedWithTheFirstEdit() async throws {
    let seeded = Notebook(notes: [Note(id: 1), Note(id: 2), Note(id: 3)])
    try await App(storage, state: seeded, slices: ["notes": .at(\.notes)]).save { $0.notes.remove(id: 2) }
    #expect(App(storage, state: seeded, slices: ["notes": .at(\.notes)]).state.ids == [1, 3])
  }

  @Test func filesThatAreDeletedWhileInUseAreWrittenAgainWhole() async throws {
    let app = App(notesIn: storage)
    try await app.save { $0 = Notebook(notes: [Note(id: 1)], title: "a") }
    try FileManager.default.removeItem(at: storage.url)
    try await app.saved.load()
    try await app.save { $0.notes.append(Note(id: 2)) }
    #expect(App(notesIn: storage).state == Notebook(notes: [Note(id: 1), Note(id: 2)], title: "a"))
  }
}

extension Dictionary where Value: ExpressibleByArrayLiteral {
  fileprivate subscript(name key: Key) -> Value {
    get { self[key] ?? [] }
    set { self[key] = newValue }
  }
}

import Foundation
import ReMVVMSQLite
import ReMVVMTesting
import TestSupport
import Testing

/// Counts how often it is decoded, under its `list`, so that tests can run side by side.
private struct Counted<ID: Codable & Hashable & Sendable>: Identifiable, Codable, Equatable {
  let id: ID
  var text = ""
  var list: Tally
}

private struct Tally: Codable, Equatable {
  private static let counts = Locked<[UUID: Int]>([:])
  private var id = UUID()

  init() {}

  init(from decoder: any Decoder) throws {
    id = try UUID(from: decoder)
    Self.counts.update { [id] in $0[id, default: 0] += 1 }
  }

  func encode(to encoder: any Encoder) throws { try id.encode(to: encoder) }

  @discardableResult func take() -> Int { Self.counts.update { $0.removeValue(forKey: id) } ?? 0 }
}

private struct Wrapped: Codable, Hashable, ExpressibleByIntegerLiteral {
  let number: Int

  init(integerLiteral: Int) { number = integerLiteral }
}

@MainActor private func open<Row: Codable & Equatable & Sendable>(
  _ storage: any StateStorage, as slice: SavedSlice<Entities<Row>> = .at(\.self), migrations: Migrations = [:]
) -> App<Entities<Row>> {
  App(storage, state: [], slices: ["rows": slice], migrations: migrations)
}

@MainActor struct LongListTests {
  private typealias Rows = Entities<Counted<Int>>

  private let folder: Folder
  private let storage: SQLiteStorage
  private let tally = Tally()
  private let app: App<Rows>

  init() async throws {
    folder = try Folder()
    storage = SQLiteStorage(folder.database)
    app = open(storage)
    try await app.save { [tally] in $0 = Entities((0..<1_200).map { Counted(id: $0, list: tally) }) }
    tally.take()
  }

  @Test func aLaunchDecodesEachRowOnceAndKeepsTheirOrder() async throws {
    try await app.save { $0.reverse() }
    #expect((open(storage) as App<Rows>).state == app.state && tally.take() == 1_200)
  }

  @Test func anotherProcessesEditsCostOnlyTheirRowsAndTheirNeighbours() async throws {
    let other: App<Rows> = open(storage)
    try await other.save { $0[id: 7]?.text = "changed" }
    try await other.save { $0.remove(id: 300) }
    try await other.save { $0.move(id: 900, to: 0) }
    tally.take()
    try await app.saved.load()
    #expect(app.state == other.state && tally.take() < 12)
  }

  /// The first release changes a slice's revision, and notes nothing.
  @Test(arguments: [false, true]) func aWriterThatKeepsNoLogIsNotMissed(writesLast: Bool) async throws {
    let other: App<Rows> = open(storage)
    try await other.save { $0[id: 7]?.text = "logged" }
    try RawDatabase(folder.database).run("DELETE FROM slice_rows WHERE id = '500'; UPDATE slices SET revision = 5")
    if !writesLast { try await other.save { $0[id: 8]?.text = "logged" } }
    try await app.saved.load()
    #expect(app.state == (open(storage) as App<Rows>).state && !app.state.contains(id: 500))
  }

  @Test(arguments: 0..<6 as Range<UInt64>) func aReaderFollowsAnyEditsOfTwoWriters(seed: UInt64) async throws {
    var random = SeededRandom(seed: seed)
    let storage = SQLiteStorage(folder.url.appending(path: "model"))
    let apps: [App<Entities<Counted<Wrapped>>>] = [open(storage), open(storage), open(storage)]
    var model = Entities<Counted<Wrapped>>()
    for step in 0..<40 {
      let writer = apps[Int.random(in: 0..<2, using: &random)]
      try await writer.saved.load()
      try #require(writer.state == model, "step \(step)")
      // Many saves at one spot make its neighbours move.
      for _ in 0..<(step == 20 ? 35 : 1) {
        for _ in 0..<Int.random(in: 1...4, using: &random) {
          let row = Counted(
            id: Wrapped(integerLiteral: .random(in: 0..<40, using: &random)), text: "\(step)", list: tally)
          let position = Int.random(in: 0...model.count, using: &random)
          switch step == 20 ? 4 : Int.random(in: 0..<4, using: &random) {
          case 0: model.remove(id: row.id)
          case 1: model.move(id: row.id, to: max(position - 1, 0))
          case 4: model.move(id: row.id, to: 1)
          default: model.upsert(row, at: position)
          }
        }
        try await writer.save { [model] in $0.replaceAll(with: model) }
      }
      guard step.isMultiple(of: 7) else { continue }
      try await apps[2].saved.load()
      try #require(apps[2].state == model, "step \(step)")
    }
  }

  @Test func aProcessAddsAndReplacesRowsWithoutReadingAny() async throws {
    let other: App<Rows> = open(storage, as: .adding(to: \.self))
    try await app.save { $0[id: 1]?.text = "the app's" }
    tally.take()
    try await other.save { [tally] in $0 = [Counted(id: 5_000, list: tally), Counted(id: 3, text: "new", list: tally)] }
    #expect(other.state.count == 2 && tally.take() <= 4)
    try await app.saved.load()
    #expect(
      app.state.ids == Array(0..<1_200) + [5_000] && app.state[1].text == "the app's" && app.state[3].text == "new")
  }

  @Test func aMigrationReadsOnlyTheSlicesThatItUses() async throws {
    try RawDatabase(folder.database).run("UPDATE slice_rows SET position = 'damaged' WHERE id = '5'")
    let other = App(
      storage, state: "", slices: ["token": .at(\.self)], migrations: [2: { try $0.set("token", to: "new") }])
    #expect(other.state == "new" && other.saved.loadError == nil)
  }

  @Test func rowsThatCannotBeReadFailTheLoadEvenIfAMigrationIgnoresThat() async throws {
    try RawDatabase(folder.database).run("UPDATE slice_rows SET position = 'damaged' WHERE id = '5'")
    let migrations: Migrations = [2: { try $0.set("rows", to: (try? $0.value("rows", as: [Note].self)) ?? []) }]
    #expect((open(storage, migrations: migrations) as App<Entities<Note>>).saved.loadError?.cause == .damaged)
  }
}

@Suite(.onEachStorage) @MainActor struct RowByRowTests {
  private struct Pinned: Identifiable, Codable, Equatable {
    struct Style: Codable, Equatable {
      var size = 12
      var token = UUID()
    }

    let id: Int
    var style = Style()
    var tags = ["new"]
  }

  private let storage = makeStorage(
    file(
      #""rows":[\#((0..<1_200).map { #"{"id":\#($0),"style":{"size":9},"text":"t\#($0)"}"# }.joined(separator: ","))]"#)
  )

  private func keepAsRows() async throws { try await (open(storage) as App<Entities<Note>>).saved.flush() }

  @Test func eachRowKeepsItsOwnDefaultsAndTheFieldsThatThisBuildLacks() async throws {
    try await keepAsRows()
    let slice = SavedSlice<Entities<Pinned>>.at(\.self).withDefaults(from: Pinned(id: 0))
    let app = open(storage, as: slice)
    #expect(
      Set(app.state.map(\.style.token)).count == 1_200
        && app.state.allSatisfy { $0.style.size == 9 && $0.tags == ["new"] })
    try await app.save { $0[id: 4]?.tags = [] }
    #expect(open(storage, as: slice).state == app.state)
    #expect((open(storage) as App<Entities<Note>>).state.allSatisfy { $0.text == "t\($0.id)" })
  }

  @Test func aMigrationMapsAndDropsRowsOffTheMainActor() async throws {
    try await keepAsRows()
    let wasOnMain = Locked(false)
    let migrations: Migrations = [
      2: { values in
        values.mapRows("rows") { (old: Note) in
          if isOnMainQueue() { wasOnMain.update { $0 = true } }
          return old.id < 1_100 ? Note(id: -old.id, text: old.text) : nil
        }
      },
      3: { $0.mapRows("rows") { (old: Note) in Note(id: old.id, text: old.text + "!") } },
    ]
    let app: App<Entities<Note>> = open(storage, migrations: migrations)
    #expect(Array(app.state) == (0..<1_100).map { Note(id: -$0, text: "t\($0)!") } && !wasOnMain.value)
    try await app.saved.flush()
    #expect((open(storage, migrations: migrations) as App<Entities<Note>>).state == app.state)
  }

  @Test func aRowThatFailsItsMigrationFailsTheLoadUnderAnyPolicy() async throws {
    try await keepAsRows()
    let before = storage.data
    let migrations: Migrations = [
      2: { $0.mapRows("rows") { (old: Note) in if old.id == 900 { throw Oops() } else { old } } }
    ]
    let app: App<Entities<Note>> = open(storage, migrations: migrations)
    let error = await #expect(throws: PersistenceError.self) { try await app.saved.load(ifDamaged: .startAfresh) }
    #expect(error?.cause == .migration && "\(error?.description ?? "")".contains("version 2") && storage.data == before)
  }

  @Test(arguments: [false, true]) func aProcessThatOnlyAddsKeepsTheOtherRowsAndTheirMigration(isRows: Bool) async throws
  {
    if isRows { try await keepAsRows() }
    let migrations: Migrations = [2: { $0.mapRows("rows") { (old: Note) in Note(id: old.id, text: "migrated") } }]
    let other: App<Entities<Note>> = open(storage, as: .adding(to: \.self), migrations: migrations)
    for id in [2_000, 3, 2_001] { try await other.save { $0 = [Note(id: id, text: "added")] } }
    let rows = (open(storage, migrations: migrations) as App<Entities<Note>>).state
    #expect(rows.count == 1_202 && rows.filter { $0.text != "migrated" }.map(\.id) == [3, 2_000, 2_001])
  }

  @Test func aRowThatIsAddedAgainIsReplacedWhateverItsTypeOfID() async throws {
    let (storage, tally) = (makeStorage(), Tally())
    let app: App<Entities<Counted<Wrapped>>> = open(storage)
    try await app.save { $0 = [Counted(id: 1, list: tally), Counted(id: 2, list: tally)] }
    for (id, text) in [(1, "again"), (3, "new"), (3, "newer")] as [(Wrapped, String)] {
      let other: App<Entities<Counted<Wrapped>>> = open(storage, as: .adding(to: \.self))
      try await other.save { $0.upsert(Counted(id: id, text: text, list: tally)) }
    }
    try await app.saved.load()
    try await app.save { $0.remove(id: 3) }
    #expect((open(storage) as App<Entities<Counted<Wrapped>>>).state.map(\.text) == ["again", ""])
  }

  @Test func aProcessThatOnlyAddsSavesNothingAfterALogout() async throws {
    let other: App<Entities<Note>> = open(storage, as: .adding(to: \.self))
    try await (open(storage) as App<Entities<Note>>).saved.clear()
    await #expect(throws: PersistenceError.self) { try await other.save { $0.append(Note(id: 5_000)) } }
    #expect((open(storage) as App<Entities<Note>>).state.isEmpty)
  }
}

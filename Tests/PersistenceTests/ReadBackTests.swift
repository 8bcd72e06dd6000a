import Foundation
import ReMVVMPersistence
import TestSupport
import Testing

private struct Item: Identifiable, Codable, Equatable {
  let id: Int
  var price: Decimal = 1
  var parts: [Item] = []

  static func nested(_ depth: Int) -> Item {
    (0..<depth).reduce(Item(id: 0)) { Item(id: $1, parts: [$0]) }
  }
}

@Suite(.onEachStorage) @MainActor struct ReadBackTests {
  let storage = makeStorage()

  private func launch() -> App<Entities<Item>> { App(storage, state: [], slices: ["items": .at(\.self)]) }

  @Test func aValueThatCouldNotBeReadBackIsRefusedAndNamed() async throws {
    let app = launch()
    try await app.save { $0 = [Item(id: 1)] }
    let error = await #expect(throws: PersistenceError.self) {
      try await app.save { $0.append(Item(id: 2, price: .nan)) }
    }
    #expect(error?.cause == .encoding)
    #expect(error?.description.contains("\"items\" could not be read back") == true)
    await #expect(throws: PersistenceError.self) { try await app.saved.flush() }
    #expect(launch().state == [Item(id: 1)])

    try await app.save { $0[id: 2] = Item(id: 2) }
    #expect(launch().state == app.state)
  }

  @Test func aTypeThatDoesNotDecodeWhatItEncodesIsRefused() async throws {
    struct Lopsided: Codable, Equatable {
      var number = 0
      func encode(to encoder: any Encoder) throws { try (number == 0 ? ["number": 0] : [:]).encode(to: encoder) }
    }
    let app = App(storage, state: Lopsided(), slices: ["odd": .at(\.self)])
    let error = await #expect(throws: PersistenceError.self) { try await app.save { $0.number = 1 } }
    #expect(error?.description.contains(#""odd" could not be read back: number is missing"#) == true)
    #expect(storage.data == nil)
  }

  @Test(arguments: [250, 254, 255, 256, 260]) func whateverDepthIsSavedCanBeLoaded(depth: Int) async throws {
    let app = launch()
    let isSaved = (try? await app.save { $0 = [.nested(depth)] }) != nil
    let next = App(storage, state: Entities<Item>(), slices: ["items": .at(\.self)], loadsInBackground: true)
    try await next.saved.load()
    #expect(next.state.count == (isSaved ? 1 : 0) && (isSaved || depth > 250))
  }

  @Test(arguments: [500, 100_000]) func anUnregisteredSliceOfAnyDepthIsKept(depth: Int) async throws {
    let deep = #""deep":"# + String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
    let storage = makeStorage(file(deep + #","huge":1e999"#))
    try await App(storage).save { $0.count = 1 }
    #expect(storage.text.contains(deep) && storage.text.contains("1e999"))
    #expect(App(storage, state: [Int](), slices: ["deep": .at(\.self)]).saved.loadError?.cause == .damaged)
  }

  @Test(arguments: 0..<4 as Range<UInt64>) func noContentOfAFileCrashesOrIsOverwrittenUnread(seed: UInt64) async throws
  {
    var random = SeededRandom(seed: seed)
    let first = App(notesIn: storage)
    try await first.save { $0 = Notebook(notes: Entities((1...200).map { Note(id: $0, text: "\($0)") }), title: "a") }
    // A clear leaves all of a database in its main file.
    try await first.saved.clear { _ in false }
    let whole = try Data(contentsOf: storage.url)

    var failures = 0
    for _ in 0..<40 {
      var bytes = Bool.random(using: &random) ? whole : whole.prefix(.random(in: 1..<whole.count, using: &random))
      for _ in 0..<Int.random(in: 1...20, using: &random) {
        bytes[.random(in: 0..<bytes.count, using: &random)] = .random(in: 0...255, using: &random)
      }
      let damaged = makeStorage()
      try bytes.write(to: damaged.url)
      let app = App(notesIn: damaged)
      try? await app.save { $0.notes.insert(Note(id: 0), at: $0.notes.count / 2) }
      guard app.saved.loadError != nil else { continue }
      failures += 1
      #expect(try Data(contentsOf: damaged.url) == bytes)
    }
    #expect(failures > 10)
  }
}

import Foundation
import ReMVVMPersistence
import Testing

private struct Row<ID: Hashable & Codable & Sendable>: Identifiable, Codable, Equatable {
  var id: ID
  var text = ""
}

/// Equal whatever its case, and encoded as it was typed.
private struct Handle: Codable, Hashable {
  let typed: String

  static func == (left: Handle, right: Handle) -> Bool { left.typed.lowercased() == right.typed.lowercased() }
  func hash(into hasher: inout Hasher) { hasher.combine(typed.lowercased()) }
}

@Suite(.onEachStorage) @MainActor struct RowIdentityTests {
  let storage = makeStorage()

  private func launch<Element: Identifiable & Codable & Equatable & Sendable>(
    _ slice: SavedSlice<Entities<Element>> = .at(\.self), as _: Element.Type, loadsInBackground: Bool = false
  ) -> App<Entities<Element>> {
    App(storage, state: [], slices: ["rows": slice], loadsInBackground: loadsInBackground)
  }

  /// - Parameter id: Gives equal ids for one number, which may be encoded differently for each round.
  private func checkEdits<ID>(with id: @escaping (_ number: Int, _ round: Int) -> ID) async throws
  where ID: Hashable & Codable & Sendable {
    var app = launch(as: Row<ID>.self)
    try await app.save { $0 = Entities((0..<20).map { Row(id: id($0, 0)) }) }
    for round in 1...6 {
      try await app.save {
        $0.upsert(Row(id: id(round, round), text: "edited"))
        $0.remove(id: id(round - 1, round))
        $0.move(id: id(round + 10, round), before: id(round, round))
        $0.append(Row(id: id(round + 100, round)))
      }
      let next = launch(as: Row<ID>.self)
      try #require(next.state == app.state)
      if round % 2 == 0 { app = next }
    }
  }

  @Test func aSetIsAnID() async throws {
    try await checkEdits { number, _ in Set(number..<number + 8) }
  }

  @Test func anIDMayBeSpelledInSeveralWays() async throws {
    try await checkEdits { Handle(typed: $1 % 2 == 0 ? "name\($0)" : "NAME\($0)") }
  }

  @Test func aStringMayBeComposedOrNot() async throws {
    try await checkEdits { ($1 % 2 == 0 ? "\u{E9}" : "e\u{301}") + "\($0)" }
  }

  @Test func anUpdateMayGiveRowsEachOthersIDs() async throws {
    struct Reversed: Identifiable, Codable, Equatable {
      let text: String
      var mark: Int?
      var id: Int { 3 - text.count }
    }
    try await launch(as: Note.self).save { $0 = [Note(id: 1, text: "a"), Note(id: 2, text: "bb")] }
    try await launch(as: Reversed.self).save {
      $0[id: 1]?.mark = 1
      $0.append(Reversed(text: ""))
    }
    #expect(
      launch(as: Reversed.self).state == [Reversed(text: "a"), Reversed(text: "bb", mark: 1), Reversed(text: "")])
  }

  @Test func idsThatCollideFailTheLoadAndLeaveTheStorageAlone() async throws {
    struct ByText: Identifiable, Codable, Equatable {
      let text: String
      var id: String { text }
    }
    try await launch(as: Note.self).save { $0 = [Note(id: 12, text: "same"), Note(id: 21, text: "same")] }
    let before = storage.data
    let app = launch(as: ByText.self)
    let error = await #expect(throws: PersistenceError.self) { try await app.save { $0.append(ByText(text: "new")) } }
    #expect(error?.cause == .damaged && error?.description.contains(#"have the same id, "same""#) == true)
    #expect(storage.data == before)
  }

  @Test(arguments: [true, false]) func eachRowGetsADefaultOfItsOwnAndKeepsIt(inBackground: Bool) async throws {
    struct Old: Identifiable, Codable, Equatable {
      let name: String
      var id: String { name }
    }
    struct New: Identifiable, Codable, Equatable {
      var id = UUID()
      let name: String
    }
    try await launch(as: Old.self).save { $0 = Entities((0..<600).map { Old(name: "\($0)") }) }
    let app = launch(.at(\.self).withDefaults(from: New(name: "")), as: New.self, loadsInBackground: inBackground)
    await app.idle()
    #expect(app.state.map(\.name) == (0..<600).map(String.init) && app.errors.values.isEmpty)
    #expect(launch(as: New.self).state == app.state)
  }
}

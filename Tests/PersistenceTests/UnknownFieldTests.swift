import Foundation
import ReMVVMPersistence
import Testing

private struct Tag: Codable, Hashable {
  var name: String
}

private struct Card: Codable, Equatable {
  enum Kind: Codable, Equatable {
    case plain
    case coloured(Tag)
  }

  var title = ""
  var note: String?
  var kind = Kind.plain
  var notes: [Note] = []
  var list: [Tag] = []
  var set: Set<Tag> = []
  var named: [String: Tag] = [:]
}

/// An older build opens what a newer one has saved.
@Suite(.onEachStorage) @MainActor struct UnknownFieldTests {
  private static let card = #"""
    {"kind":{"coloured":{"_0":{"name":"k","x":1}}},"list":[{"name":"a","x":2},{"name":"b","x":3}],\#
    "named":{"a":{"name":"a","x":4},"b":{"name":"b","x":5}},"note":"n",\#
    "notes":[{"id":1,"text":"","x":6},{"id":2,"text":"","x":7}],\#
    "set":[{"name":"a","x":8},{"name":"b","x":9},{"name":"c","x":10}],"title":"t","x":123456789012345678901.10}
    """#

  /// Returns what is stored after each of the edits has been saved.
  private func stored(after edits: (inout Card) -> Void...) async throws -> String {
    let storage = makeStorage(file(#""card":"# + Self.card))
    let app = App(storage, state: Card(), slices: ["card": .at(\.self)])
    for edit in edits { try await app.save(edit) }
    #expect(App(storage, state: Card(), slices: ["card": .at(\.self)]).state == app.state)
    return storage.text
  }

  @Test func theyAreKeptAtAnyDepthThroughSeveralSaves() async throws {
    let text = try await stored(after: { $0.title = "first" }, { $0.title = "t" })
    #expect(text.contains(Self.card))
  }

  @Test func theyStayWithTheirElement() async throws {
    let text = try await stored {
      $0.notes = [Note(id: 3), Note(id: 2, text: "edited")]
      $0.list = [Tag(name: "b"), Tag(name: "renamed")]
      $0.set = [Tag(name: "c"), Tag(name: "a"), Tag(name: "d"), Tag(name: "e")]
      $0.named["a"] = nil
    }
    #expect(text.contains(#""notes":[{"id":3,"text":""},{"id":2,"text":"edited","x":7}]"#))
    #expect(text.contains(#""list":[{"name":"b","x":3},{"name":"renamed","x":2}]"#))
    #expect(text.contains(#""named":{"b":{"name":"b","x":5}}"#))
    for element in [#"{"name":"a","x":8}"#, #"{"name":"c","x":10}"#, #"{"name":"d"}"#, #"{"name":"e"}"#] {
      #expect(text.contains(element))
    }
  }

  @Test func whatTheAppRemovesIsNotTakenForUnknown() async throws {
    let text = try await stored {
      $0.note = nil
      $0.kind = .plain
    }
    #expect(!text.contains(#""note":"#) && !text.contains("coloured"))
  }

  @Test func anOldNameThatIsStillReadCannotUndoAnEdit() async throws {
    struct Renamed: Codable, Equatable {
      var name: String?
      init() {}
      init(from decoder: any Decoder) throws {
        let fields = try [String: String](from: decoder)
        name = fields["name"] ?? fields["old"]
      }
    }
    let storage = makeStorage(file(#""user":{"old":"Ada"}"#))
    try await App(storage, state: Renamed(), slices: ["user": .at(\.self)]).save { $0.name = nil }
    #expect(App(storage, state: Renamed(), slices: ["user": .at(\.self)]).state.name == nil)
  }

  @Test func rowsKeepThemThroughEditsAndMovesWhateverTheirIDIsCalled() async throws {
    struct Old: Identifiable, Codable, Equatable {
      let code: Int
      var text = ""
      var id: Int { code }
    }
    struct New: Identifiable, Codable, Equatable {
      let code: Int
      var text = ""
      var stars = 0
      var id: Int { code }
    }
    let storage = makeStorage()
    try await App(storage, state: Entities<New>(), slices: ["rows": .at(\.self)]).save {
      $0 = Entities((1...3).map { New(code: $0, stars: $0) })
    }
    let old = App(storage, state: Entities<Old>(), slices: ["rows": .at(\.self)])
    try await old.save { $0 = [Old(code: 4), Old(code: 3, text: "a"), Old(code: 2)] }
    try await old.save { $0[id: 3]?.text = "b" }

    let slice = SavedSlice<Entities<New>>.at(\.self).withDefaults(from: New(code: 0))
    let rows = App(storage, state: [], slices: ["rows": slice]).state
    #expect(rows == [New(code: 4), New(code: 3, text: "b", stars: 3), New(code: 2, stars: 2)])
  }

  @Test func aMigrationThatSetsTheSliceDropsThem() async throws {
    let storage = makeStorage(file(#""user":{"name":"Ada","age":36}"#))
    let migrations: Migrations = [2: { try $0.set("user", to: $0.value("user", as: User.self)) }]
    try await App(storage, migrations: migrations).saved.flush()
    #expect(storage.text.contains(#""user":{"name":"Ada"}"#))
  }
}

import Foundation
import ReMVVMSQLite
import Testing

private struct Chat: Identifiable, Codable, Equatable {
  let members: [Int]
  var text: String
  var id: Set<Int> { Set(members) }
}

private struct Settings: Codable, Equatable {
  var name: String?
  var price: Decimal = 0
  var limit = 0.0
  var since = Date(timeIntervalSinceReferenceDate: 0)
  var tags: Set<String> = []
}

private struct State: Equatable {
  var notes = Entities<Note>()
  var chats = Entities<Chat>()
  var settings = Settings()
}

private struct Home: Route, Codable {}
private struct Page: Route, Codable { let id: Int }

/// Each fixture was written by the commit that it is named for, and must never be changed.
@MainActor struct ReleasedFileTests {
  private static let expected = State(
    notes: [
      Note(id: 5, text: "note 5"), Note(id: 1, text: "note 1"), Note(id: 3, text: "edited"),
      Note(id: 4, text: "note 4"),
    ],
    chats: Entities((0..<3).map { Chat(members: Array($0..<$0 + 6), text: $0 == 1 ? "second" : "first") }),
    settings: Settings(
      name: "Zoë \"Z\"", price: Decimal(1999) / 100, limit: .infinity, since: Date(timeIntervalSinceReferenceDate: 1.5),
      tags: ["a", "b", "c"]))

  private func launch(_ storage: any StateStorage) -> (App<State>, Navigator) {
    let app = App(
      storage, state: State(), slices: ["notes": .at(\.notes), "chats": .at(\.chats), "settings": .at(\.settings)],
      migrations: [2: { _ in Issue.record("The data has this version already.") }])
    let routes = Routes()
    routes.screen(Home.self) { _ in }
    routes.screen(Page.self) { _ in }
    let navigator = Navigator(store: app.store, routes: routes, showing: .stack(Home()))
    app.saved.attach(navigator, routes: ["home": Home.self, "page": Page.self])
    return (app, navigator)
  }

  @Test(arguments: ["60f831e.json", "0dca302.json", "0dca302.sqlite"], [true, false])
  func aReleasedFileOpensWholeAndCanBeEdited(name: String, isTakenOver: Bool) async throws {
    let folder = try Folder()
    let url = folder.url.appending(path: name)
    try fixture(name).write(to: url)
    let isJSON = name.hasSuffix("json")
    let new = SQLiteStorage(folder.database, replacing: isJSON ? url : nil, movingFrom: isJSON ? nil : url)
    let storage = isTakenOver ? new : (isJSON ? StorageKind.file : .database).storage(at: url)

    let (app, navigator) = launch(storage)
    #expect(app.state == Self.expected && app.saved.loadError == nil)
    #expect(
      navigator.state.entries.compactMap { ($0.route as? Page)?.id } == [1, 2] && navigator.state.modals.count == 1)
    try await app.save { $0.chats.remove(at: 1) }
    try await app.save { $0.notes[id: 1]?.text = "new" }
    await app.idle()
    #expect(launch(storage).0.state == app.state && app.errors.values.isEmpty)
    #expect(storage.text.contains(#""gone":"unregistered""#))
  }
}

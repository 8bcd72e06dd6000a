import Foundation
import ReMVVMPersistence
import Testing

private struct Settings: Codable, Equatable {
  struct Font: Codable, Equatable {
    var name = "serif"
    var size = 12
  }

  struct Editor: Codable, Equatable {
    var font = Font()
    var tabs = 2
  }

  enum Theme: Codable, Equatable {
    case plain
    case custom(Font)
  }

  var editor = Editor()
  var heading = Font(size: 20)
  var since = Date(timeIntervalSinceReferenceDate: 5)
  var home = URL(string: "https://example.com/a")
  var price: Decimal = 3
  var recent: [Font] = []
  var named: [String: Font] = [:]
  var code: Font?
  var theme = Theme.plain
}

@Suite(.onEachStorage) @MainActor struct DefaultsTests {
  private func launch(_ json: String, example: Settings.Font? = nil) -> App<Settings> {
    let slice = SavedSlice<Settings>.at(\.self)
    return App(
      makeStorage(file(#""settings":\#(json)"#)), state: Settings(),
      slices: ["settings": example.map { [slice] font in slice.withDefaults(from: font) } ?? slice])
  }

  @Test func anAddedFieldGetsItsDefaultAtAnyDepth() {
    let app = launch(#"{"editor":{"font":{"name":"mono"}},"heading":{"name":"sans"},"price":0.1,"since":7}"#)
    var expected = Settings(since: Date(timeIntervalSinceReferenceDate: 7), home: nil, price: Decimal(1) / 10)
    expected.editor.font.name = "mono"
    expected.heading.name = "sans"
    #expect(app.saved.loadError == nil && app.state == expected)
  }

  @Test func valuesThatTheInitialStateLacksGetTheirsFromAnExample() {
    let json = #"{"recent":[{"name":"a"},{"size":1}],"named":{"b":{}},"code":{},"theme":{"custom":{"_0":{}}}}"#
    #expect(launch(json).saved.loadError?.cause == .damaged)

    let state = launch(json, example: .init()).state
    #expect(state.recent == [.init(name: "a"), .init(size: 1)] && state.named == ["b": .init()])
    #expect(state.code == .init() && state.theme == .custom(.init()))
  }

  @Test(arguments: [
    (#"{"title":{"name":"sans","size":1}}"#, "title"),
    (#"{"editor":{"font":{"name":"mono","points":9}}}"#, "editor.font.points"),
    (#"{"recent":[{"name":"a","size":1},{"family":"b","size":1}]}"#, "recent.family"),
  ])
  func aRenamedFieldIsReportedAndKept(json: String, field: String) async throws {
    let app = launch(json, example: .init())
    #expect(app.errors.values.map(\.cause) == [.migration])
    #expect(app.errors.values.first?.description.contains("the saved \(field) is kept but not read") == true)
    try await app.save { $0.editor.tabs += 1 }
    let location = try #require(app.errors.values.first?.location)
    let stored = EachStorage.kind.storage(at: URL(filePath: location)).text
    #expect(stored.contains("\"\(try #require(field.split(separator: ".").last))\":"))
  }

  @Test func aFieldOfAnotherTypeIsNotGivenItsDefault() {
    #expect(launch(#"{"editor":{"tabs":"two"}}"#).saved.loadError?.description.contains("editor.tabs") == true)
  }

  @Test func rowsGetAnAddedFieldAndAreSavedWithIt() async throws {
    struct OldNote: Identifiable, Codable, Equatable { let id: Int }
    let storage = makeStorage()
    try await App(storage, state: Entities<OldNote>(), slices: ["notes": .at(\.self)])
      .save { $0 = [OldNote(id: 2), OldNote(id: 1)] }

    let slice = SavedSlice<Notebook>.at(\.notes).withDefaults(from: Note(id: 0, text: "new"))
    await App(storage, state: Notebook(), slices: ["notes": slice]).idle()
    #expect(App(notesIn: storage).state.notes == [Note(id: 2, text: "new"), Note(id: 1, text: "new")])
  }
}

import Foundation
import ReMVVMPersistence
import TestSupport
import Testing

@MainActor struct LoadingTests {
  /// Computed, because the leak sanitizer cannot follow the tagged pointer of a `Data` that lasts until exit.
  nonisolated static var unreadable: [(Data, PersistenceError.Cause, String)] {
    [
      (Data(), .empty, "it is empty"),
      (file(#""count":12"#).dropLast(3), .damaged, "cut short"),
      (Data([0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A]), .damaged, "not valid JSON"),
      (Data(#"{"name":"package"}"#.utf8), .foreign, "not saved state"),
      (Data("[1]".utf8), .foreign, "not saved state"),
      (Data(#"{"format":"remvvm-state","formatVersion":2}"#.utf8), .newer, "format 2"),
      (file("", schema: 2), .newer, "schema version 2"),
      (file("", schema: 0), .damaged, "schemaVersion is 0"),
      (file(#""count":1,"user":{}"#), .damaged, "slices.user.name is missing"),
      (file(#""count":1,"favourites":["a",2]"#), .damaged, "slices.favourites.1"),
      (file(#""count":1.5"#), .damaged, #""count" does not fit its type (a changed type needs a migration)"#),
      (file(#""count":1e999"#), .damaged, #""count" does not fit"#),
    ]
  }

  @Test func noFileDiffersFromCouldNotRead() throws {
    let folder = try Folder()
    #expect(App(folder.storage).saved.loadError == nil)
    try FileManager.default.createDirectory(at: folder.file, withIntermediateDirectories: false)
    #expect(App(folder.storage).saved.loadError?.description.hasSuffix("not a regular file.") == true)
  }

  @Test(arguments: unreadable)
  func anUnreadableFileGivesAnErrorThatNamesItAndTheCause(data: Data, cause: PersistenceError.Cause, text: String)
    throws
  {
    let folder = try Folder()
    try data.write(to: folder.file)
    let app = App(folder.storage)
    let error = try #require(app.saved.loadError)
    #expect(error.cause == cause && error.location == folder.file.path)
    #expect(error.description.hasPrefix("Could not read \(folder.file.path): ") && error.description.contains(text))
    #expect(app.state == AppState())
  }

  @Test func aFileCutAnywhereIsRefused() throws {
    let whole = try versionOneFile()
    for length in 0..<whole.count - 1 { #expect(App(MemoryStorage(whole.prefix(length))).saved.loadError != nil) }
  }

  @Test func anErrorQuotesNoControlCharacters() {
    let app = App(MemoryStorage(file(#""a":{"\u001b[2J\n":"x"}"#)), state: [String: Int](), slices: ["a": .at(\.self)])
    #expect(app.saved.loadError?.description.contains(#"\u{1B}[2J\n"#) == true)
  }

  @Test func afterAFailedLoadNothingIsWrittenUntilTheAppDecides() async throws {
    let original = Data("oops".utf8)
    let storage = MemoryStorage(original)
    let app = App(storage)
    await app.idle()
    #expect(app.errors.values.map(\.cause) == [.damaged])
    app.edit { $0.count = 1 }
    await app.idle()
    await #expect(throws: PersistenceError.self) { try await app.saved.flush() }
    #expect(storage.read() == original)

    #expect(try app.saved.startAfresh() != nil)
    await app.idle()
    #expect(try app.saved.startAfresh() == nil)
    #expect(App(storage).state.count == 1)
    #expect(storage.setAsideData == [original])
  }

  @Test func theOriginalBytesSurviveEvenThen() async throws {
    let folder = try Folder()
    for round in 1...3 {
      try Data("broken \(round)".utf8).write(to: folder.file)
      let app = App(folder.storage)
      #expect(try app.saved.startAfresh()?.hasSuffix("/state.json.unreadable-\(round)") == true)
      try await app.save { $0.count = round }
    }
    let kept = folder.names.dropFirst().map { FileStorage(folder.url.appendingPathComponent($0)).text }
    #expect(kept == ["broken 1", "broken 2", "broken 3"])
  }

  @Test(arguments: [file("", schema: 2), file("", format: 2)])
  func aFileFromANewerVersionIsRefusedAndKept(data: Data) async {
    let storage = MemoryStorage(data)
    let error = await #expect(throws: PersistenceError.self) { try await App(storage).save { $0.count = 1 } }
    #expect(error?.cause == .newer)
    #expect(storage.read() == data)
  }

  @Test func slicesThatAreNotRegisteredAreKept() async throws {
    let other = #""plugin":{"a":[null,true,"é\n",{},[]],"b":1.5}"#
    let storage = MemoryStorage(file(other + #","none":null"#))
    try await App(storage).save { $0.count = 1 }
    #expect(storage.text.contains(other) && storage.text.contains(#""none":null"#))
  }

  @Test func aVersionOneFileOpensAndIsWrittenAlike() async throws {
    let storage = MemoryStorage(try versionOneFile())
    let app = App(storage)
    let favourites = ["apple/swift", "zoë/café"]
    #expect(app.state == AppState(user: User(name: "Ada"), favourites: favourites, count: 9_007_199_254_740_993))
    try await app.save { $0.count += 1 }
    try await app.save { $0.count -= 1 }
    #expect(try storage.read() == versionOneFile())
  }
}

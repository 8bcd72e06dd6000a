import Foundation
import ReMVVMPersistence
import TestSupport
import Testing

@Suite(.onEachStorage) @MainActor struct ClearingSlicesTests {
  let storage = makeStorage(file(#""count":1,"user":{"name":"Ada"},"window-2":{"secret":1}"#))

  @Test func aLogoutCanKeepOneSlice() async throws {
    let app = App(storage)
    app.edit { $0 = AppState(user: User(name: "Grace"), count: 2) }
    try await app.saved.clear { $0 != "count" }
    try await app.saved.flush()
    #expect(App(storage).state == AppState(count: 2))
    #expect(try !["Ada", "Grace", "secret"].contains(where: EachStorage.folder.contains))
  }

  @Test func aSliceThatIsNotRegisteredCanBeForgotten() async throws {
    let app = App(storage)
    try await app.saved.clear { $0 == "window-2" }
    try await app.save { $0.count = 2 }
    #expect(!storage.text.contains("window-2") && App(storage).state == app.state)
  }

  @Test(arguments: Caller.allCases) func changesBeforeAClearAreKeptInTheOtherSlices(caller: Caller) async throws {
    let app = App(storage)
    caller.call {
      app.edit { $0 = AppState(user: User(name: "Grace"), favourites: ["private"], count: 2) }
      app.saved.clear { $0 != "count" }
      app.edit { $0.favourites = ["later"] }
    }
    try await app.saved.flush()
    #expect(App(storage).state == AppState(favourites: ["later"], count: 2))
  }

  @Test func aSliceIsClearedUnderItsOldNameTooIfAMigrationIsNotSavedYet() async throws {
    let storage = makeStorage(file(#""name":"Grace""#))
    let rename: Migrations = [
      2: { values in
        try values.set("user", to: values.value("name", as: String.self).map(User.init))
        values.remove("name")
      }
    ]
    try await App(storage, migrations: rename).saved.clear { $0 == "user" }
    #expect(try !EachStorage.folder.contains("Grace"))
  }

  @Test(arguments: [true, false]) func clearedRowsAreGoneFromTheBytesOnDisk(clearsAll: Bool) async throws {
    var random = SeededRandom(seed: 1)
    let app = App(notesIn: storage)
    for round in 0..<30 {
      let ids = (0..<40).map { _ in Int.random(in: 0..<500, using: &random) }
      try await app.save { state in
        state.title = "kept"
        for id in ids { state.notes.upsert(Note(id: id, text: String(repeating: "private ", count: id % 50 + round))) }
        state.notes.remove(id: ids[0])
      }
    }
    #expect(try EachStorage.folder.contains("private"))
    if clearsAll { try await app.saved.clear() } else { try await app.saved.clear { $0 == "notes" } }
    #expect(try !EachStorage.folder.contains("private"))
    #expect(App(notesIn: storage).state == Notebook(title: clearsAll ? "" : "kept"))
  }

  @Test(arguments: [true, false]) func aSymbolicLinkStaysOne(targetExists: Bool) async throws {
    let target = targetExists ? storage : makeStorage()
    let link = EachStorage.folder.url.appendingPathComponent("link")
    try FileManager.default.createSymbolicLink(atPath: link.path, withDestinationPath: target.url.lastPathComponent)
    let linked = EachStorage.kind.storage(at: link)
    let app = App(linked)
    try await app.save { $0.count = 2 }
    try await app.saved.clear()
    try await app.save { $0.count = 3 }
    #expect(App(target).state.count == 3)

    #expect(try linked.setAside() == target.location + ".unreadable-1")
    try await App(linked).save { $0.count = 4 }
    #expect(App(target).state.count == 4)
    #expect(try FileManager.default.destinationOfSymbolicLink(atPath: link.path) == target.url.lastPathComponent)
  }
}

import Foundation
import ReMVVMSQLite
import ReMVVMTesting
import Testing

#if os(Linux)
  import ReMVVMCSQLite
#endif

private typealias Lists = (large: Entities<Note>, small: Entities<Note>, text: String)

@MainActor private func launch(_ path: String) -> App<Lists> {
  App(
    SQLiteStorage(URL(filePath: path)), state: ([], [], ""),
    slices: ["large": .at(\.large), "small": .at(\.small), "text": .at(\.text)])
}

@MainActor struct DiskFaultTests {
  let folder: Folder
  var path: String { folder.database.path }

  /// The database has 2 MB of rows, one more row and a text, and is closed.
  init() async throws {
    folder = try Folder()
    let clock: ManualClock
    do {
      let app = launch(path)
      let text = String(repeating: "private ", count: 125)
      try await app.save { $0 = (Entities((0..<2_000).map { Note(id: $0, text: text) }), [Note(id: 1)], "text") }
      clock = app.clock
    }
    await clock.settle()
  }

  private func damageAFreePage() throws {
    try RawDatabase(folder.database).run("DELETE FROM slice_rows WHERE CAST(id AS INTEGER) >= 100")
    var bytes = try Data(contentsOf: folder.database)
    let firstFreePage = bytes[32..<36].reduce(0) { $0 << 8 | Int($1) }
    bytes.replaceSubrange((firstFreePage - 1) * 4096..<firstFreePage * 4096, with: Data(repeating: 0xAB, count: 4096))
    try bytes.write(to: folder.database)
  }

  @Test func aLogoutLeavesNothingInADamagedDatabase() async throws {
    try damageAFreePage()
    let app = launch(path)
    try await app.saved.clear { $0 != "text" }
    await app.idle()
    #expect(try launch(path).state.text == "text" && !folder.contains("private"))
  }

  @Test func aDamagedFreePageIsRecoveredFromWithEverySlice() async throws {
    try damageAFreePage()
    let app = App(notesIn: SQLiteStorage(folder.database), loadsInBackground: true)
    try await app.saved.load(ifDamaged: .keepReadableSlices)
    try await app.save { $0.notes = Entities((0..<50).map { Note(id: $0, text: String(repeating: "x", count: 999)) }) }
    #expect(
      app.errors.values.map(\.cause) == [.damaged] && App(notesIn: SQLiteStorage(folder.database)).state == app.state)
    #expect(launch(path).state.large.count == 100 && launch(path).state.text == "text")
  }

  @Test func aRecordThatIsNotEvenJSONDoesNotCostTheOthers() async throws {
    try RawDatabase(folder.database).run(#"UPDATE slice_rows SET value = '{"id":[5,"' WHERE id = '5'"#)
    let app = App(SQLiteStorage(folder.database), state: Entities<Note>(), slices: ["large": .at(\.self)])
    try await app.saved.load(ifDamaged: .keepReadableSlices)
    #expect(app.state.count == 1_999 && !app.state.contains(id: 5))
  }

  @Test func aSaveGivesUpWhenTheBackgroundTimeEndsAndIsMadeLater() async throws {
    struct Signalling: Codable, Equatable {
      static let encoding = AsyncStream<Void>.makeStream()
      var number = 1

      func encode(to encoder: any Encoder) throws {
        Self.encoding.continuation.yield()
        try ["number": number].encode(to: encoder)
      }
    }
    let storage = SQLiteStorage(folder.database)
    let other = try RawDatabase(folder.database)
    let app = App(storage, state: Signalling(), slices: ["new": .at(\.self)])
    try other.run("BEGIN IMMEDIATE")
    app.store.lifetime.end()
    for await _ in Signalling.encoding.stream { break }
    app.saved.expireBackgroundTime()
    await app.clock.settle()
    try other.run("ROLLBACK")
    #expect(!storage.text.contains("number") && app.errors.values.isEmpty)
    await app.idle()
    #expect(storage.text.contains("number"))
  }

  #if os(Linux)
    @Test func aFullDiskStillShowsWhatWasSaved() async {
      await #expect(processExitsWith: .success) { [path = path as String] in
        await limitingFiles(to: 0) { #expect(launch(path).state.large.count == 2_000) }
      }
    }

    @Test(arguments: ["", "text", "small"]) func aLogoutNeedsRoomOnlyForWhatItKeeps(kept: String) async throws {
      await #expect(processExitsWith: .success) { [path = path as String, kept = kept as String] in
        try await limitingFiles(to: 200_000) { try await launch(path).saved.clear { $0 != kept } }
      }
      let state = launch(path).state
      #expect(try state.large.isEmpty && !folder.contains("private"))
      #expect(state.small.isEmpty == (kept != "small") && state.text.isEmpty == (kept != "text"))
    }

    @Test func aLogoutOnADiskWithNoRoomAtAllRemovesTheData() async throws {
      await #expect(processExitsWith: .success) { [path = path as String] in
        await limitingFiles(to: 0) { try? await launch(path).saved.clear() }
      }
      #expect(try launch(path).state.large.isEmpty && !folder.contains("private"))
    }

    @Test func savingGoesOnAfterAClearThatHadNoRoomToRebuildTheFile() async {
      await #expect(processExitsWith: .success) { [path = path as String] in
        try await limitingFiles(to: 500_000) {
          let app = launch(path)
          await #expect(throws: PersistenceError.self) { try await app.saved.clear { $0 == "text" } }
          try await app.save { $0.large[0].text = "after" }
        }
      }
      #expect(launch(path).state.large[0].text == "after" && launch(path).state.text.isEmpty)
    }

    @Test func clearingOneSliceDoesNotHoldTheOthersInMemory() async throws {
      try RawDatabase(folder.database).run("UPDATE slice_rows SET value = printf('%.*c', 15000, '1')")
      await #expect(processExitsWith: .success) { [path = path as String] in try await clearTheText(at: path) }
    }

    /// Apple's SQLite does this to a connection now and then.
    @Test func savingResumesAfterADescriptorIsInvalidated() async {
      await #expect(processExitsWith: .success) { [path = path as String] in try await saveWithABadDescriptor(at: path)
      }
      #expect(launch(path).state.text == "text12")
    }
  #endif
}

#if os(Linux)
  /// Stands in for a full disk: no file can be written beyond this size.
  @MainActor private func limitingFiles(to bytes: Int, _ body: @MainActor () async throws -> Void) async rethrows {
    let resource = Int32(RLIMIT_FSIZE.rawValue)
    var usual = rlimit()
    getrlimit(resource, &usual)
    var small = rlimit(rlim_cur: rlim_t(bytes), rlim_max: usual.rlim_max)
    signal(SIGXFSZ, SIG_IGN)
    setrlimit(resource, &small)
    defer { setrlimit(resource, &usual) }
    try await body()
  }

  /// The other slices take 30 MB.
  @MainActor private func clearTheText(at path: String) async throws {
    let app = App(SQLiteStorage(URL(filePath: path)), state: "", slices: ["text": .at(\.self)])
    try await app.saved.clear { $0 == "text" }
    #expect((1..<10_000_000).contains(sqlite3_memory_highwater(0)))
  }

  @MainActor private func saveWithABadDescriptor(at path: String) async throws {
    let app = launch(path)
    try await app.save { $0.text += "1" }
    for descriptor in Int32(3)..<100 {
      let target = try? FileManager.default.destinationOfSymbolicLink(atPath: "/proc/self/fd/\(descriptor)")
      if target?.hasSuffix("-wal") == true { dup2(open("/dev/null", O_RDONLY), descriptor) }
    }
    app.edit { $0.text += "2" }
    await app.idle()
    #expect(app.errors.values.map(\.cause) == [.storage])
  }
#endif

import Foundation
import ReMVVMPersistence
import TestSupport
import Testing

@Suite(.onEachStorage) @MainActor struct RecoveryTests {
  private static let rows = #"[{"id":1,"text":"a"},{"id":2,"text":["bad"]},{"id":3,"text":"c"},7]"#

  private func checkBadRowsAreSetAside<State: Codable & Equatable & Sendable>(
    in json: String, from initial: State, leaving expected: State
  ) async throws {
    let storage = makeStorage(file(#""notes":"# + json))
    let app = App(storage, state: initial, slices: ["notes": .at(\.self)], loadsInBackground: true)
    try await app.saved.load(ifDamaged: .keepReadableSlices)
    await app.idle()
    #expect(app.state == expected && App(storage, state: initial, slices: ["notes": .at(\.self)]).state == expected)
    #expect(app.errors.values.count == 1 && app.errors.values[0].description.contains("2 rows are left out"))
    #expect(EachStorage.kind.storage(at: storage.url.appendingPathExtension("unreadable-1")).text.contains("bad"))
  }

  @Test func aBadRowDoesNotCostTheOthersInAnyList() async throws {
    let good = [Note(id: 1, text: "a"), Note(id: 3, text: "c")]
    try await checkBadRowsAreSetAside(in: Self.rows, from: Entities<Note>(), leaving: Entities(good))
    try await checkBadRowsAreSetAside(in: Self.rows, from: [Note](), leaving: good)
    try await checkBadRowsAreSetAside(in: #"{"a":\#(Self.rows)}"#, from: [String: [Note]](), leaving: ["a": good])
    let repeated = #"[{"id":1,"text":"a"},{"id":1,"text":"bad"},{"id":3,"text":"c"},{"id":3,"text":""}]"#
    try await checkBadRowsAreSetAside(in: repeated, from: Entities<Note>(), leaving: Entities(good))
  }

  @Test func aFlushWritesAStorageThatWasDeletedAgain() async throws {
    let storage = EachStorage.kind.storage(at: EachStorage.folder.url.appending(path: "inner/state"))
    let app = App(notesIn: storage)
    try await app.save { $0 = Notebook(notes: [Note(id: 1)], title: "a") }
    try FileManager.default.removeItem(at: storage.url.deletingLastPathComponent())
    try await app.saved.flush()
    #expect(app.state.title == "a" && App(notesIn: storage).state == app.state)
  }

  @Test(arguments: [DamagePolicy.fail, .keepReadableSlices, .startAfresh])
  func damageThatComesAfterTheLoadFollowsThePolicy(policy: DamagePolicy) async throws {
    let storage = makeStorage()
    let app = App(notesIn: storage, loadsInBackground: true)
    try await app.saved.load(ifDamaged: policy)
    try await app.save { $0.notes = [Note(id: 1)] }
    try Data("broken".utf8).write(to: storage.url, options: .atomic)
    for ending in ["-wal", "-shm"] { try? FileManager.default.removeItem(atPath: storage.location + ending) }
    app.edit { $0.title = "a" }
    if policy == .fail {
      await #expect(throws: PersistenceError.self) { try await app.saved.flush() }
      #expect(try app.saved.startAfresh() != nil)
    }
    try await app.saved.flush()
    #expect(App(notesIn: storage).state == Notebook(notes: [Note(id: 1)], title: "a"))
    #expect(FileStorage(storage.url.appendingPathExtension("unreadable-1")).text == "broken")
  }

  @Test func aFailedSaveIsTriedAgainWithoutACallAndReportedOnce() async {
    let probe = ProbeStorage()
    let app = App(probe)
    probe.controls.writeError = .EIO
    app.edit { $0.count = 1 }
    await app.idle()
    probe.controls.writeError = nil
    await app.idle()
    #expect(App(probe).state.count == 1 && app.errors.values.count == 1)
  }

  @Test func aSaveThatFailsAfterItHasTakenEffectIsNotMadeTwice() async throws {
    let probe = ProbeStorage()
    let app = App(probe)
    probe.controls.failsAfterWriting = true
    await #expect(throws: PersistenceError.self) { try await app.save { $0.count += 1 } }
    probe.controls.failsAfterWriting = false
    try await app.save { $0.count += 10 }
    #expect(app.state.count == 11 && App(probe).state.count == 11)
  }

  @Test func savingResumesAfterMoreActionsThanAreKept() async throws {
    let probe = ProbeStorage()
    let app = App(probe)
    probe.controls.writeError = .ENOSPC
    for _ in 0...10_000 { app.edit { $0.count += 1 } }
    await app.idle()
    probe.controls.writeError = nil
    try await app.saved.flush()
    try await App(probe).save { $0.count += 1 }
    try await app.save { $0.count += 1 }
    #expect(App(probe).state.count == 10_003)
  }

  @Test(arguments: ["broken", "", "newer", "misfit"], [true, false])
  func aLogoutNeedsNoLoadAndLeavesNoBackup(fault: String, clearsAll: Bool) async throws {
    let storage = makeStorage(file(#""count":"private""#, schema: fault == "newer" ? 2 : 1))
    try Data("private".utf8).write(to: storage.url.appendingPathExtension("unreadable-1"))
    if fault == "broken" || fault.isEmpty { try Data((fault.isEmpty ? "" : "private").utf8).write(to: storage.url) }
    let app = App(storage)
    if clearsAll { try await app.saved.clear() } else { try await app.saved.clear { $0 != "user" } }
    try await app.save { $0.count = 1 }
    #expect(try App(storage).state.count == 1 && !EachStorage.folder.contains("private"))
  }

  @Test func aClearOfOneSliceThatMeetsDamageFollowsThePolicy() async throws {
    let storage = makeStorage()
    let app = App(storage, loadsInBackground: true)
    try await app.saved.load(ifDamaged: .keepReadableSlices)
    try await app.save { $0 = AppState(favourites: ["private"], count: 1) }
    try Data("private".utf8).write(to: storage.url, options: .atomic)
    for ending in ["-wal", "-shm"] { try? FileManager.default.removeItem(atPath: storage.location + ending) }
    try await app.saved.clear { $0 == "favourites" }
    await app.idle()
    #expect(try App(storage).state == AppState(count: 1) && !EachStorage.folder.contains("private"))
  }

  @Test func clearingScreensKeepsTheBackups() async throws {
    let storage = makeStorage()
    try Data("diary".utf8).write(to: storage.url.appendingPathExtension("unreadable-1"))
    try await App(storage).saved.clear { $0 == "window-2" }
    #expect(try EachStorage.folder.contains("diary"))
  }

  @Test func aFailureThatOnlyACancelledTaskAwaitsReachesTheApp() async {
    let probe = ProbeStorage()
    let app = App(probe)
    probe.controls.writeError = .EIO
    let task = Task { try await app.save { $0.count = 1 } }
    task.cancel()
    _ = await task.result
    #expect(app.errors.values.map(\.cause) == [.storage])
  }
}

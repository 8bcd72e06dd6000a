import Foundation
import ReMVVMSQLite
import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

/// Makes storages for one test. Those of one name are the same.
@MainActor final class Disk {
  enum Kind: CaseIterable { case memory, file, database }

  private let kind: Kind
  private let folder = FileManager.default.temporaryDirectory.appending(path: "remvvm-sync-\(UUID())")
  private var memory: [String: MemoryStorage] = [:]

  init(_ kind: Kind) {
    self.kind = kind
  }

  deinit {
    try? FileManager.default.removeItem(at: folder)
  }

  func storage(_ name: String = "state") -> any StateStorage {
    if kind == .file { return FileStorage(folder.appending(path: name)) }
    if kind == .database { return SQLiteStorage(folder.appending(path: name)) }
    memory[name] = memory[name] ?? MemoryStorage()
    return memory[name, default: MemoryStorage()]
  }
}

@MainActor @Suite(.remvvm) struct DurabilityTests {
  let clock = ManualClock.ofTest()
  let server = Server()

  private func launch(on disk: Disk) async -> App {
    let app = App(server: server, saved: persistence(disk.storage()))
    await clock.settle()
    return app
  }

  @Test(arguments: Disk.Kind.allCases) func changesAreShownAfterAnOfflineRelaunchAndSentOnce(kind: Disk.Kind) async {
    let disk = Disk(kind)
    let add = Add(title: "2026-01-01T00:00:00Z \"é\"\n\u{0}")
    clock.device.isOnline = false
    let first = await launch(on: disk)
    first.make(add, Like(id: add.id), Delete(id: "a"))
    await first.wait(1)
    first.store.kill()

    let second = await launch(on: disk)
    #expect(second.board.value == first.board.value && second.statuses == [.queued, .queued, .queued])
    clock.device.isOnline = true
    await second.wait(5)
    second.store.kill()

    let third = await launch(on: disk)
    await third.wait(5)
    #expect(server.arrivals.count == 3 && third.board.value == server.board && third.titles == ["B", add.title])
    #expect(third.board.currentID(for: add.id) == "s1")
    third.store.kill()
  }

  @Test(arguments: Disk.Kind.allCases, [0, 0.75, 1]) func aChangeThatWasSentSurvivesAKill(kind: Disk.Kind, at: Double)
    async
  {
    let disk = Disk(kind)
    let first = await launch(on: disk)
    first.make(Like(id: "a"))
    await first.wait(at)
    first.store.kill()
    let second = await launch(on: disk)
    await second.wait(5)
    #expect(Set(server.keys).count == 1 && second.board.todos[id: "a"]?.likes == 1)
    #expect(second.board.confirmed == server.board)
    second.store.kill()
  }

  @Test func aRestoredChangeCanBeRefusedAndTheRefusalIsKept() async {
    let disk = Disk(.memory)
    let first = await launch(on: disk)
    first.make(Like(id: "a"))
    await first.wait(0)
    first.store.kill()
    server.faults = [.error(.refused)]
    let second = await launch(on: disk)
    await second.wait(1)
    #expect(second.refusals.values.count == 1 && second.board.value == server.board)
    second.store.kill()
    let third = await launch(on: disk)
    await third.wait(5)
    #expect(third.statuses == [.refused] && third.board.changes[0].reason == "refused" && server.arrivals.count == 1)
  }

  @Test(arguments: [false, true]) func aChangeMadeAtLaunchComesAfterTheSavedOnes(loadsAtOnce: Bool) async {
    let disk = Disk(.memory)
    clock.device.isOnline = false
    let first = await launch(on: disk)
    first.make(Like(id: "a"))
    await first.wait(1)
    first.store.kill()
    clock.device.isOnline = true

    let saved = persistence(disk.storage())
    let state = BoardState(board: Synced(server.board))
    let store = loadsAtOnce ? Store(with: state, persistence: saved) : Store(with: state, loading: saved)
    let outbox = Outbox(\.board, in: store) { _ in
      .temporary
    } onRefusal: { _, _ in
    }
    let sent = Log<String>()
    outbox.send(Like.self, as: "like") { change, _ in sent.add(change.id) }
    if loadsAtOnce { #expect(store.state.board.todos[id: "a"]?.likes == 1) }
    store.dispatch(action: Like(id: "b"))
    await clock.settle()
    #expect(sent.values == ["a", "b"])
  }

  @Test(arguments: Disk.Kind.allCases) func oneProcessSendsAndAnotherTakesOverInOrder(kind: Disk.Kind) async {
    let disk = Disk(kind)
    let first = await launch(on: disk)
    let second = await launch(on: disk)
    first.make(Like(id: "a"), Rename(id: "a", title: "Second"), Rename(id: "b", title: "Third"))
    await clock.advance(by: .milliseconds(100))
    second.make(Delete(id: "a"))
    await clock.advance(by: .milliseconds(1_150))
    first.store.kill()
    await second.wait(20)
    #expect(server.arrivals == ["like a", "rename a", "rename b", "delete a"])
    #expect(second.board.value == server.board && second.board.changes.isEmpty)
    second.store.kill()
  }

  @Test func aProcessThatIsBehindDoesNotSendWhatAnotherHasSent() async {
    let disk = Disk(.database)
    clock.device.isOnline = false
    let first = await launch(on: disk)
    first.make(Like(id: "a"), Like(id: "b"))
    await first.wait(1)
    let second = await launch(on: disk)
    clock.device.isOnline = true
    await first.wait(20)
    #expect(server.arrivals == ["like a", "like b"] && second.board.confirmed == server.board)
    #expect(first.board.changes.isEmpty && second.board.changes.isEmpty)
    for app in [first, second] { app.store.kill() }
  }

  @Test func anotherProcessesLockOnTheFileHoldsTheChangesBack() async {
    let disk = Disk(.file)
    let otherClock = ManualClock()
    let other = await otherClock.asCurrent {
      let app = App(saved: persistence(disk.storage()))
      app.make(Like(id: "a"))
      await app.wait(0)
      return app
    }
    let app = await launch(on: disk)
    await app.wait(10)
    #expect(server.attemptTimes.isEmpty && app.board.changes.count == 1)
    app.outbox.fetch { $0.todos[id: "b"]?.title = "Fetched" }
    await app.wait(0)
    #expect(app.titles == ["A", "Fetched"])
    other.store.kill()
    await app.wait(10)
    #expect(server.keys == other.server.keys && app.board.changes.isEmpty)
    app.store.kill()
  }

  private struct OldRename: Codable {
    let todo: String
  }

  private func saveOldChanges(to storage: any StateStorage) async throws {
    let saved = persistence(storage)
    let store = Store(with: BoardState(), loading: saved)
    let log = [try PendingChange(OldRename(todo: "a"), as: "rename"), try PendingChange(Like(id: "b"), as: "upvote")]
    store.register(reducer: AnyReducer { (state, action: Edit) in action.edit(&state) })
    store.dispatch(action: Edit { $0.board.log = Entities(log) })
    try await saved.flush()
  }

  @Test func aChangeThatCannotBeDecodedIsKeptAndReported() async throws {
    let disk = Disk(.memory)
    try await saveOldChanges(to: disk.storage())
    for _ in 0..<2 {
      let reports = await misuse {
        let app = await launch(on: disk)
        app.make(Like(id: "a"))
        await app.wait(5)
        #expect(app.statuses == [.unreadable, .unreadable])
        app.store.kill()
      }
      #expect(reports.map { $0.problem.hasSuffix("is missing.") || $0.problem.hasSuffix("name.") } == [true, true])
    }
    #expect(server.arrivals == ["like a", "like a"])
  }

  @Test func changesMigrateLikeOtherSavedData() async throws {
    let storage = MemoryStorage()
    try await saveOldChanges(to: storage)
    let migration: @MainActor (inout SavedValues) throws -> Void = { values in
      guard var log = try values.value("log", as: [PendingChange].self) else { return }
      for index in log.indices {
        try log[index].migrate("rename") { (old: OldRename) in Rename(id: old.todo, title: "Migrated") }
        if log[index].name == "upvote" { log[index].name = "like" }
      }
      try values.set("log", to: log)
    }
    let saved = Persistence(in: storage, slices: App.slices, migrations: [2: migration]) { Issue.record("\($0)") }
    let app = App(server: server, saved: saved)
    await app.wait(5)
    #expect(server.board.todos == [Todo(id: "a", title: "Migrated"), Todo(id: "b", title: "B", likes: 1)])
  }

  @Test func ifTheDiskFailsTheAppIsToldAndChangesAreStillSent() async {
    struct Full: StateStorage {
      let location = "full"
      func read() -> Data? { nil }
      func write(_ data: Data) throws { throw POSIXError(.ENOSPC) }
      func remove() {}
      func setAside() -> String? { nil }
    }
    let errors = Log<PersistenceError>()
    let app = App(server: server, saved: persistence(Full(), errors: errors))
    app.make(Like(id: "a"), Like(id: "b"))
    await app.wait(2)
    #expect(server.arrivals == ["like a", "like b"] && errors.values.first?.cause == .storage)
  }

  @Test func savingTheDataWithoutItsChangesIsMisuse() {
    let saved = Persistence<BoardState>(in: MemoryStorage(), slices: ["board": .at(\.board.confirmed)]) { _ in }
    #expect(misuse { _ = App(saved: saved) }.map(\.remedy) == ["Add the `log` of that `Synced` to the slices."])
  }
}

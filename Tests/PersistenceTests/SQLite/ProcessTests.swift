import Foundation
import ReMVVMSQLite
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct ProcessTests {
  let folder: Folder

  init() throws {
    folder = try Folder()
  }

  #if os(macOS) || os(Linux)
    /// Each child takes up where the last was killed, and prints every step whose flush has returned. Every fourth starts
    /// again from a JSON file, so kills fall within takeovers too.
    @Test func afterAKillAtAnyMomentTheDatabaseHoldsAllThatWasFlushed() async throws {
      var random = SeededRandom(seed: 7)
      var step = 0
      for round in 0..<200 {
        if round % 4 == 0 {
          for name in folder.names { try FileManager.default.removeItem(at: folder.url.appendingPathComponent(name)) }
          try await App(notesIn: folder.storage).save { [step] in $0 = notebook(at: step + 1) }
          step += 1
        }
        let share = Double.random(in: 0..<2, using: &random)
        let result = await #expect(processExitsWith: .signal(SIGKILL), observing: [\.standardOutputContent]) {
          [path = folder.url.path as String, share = share as Double] in
          try await saveUntilKilled(in: path, after: share)
        }
        let lines = String(decoding: try #require(result).standardOutputContent, as: UTF8.self).split(separator: "\n")
        let flushed = lines.last.flatMap { Int($0) } ?? step
        let app = App(notesIn: SQLiteStorage(folder.database, replacing: folder.file))
        app.store.kill()
        try #require(app.saved.loadError == nil)
        step = try #require(Int(app.state.title))
        try #require((step == flushed || step == flushed + 1) && app.state == notebook(at: step))
      }
    }

    /// Each child adds to the account that it finds, and switches to the other, until it is killed.
    @Test(arguments: StorageKind.allCases) func afterAKillDuringSwitchesEachAccountHasOnlyItsOwn(kind: StorageKind)
      async throws
    {
      var random = SeededRandom(seed: 7)
      for _ in 0..<40 {
        let share = Double.random(in: 0..<4, using: &random)
        await #expect(processExitsWith: .signal(SIGKILL)) {
          [kind = kind as StorageKind, path = folder.url.path as String, share = share as Double] in
          try await switchUntilKilled(launchAccounts(kind, in: path), after: share)
        }
        let app = launchAccounts(kind, in: folder.url.path)
        app.store.kill()
        #expect(Set(app.state.favourites).isSubset(of: [try #require(app.saved.account)]))
      }
      for account in ["ada", "grace"] {
        #expect(Set(App(kind.storage(at: folder.url.appending(path: account))).state.favourites) == [account])
      }
    }

    @Test(arguments: StorageKind.allCases) func twoProcessesWritingAtOnceLoseNothing(kind: StorageKind) async throws {
      async let first: Void = write(as: 0, to: kind)
      async let second: Void = write(as: 1, to: kind)
      _ = await (first, second)
      let ids = App(notesIn: kind.storage(at: folder.database)).state.ids
      for writer in 0...1 { #expect(ids.filter { $0 % 2 == writer } == (0..<150).map { $0 * 2 + writer }) }
      #expect(zip(ids, ids.dropFirst()).count { $0 % 2 != $1 % 2 } >= 4, "The processes did not overlap.")
    }

    private func write(as writer: Int, to kind: StorageKind) async {
      await #expect(processExitsWith: .success) {
        [kind = kind as StorageKind, path = folder.database.path as String, writer = writer as Int] in
        try await appendNotes(to: kind.storage(at: URL(filePath: path)), as: writer)
      }
    }
  #endif

  @Test(.enabled(if: SmallDisk.isAvailable), arguments: StorageKind.allCases)
  func aFullDiskGivesAnErrorAndLosesNothingThatWasFlushed(kind: StorageKind) async throws {
    let disk = try SmallDisk(at: folder.url)
    defer { disk.unmount() }
    let storage = kind.storage(at: folder.database)
    let filler = folder.url.appendingPathComponent("filler")
    try Data(count: 3 << 20).write(to: filler)
    let app = App(notesIn: storage)
    var flushed = app.state
    var failure = PersistenceError?.none
    for id in 0..<1000 where failure == nil {
      do {
        try await app.save { $0.notes.append(Note(id: id, text: String(repeating: "x", count: 20_000))) }
        flushed = app.state
      } catch {
        failure = error
      }
    }
    #expect(failure?.description == "Could not save \(storage.location): No space left on device.")
    #expect(!flushed.notes.isEmpty && App(notesIn: storage).state == flushed)

    try FileManager.default.removeItem(at: filler)
    try await app.saved.flush()
    #expect(App(notesIn: storage).state == app.state)
  }
}

/// A file system of 4 MB. Mounting one takes Linux, and the right to do so.
private struct SmallDisk {
  static var isAvailable: Bool {
    guard let folder = try? Folder() else { return false }
    return withExtendedLifetime(folder) { (try? SmallDisk(at: folder.url).unmount()) != nil }
  }

  let url: URL

  init(at url: URL) throws {
    self.url = url
    guard Self.run("mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", url.path) else { throw Oops() }
  }

  func unmount() { _ = Self.run("umount", "--lazy", url.path) }

  private static func run(_ arguments: String...) -> Bool {
    #if os(Linux)
      let process = Process()
      process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
      process.arguments = arguments
      process.standardError = FileHandle.nullDevice
      guard (try? process.run()) != nil else { return false }
      process.waitUntilExit()
      return process.terminationStatus == 0
    #else
      return false
    #endif
  }
}

/// From one step to the next a row is removed, one is added and ten are edited.
private func notebook(at step: Int) -> Notebook {
  let notes = (step..<step + 100).map {
    Note(id: $0, text: String(repeating: "\($0 % 10 == 0 ? step : 0)", count: 100))
  }
  return Notebook(notes: Entities(notes), title: "\(step)")
}

/// - Parameter share: When to kill it, as a multiple of the time that this machine takes to make a database.
@MainActor private func saveUntilKilled(in path: String, after share: Double) async throws {
  let folder = URL(fileURLWithPath: path)
  let time = try await ContinuousClock().measure {
    let trial = SQLiteStorage(folder.appendingPathComponent("trial-\(UUID())"))
    try await App(notesIn: trial).save { $0 = notebook(at: 0) }
  }
  killThisProcess(after: time * share)
  let app = App(
    notesIn: SQLiteStorage(
      folder.appendingPathComponent("state.sqlite"), replacing: folder.appendingPathComponent("state.json")))
  while true {
    try await app.save { $0 = notebook(at: (Int($0.title) ?? 0) + 1) }
    try FileHandle.standardOutput.write(contentsOf: Data("\(app.state.title)\n".utf8))
  }
}

@MainActor private func launchAccounts(_ kind: StorageKind, in path: String) -> App<AppState> {
  let accounts = Accounts<AppState>(startingWith: "ada") { kind.storage(at: URL(filePath: "\(path)/\($0)")) }
  return App(kind.storage(at: URL(filePath: "\(path)/device")), accounts: accounts)
}

/// - Parameter share: When to kill it, as a multiple of the time that its first switch takes.
@MainActor private func switchUntilKilled(_ app: App<AppState>, after share: Double) async throws {
  for round in 0... {
    let account = try #require(app.saved.account)
    app.edit { $0.favourites.append(account) }
    let time = try await ContinuousClock().measure {
      try await app.saved.switchAccount(to: account == "ada" ? "grace" : "ada")
    }
    if round == 0 { killThisProcess(after: time * share) }
  }
}

@MainActor private func appendNotes(to storage: any StateStorage, as writer: Int) async throws {
  let clock: AppClock
  do {
    let app = App(notesIn: storage)
    clock = app.clock
    for number in 0..<150 {
      try await app.save { $0.notes.append(Note(id: number * 2 + writer)) }
      // Neither gets far ahead, so that they overlap on any machine.
      while number % 50 == 0, !app.state.notes.contains(id: number * 2 + 1 - writer) { try await app.saved.load() }
    }
  }
  // A freed store cleans up on a later turn. If the process exited first, the leak sanitizer would report what is left.
  await clock.settle()
}

import Foundation
import ReMVVMPersistence
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct FileTests {
  let folder: Folder

  init() throws {
    folder = try Folder()
  }

  @Test func filesAndNewFoldersAreTheOwnersAlone() async throws {
    let url = folder.url.appendingPathComponent("a b/é/state.json")
    try await App(FileStorage(url)).save { $0.count = 1 }
    let modes = try [url, url.deletingLastPathComponent()].map {
      try FileManager.default.attributesOfItem(atPath: $0.path)[.posixPermissions] as? Int
    }
    #expect(modes == [0o600, 0o700])
  }

  @Test func writesAreAtomic() throws {
    try folder.storage.write(Data("old".utf8))
    let reader = try FileHandle(forReadingFrom: folder.file)
    try folder.storage.write(Data("new".utf8))
    #expect(try reader.readToEnd() == Data("old".utf8))
    #expect(folder.storage.text == "new" && folder.names == ["state.json"])
  }

  @Test func aSymbolicLinkIsFollowed() throws {
    let link = folder.url.appendingPathComponent("link.json")
    try folder.storage.write(Data("old".utf8))
    try FileManager.default.createSymbolicLink(at: link, withDestinationURL: folder.file)
    try FileStorage(link).write(Data("new".utf8))
    #expect(folder.storage.text == "new")
  }

  @Test func aFileIsReadThroughASymbolicLink() throws {
    let link = folder.url.appendingPathComponent("link.json")
    try FileManager.default.createSymbolicLink(at: link, withDestinationURL: folder.file)
    #expect(try FileStorage(link).read() == nil)
    try folder.storage.write(Data("text".utf8))
    #expect(try FileStorage(link).read() == Data("text".utf8))
  }

  @Test(arguments: StorageKind.allCases) func aPipeInTheFilesPlaceIsRefusedWithoutWaiting(kind: StorageKind) {
    #expect(mkfifo(folder.file.path, 0o600) == 0)
    #expect(App(kind.storage(at: folder.file)).saved.loadError?.description.hasSuffix("not a regular file.") == true)
  }

  @Test(arguments: StorageKind.allCases) func startingAfreshLeavesAFolderWhereItIs(kind: StorageKind) throws {
    try FileManager.default.createDirectory(at: folder.file, withIntermediateDirectories: false)
    let app = App(kind.storage(at: folder.file))
    let error = #expect(throws: PersistenceError.self) { try app.saved.startAfresh() }
    #expect(error?.description.hasSuffix("not a regular file.") == true)
    #expect(folder.names == [folder.file.lastPathComponent])
  }

  @Test func clearRemovesWhatAnInterruptedWriteLeft() async throws {
    try Data("secret".utf8).write(to: folder.url.appendingPathComponent(".state.json.saving-1"))
    try await App(folder.storage).saved.clear()
    #expect(folder.names == ["state.json"])
  }

  @Test func anOversizedFileIsRefusedBeforeItIsRead() throws {
    try Data().write(to: folder.file)
    #expect(truncate(folder.file.path, 64_000_001) == 0)
    let error = App(folder.storage).saved.loadError
    #expect(error?.cause == .tooLarge)
    #expect(
      error?.description == "Could not read \(folder.file.path): its 64000001 bytes are over the limit of 64000000.")
  }

  @Test func anOversizedFileIsNeverWritten() async throws {
    let app = App(FileStorage(folder.file, sizeLimit: 200))
    try await app.save { $0.count = 1 }
    let error = await #expect(throws: PersistenceError.self) {
      try await app.save { $0.favourites = Array(repeating: "long", count: 100) }
    }
    #expect(error?.cause == .tooLarge && error?.location == folder.file.path)
    #expect(App(folder.storage).state == AppState(count: 1))
  }

  #if os(macOS) || os(Linux)
    /// A limit on the size of files makes a real write fail half-way, as a full disk does.
    @Test func aDiskThatFillsUpGivesAnErrorAndKeepsTheOldFile() async throws {
      try await App(folder.storage).save { $0.count = 1 }
      await #expect(processExitsWith: .success) { [path = folder.file.path as String] in
        #if canImport(Glibc)
          let resource = Int32(RLIMIT_FSIZE.rawValue)
        #else
          let resource = RLIMIT_FSIZE
        #endif
        var limit = rlimit()
        getrlimit(resource, &limit)
        var small = rlimit(rlim_cur: 20, rlim_max: limit.rlim_max)
        signal(SIGXFSZ, SIG_IGN)
        setrlimit(resource, &small)
        let message = await failedSave(at: path)
        setrlimit(resource, &limit)
        #expect(message == "Could not save \(path): File too large.")
      }
      #expect(App(folder.storage).state.count == 1)
      #expect(folder.names == ["state.json"])
    }

    @Test func aReadOnlyFolderGivesAnErrorAndKeepsTheOldFile() async throws {
      try await App(folder.storage).save { $0.count = 1 }
      chmod(folder.file.path, 0o644)
      chmod(folder.url.path, 0o555)
      defer { chmod(folder.url.path, 0o700) }
      await #expect(processExitsWith: .success) { [path = folder.file.path as String] in
        // Permissions do not bind root, so the child gives that up while it saves.
        let user = geteuid()
        if user == 0 { try #require(seteuid(65534) == 0) }
        let message = await failedSave(at: path)
        #expect(seteuid(user) == 0)
        #expect(message == "Could not save \(path): Permission denied.")
      }
      #expect(App(folder.storage).state.count == 1)
    }

    /// Each child takes up where the last was killed, and prints every count whose flush has returned.
    @Test func afterAKillAtAnyMomentTheFileHoldsTheOldOrTheNewState() async throws {
      var random = SeededRandom(seed: 7)
      for _ in 0..<200 {
        let delay = UInt32.random(in: 0..<4000, using: &random)
        let result = await #expect(processExitsWith: .signal(SIGKILL), observing: [\.standardOutputContent]) {
          [path = folder.file.path as String, delay = delay as UInt32] in
          try await saveUntilKilled(at: path, afterMicroseconds: delay)
        }
        let lines = String(decoding: try #require(result).standardOutputContent, as: UTF8.self).split(separator: "\n")
        let flushed = try #require(lines.last.flatMap { Int($0) })
        let app = App(folder.storage)
        try #require(app.saved.loadError == nil)
        #expect(app.state == numbered(flushed) || app.state == numbered(flushed + 1))
        #expect(folder.names.count <= 2)
      }
    }
  #endif
}

@MainActor private func failedSave(at path: String) async -> String? {
  let clock: ManualClock
  var message: String?
  do {
    let app = App(FileStorage(URL(fileURLWithPath: path)))
    clock = app.clock
    do { try await app.save { $0.count = 2 } } catch { message = error.description }
  }
  // A freed store cleans up on a later turn. If the process exited first, the leak sanitizer would report what is left.
  await clock.settle()
  return message
}

private func numbered(_ count: Int) -> AppState {
  AppState(favourites: [String(repeating: "\(count % 10)", count: 50_000)], count: count)
}

@MainActor private func saveUntilKilled(at path: String, afterMicroseconds delay: UInt32) async throws {
  let app = App(FileStorage(URL(fileURLWithPath: path)))
  for round in 0... {
    try await app.save { $0 = numbered($0.count + 1) }
    try FileHandle.standardOutput.write(contentsOf: Data("\(app.state.count)\n".utf8))
    if round == 0 { killThisProcess(after: .microseconds(delay)) }
  }
}

import Foundation
import ReMVVMPersistence
import TestSupport
import Testing

@Suite(.onEachStorage) @MainActor struct ClearingTests {
  let storage = makeStorage(file(#""user":{"name":"Ada"},"plugin":"Ada's notes""#))
  let probe = ProbeStorage(file(#""user":{"name":"Ada"},"plugin":"Ada's notes""#))

  @Test func clearCanBeAwaitedAndReportsErrors() async throws {
    let app = App(probe)
    probe.controls.removeError = .EROFS
    probe.controls.writeError = .EROFS
    let error = await #expect(throws: PersistenceError.self) { try await app.saved.clear() }
    #expect(error?.description == "Could not clear probe: Read-only file system.")
    await #expect(throws: PersistenceError.self) { try await app.saved.flush() }

    probe.controls.writeError = nil
    await app.idle()
    #expect(!probe.text.contains("Ada"))
  }

  @Test func errorsOfBackgroundClearsReachTheApp() async {
    let app = App(probe)
    await app.idle()
    probe.controls.removeError = .EROFS
    probe.controls.writeError = .EROFS
    app.clearWithoutWaiting()
    await app.idle()
    #expect(app.errors.values.map(\.cause) == [.storage])
  }

  @Test func clearedDataNeverComesBackFromAWaitingSave() async throws {
    let app = App(storage)
    app.edit { $0.count = 1 }
    try await app.saved.clear()
    await app.idle()
    #expect(App(storage).state == AppState() && !storage.text.contains("Ada"))
  }

  @Test(arguments: [nil, POSIXErrorCode.EIO])
  func clearedDataNeverComesBackFromAWriteUnderWay(failing: POSIXErrorCode?) async throws {
    let app = App(probe)
    probe.controls.writeError = failing
    await probe.holdWrite { try? await app.save { $0.count = 1 } }
    Task { probe.release() }
    try? await app.saved.clear()
    #expect(!probe.text.contains("Ada") && App(probe).state == AppState())

    probe.controls.writeError = nil
    try await app.saved.flush()
    #expect(!probe.text.contains("Ada") && App(probe).state == AppState())
  }

  @Test func clearedDataNeverComesBackWithALaterChange() async throws {
    let app = App(storage)
    try await app.saved.clear()
    try await app.save { $0.count = 1 }
    #expect(!storage.text.contains("Ada"))
    #expect(App(storage).state == AppState(count: 1))
  }

  @Test func clearedDataIsGoneEvenIfTheNextWriteFails() async {
    let app = App(probe)
    probe.controls.writeError = .ENOSPC
    app.clearWithoutWaiting()
    app.edit { $0.count = 1 }
    await app.idle()
    #expect(probe.data == nil)
  }

  @Test(arguments: [true, false]) func theSameUserIsSavedAgainAfterALogout(clearsFirst: Bool) async throws {
    let storage = makeStorage()
    let app = App(storage, state: User?.none, slices: ["user": .at(\.self)])
    try await app.save { $0 = User(name: "Ada") }

    if clearsFirst { app.clearWithoutWaiting() }
    app.edit { $0 = nil }
    if !clearsFirst { app.clearWithoutWaiting() }
    app.edit { $0 = User(name: "Ada") }
    await app.idle()
    #expect(App(storage).state.user == User(name: "Ada"))
  }

  /// The model: a relaunch has what was set since the last clear, and the initial value for the rest.
  @Test(arguments: 0..<10 as Range<UInt64>) func randomUseMatchesAModel(seed: UInt64) async throws {
    var random = SeededRandom(seed: seed)
    let storage = ProbeStorage()
    let app = App(storage)
    var model = AppState()
    for step in 1...150 {
      switch Int.random(in: 0..<8, using: &random) {
      case 0, 1:
        let count = Int.random(in: 0..<3, using: &random)
        model.count = count
        app.edit { $0.count = count }
      case 2:
        model.favourites = ["\(step)"]
        app.edit { $0.favourites = ["\(step)"] }
      case 3:
        model = AppState()
        app.clearWithoutWaiting()
      case 4:
        await app.clock.advance(by: .milliseconds(Int.random(in: 0..<1500, using: &random)))
      case 5:
        let code: POSIXErrorCode? = Int.random(in: 0..<3, using: &random) == 0 ? .EIO : nil
        await app.clock.settle()
        if Bool.random(using: &random) {
          storage.controls.writeError = code
        } else {
          storage.controls.removeError = code
        }
      default:
        do {
          try await app.saved.flush()
          #expect(App(storage).state == model)
        } catch {
          #expect(storage.controls.writeError != nil || storage.controls.removeError != nil)
        }
      }
    }
  }

  @Test(arguments: Caller.allCases) func aClearErasesTheChangesBeforeItFromEveryCaller(caller: Caller) async throws {
    let app = App(storage)
    caller.call {
      app.edit { $0.user = User(name: "private") }
      app.saved.clear()
      app.edit { $0.count = 1 }
    }
    try await app.saved.flush()
    #expect(app.state == AppState(count: 1) && App(storage).state == app.state)
  }

  @Test(arguments: ["subscriber", "tracer", "onEnd"])
  func aClearErasesTheChangesThatAreQueuedBeforeIt(caller: String) async throws {
    let app = App(storage)
    let signOut: @MainActor () -> Void = {
      app.edit { $0.user = User(name: "private") }
      app.saved.clear()
      app.edit { $0.count = 1 }
    }
    let once = app.store.dispatcher.during(\AppState.count).lifetime
    switch caller {
    case "subscriber": app.store.select(\.favourites).skip(1).subscribe(in: once) { _ in signOut() }
    case "tracer": app.store.trace(in: once) { if $0.phase == .reduced, $1.user?.name == "Ada" { signOut() } }
    default: app.store.dispatcher.during(\AppState.favourites).lifetime.onEnd(signOut)
    }
    app.edit { $0.favourites = ["private"] }
    app.edit { $0.favourites = ["later"] }
    try await app.saved.flush()
    #expect(App(storage).state == AppState(favourites: ["later"], count: 1))
  }
}

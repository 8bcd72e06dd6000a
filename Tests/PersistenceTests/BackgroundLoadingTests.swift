import Foundation
import ReMVVMPersistence
import ReMVVMTesting
import TestSupport
import Testing

@Suite(.onEachStorage) @MainActor struct BackgroundLoadingTests {
  let storage = makeStorage(file(#""count":10,"user":{"name":"Ada"}"#))

  @Test func actionsBeforeTheLoadRunInOrderOnTheSavedState() async throws {
    let app = App(storage, loadsInBackground: true)
    let counts = app.store.select(\.count).record(in: app.store.dispatcher.lifetime)
    app.edit { $0.count += 1 }
    app.edit { $0.count *= 2 }
    #expect(app.state == AppState())

    try await app.saved.load()
    #expect(counts.values == [0, 10, 11, 22])
    try await app.saved.flush()
    #expect(App(storage).state == AppState(user: User(name: "Ada"), count: 22))
  }

  @Test func aFlushBeforeTheLoadSavesTheActionsThatWait() async throws {
    let app = App(storage, loadsInBackground: true)
    try await app.save { $0.count += 1 }
    #expect(App(storage).state == AppState(user: User(name: "Ada"), count: 11))
  }

  @Test func aClearBeforeTheLoadKeepsOnlyWhatChangesAfterIt() async throws {
    let app = App(storage, loadsInBackground: true)
    app.edit { $0.favourites = ["private"] }
    app.clearWithoutWaiting()
    try await app.save { $0.count = 1 }
    #expect(App(storage).state == AppState(count: 1))
  }

  @Test func slicesAreDecodedOffTheMainActor() async throws {
    struct Where: Codable, Equatable {
      var isOnMain: Bool?
      init() {}
      init(from decoder: any Decoder) { isOnMain = isOnMainQueue() }
    }
    let app = App(storage, state: Where(), slices: ["user": .at(\.self)], loadsInBackground: true)
    try await app.saved.load()
    #expect(app.state.isOnMain == false)
  }

  @Test(arguments: [true, false]) func aReducerHearsOfTheLoadOnceAndSeesItsSlices(inBackground: Bool) async throws {
    let derive = AnyReducer { (state: inout AppState, _: SavedStateLoaded) in state.unsaved += state.count }
    let app = App(
      storage, state: AppState(), slices: ["count": .at(\.count)], loadsInBackground: inBackground, reducers: [derive])
    try await app.saved.load()
    try await app.saved.load()
    #expect(app.state.unsaved == 10)
  }

  @Test(arguments: [true, false]) func aReducerHearsOnceOfStartingAfresh(inBackground: Bool) async throws {
    let count = AnyReducer { (state: inout AppState, _: SavedStateLoaded) in state.unsaved += 1 }
    let app = App(
      makeStorage(file(#""count":"ten""#)), state: AppState(), slices: ["count": .at(\.count)],
      loadsInBackground: inBackground, reducers: [count])
    await #expect(throws: PersistenceError.self) { try await app.saved.load() }
    try app.saved.startAfresh()
    #expect(app.state.unsaved == 1)
    try await app.saved.load()
    #expect(app.state.unsaved == 1)
  }

  @Test func aLoadThatNobodyAwaitsStillReleasesTheActions() async {
    let app = App(storage, loadsInBackground: true)
    app.edit { $0.count += 1 }
    await app.idle()
    #expect(App(storage).state.count == 11)
  }

  @Test func aFailedLoadThatNobodyAwaitsGoesToOnError() async {
    let app = App(makeStorage(file(#""count":"ten""#)), loadsInBackground: true)
    await app.idle()
    #expect(app.errors.values.map(\.cause) == [.damaged])
  }

  @Test func aStoreThatIsLoadingCanBeDeallocated() async {
    weak var store: Store<AppState>?
    weak var saved: Persistence<AppState>?
    weak var canary: Canary?
    let clock: ManualClock
    do {
      let app = App(storage, loadsInBackground: true)
      let captured = Canary()
      app.edit { _ in _ = captured }
      store = app.store
      saved = app.saved
      canary = captured
      clock = app.clock
    }
    await clock.settle()
    #expect(store == nil && saved == nil && canary == nil)
  }

  @Test func aFlushWithNoStoreFails() async {
    let saved = Persistence<AppState>(in: storage, slices: [:]) { _ in }
    let reports = await misuse { await #expect(throws: PersistenceError.self) { try await saved.flush() } }
    #expect(reports.count == 1)
  }

  @Test func endingTheDispatchersLifetimeDoesNotStopSaving() async throws {
    let app = App(storage)
    _ = misuse { app.store.dispatcher.lifetime.end() }
    try await app.save { $0.count = 1 }
    #expect(App(storage).state.count == 1)
  }

  // MARK: Damage

  @Test func theReadableSlicesCanBeKept() async throws {
    let storage = makeStorage(file(#""count":"ten","user":{"name":"Ada"},"plugin":1"#))
    let app = App(storage, loadsInBackground: true)
    app.edit { $0.count += 1 }
    try await app.saved.load(ifDamaged: .keepReadableSlices)
    #expect(app.state == AppState(user: User(name: "Ada"), count: 1))
    #expect(app.errors.values.count == 1)
    #expect(app.errors.values.first?.description.hasSuffix("kept at \(storage.location).unreadable-1.") == true)

    try await app.saved.flush()
    #expect(App(storage).state == app.state && storage.text.contains(#""plugin":1"#))
    #expect(backup(of: storage).text.contains(#""count":"ten""#))
  }

  @Test func oneUnreadableSliceCanStartEverythingAfresh() async throws {
    let storage = makeStorage(file(#""count":"ten","user":{"name":"Ada"}"#))
    let app = App(storage, loadsInBackground: true)
    try await app.saved.load(ifDamaged: .startAfresh)
    try await app.save { $0.count = 1 }
    #expect(App(storage).state == AppState(count: 1))
    #expect(backup(of: storage).text.contains("Ada"))
  }

  @Test(arguments: [DamagePolicy.keepReadableSlices, .startAfresh], ["", "not saved state"])
  func anUnreadableFileIsSetAsideByEitherPolicy(policy: DamagePolicy, bytes: String) async throws {
    let storage = makeStorage()
    try Data(bytes.utf8).write(to: storage.url)
    let app = App(storage, loadsInBackground: true)
    let error = await #expect(throws: PersistenceError.self) { try await app.saved.load() }
    #expect(error?.cause == (bytes.isEmpty ? .empty : .damaged) && error?.location == storage.location)
    await #expect(throws: PersistenceError.self) { try await app.save { $0.count = 1 } }

    try await app.saved.load(ifDamaged: policy)
    try await app.saved.flush()
    #expect(App(storage).state.count == 1)
    // On Linux, `Data(contentsOf:)` leaks its buffer when the file is empty.
    #expect(try FileHandle(forReadingFrom: backup(of: storage).url).readToEnd() ?? Data() == Data(bytes.utf8))
  }

  @Test(arguments: [DamagePolicy.fail, .keepReadableSlices, .startAfresh])
  func noPolicyTouchesWhatANewerAppWrote(policy: DamagePolicy) async {
    let storage = makeStorage(file(#""count":"ten""#, schema: 2))
    let before = storage.data
    let app = App(storage, loadsInBackground: true)
    let error = await #expect(throws: PersistenceError.self) { try await app.saved.load(ifDamaged: policy) }
    #expect(error?.cause == .newer)
    await #expect(throws: PersistenceError.self) { try await app.save { $0.count = 1 } }
    #expect(storage.data == before)
  }

  // MARK: Trying again

  @Test(arguments: [true, false]) func aRetryRepeatsTheChangesMadeMeanwhileOnTheSavedState(inBackground: Bool)
    async throws
  {
    let hidden = storage.location + ".hidden"
    try FileManager.default.moveItem(atPath: storage.location, toPath: hidden)
    try FileManager.default.createDirectory(at: storage.url, withIntermediateDirectories: false)
    let app = App(storage, loadsInBackground: inBackground)
    await #expect(throws: PersistenceError.self) { try await app.saved.load(ifDamaged: .startAfresh) }
    app.edit { $0.count += 1 }
    app.edit { $0.unsaved += 1 }
    #expect(app.state == AppState(count: 1, unsaved: 1))

    try FileManager.default.removeItem(at: storage.url)
    try FileManager.default.moveItem(atPath: hidden, toPath: storage.location)
    try await app.saved.load()
    #expect(app.state == AppState(user: User(name: "Ada"), count: 11, unsaved: 1) && app.saved.loadError == nil)
    await app.idle()
    #expect(App(storage).state.count == 11)
  }

  @Test func aLogoutOnALockedDeviceIsCarriedOutOnceItIsUnlocked() async throws {
    let probe = ProbeStorage(file(#""user":{"name":"Ada"}"#))
    probe.controls.readError = .EPERM
    probe.controls.removeError = .EPERM
    let app = App(probe)
    await #expect(throws: PersistenceError.self) { try await app.saved.clear() }
    probe.controls.readError = nil
    try await app.saved.load()
    #expect(app.state.user == nil)
    await app.idle()
    #expect(!probe.text.contains("Ada"))
  }

  @Test func aLoadThatFailedForALockedDeviceIsTriedAgainWithoutACall() async {
    let probe = ProbeStorage(file(#""count":10"#))
    probe.controls.readError = .EPERM
    let app = App(probe, loadsInBackground: true)
    await app.idle()
    probe.controls.readError = nil
    await app.idle()
    #expect(app.state.count == 10 && app.errors.values.count == 1)
  }

  @Test func aDuringThatIsMadeWhileLoadingIsForTheLoadedValue() async throws {
    let app = App(storage, loadsInBackground: true)
    let forUser = app.store.dispatcher.during(\AppState.user)
    forUser.dispatch(action: Edit<AppState> { $0.count += 1 })
    try await app.saved.load()
    #expect(app.state.count == 11 && !forUser.lifetime.isEnded)
    app.edit { $0.user = nil }
    #expect(forUser.lifetime.isEnded)
  }

  @Test func aLockedDevicesFileIsNeverSetAside() async throws {
    let probe = ProbeStorage(file(#""count":10"#))
    probe.controls.readError = .EPERM
    let app = App(probe)
    #expect(try app.saved.startAfresh() == nil)
    await #expect(throws: PersistenceError.self) { try await app.save { $0.count += 1 } }

    probe.controls.readError = nil
    try await app.saved.load()
    #expect(app.state.count == 11)
  }

  @Test func aRetryAfterTooManyActionsFailsAndFreesThem() async throws {
    let probe = ProbeStorage(file(#""count":10"#))
    probe.controls.readError = .EPERM
    let app = App(probe)
    weak var canary: Canary?
    do {
      let captured = Canary()
      app.edit { _ in _ = captured }
      canary = captured
    }
    for _ in 1...10_000 { app.edit { $0.count += 1 } }
    probe.controls.readError = nil
    let error = await #expect(throws: PersistenceError.self) { try await app.saved.load() }
    #expect(error?.description.contains("too many to repeat") == true && canary == nil)
    #expect(App(probe).state.count == 10)
  }

  private func backup(of storage: any StateStorage) -> any StateStorage {
    EachStorage.kind.storage(at: URL(fileURLWithPath: storage.location + ".unreadable-1"))
  }
}

import Foundation
import ReMVVMPersistence
import ReMVVMTesting
import TestSupport
import Testing

@Suite(.onEachStorage) @MainActor struct SavingTests {
  let storage = makeStorage()
  let probe = ProbeStorage()

  @Test func slicesAreRestoredBeforeAnythingSeesTheState() async throws {
    try await App(storage).save { $0 = AppState(user: User(name: "Ada"), favourites: ["a"], count: 1, unsaved: 9) }
    #expect(App(storage).state == AppState(user: User(name: "Ada"), favourites: ["a"], count: 1))
  }

  @Test func aSavedNilReplacesTheDefaultButAMissingSliceDoesNot() {
    let initial = AppState(user: User(name: "Guest"), count: 3)
    let app = App(
      makeStorage(file(#""user":null"#)), state: initial, slices: ["user": .at(\.user), "count": .at(\.count)])
    #expect(app.state == AppState(count: 3))
  }

  @Test func aBurstIsWrittenOnceWhenItEnds() async {
    let app = App(probe)
    for _ in 1...3 {
      app.edit { $0.count += 1 }
      await app.clock.advance(by: .milliseconds(999))
    }
    #expect(probe.controls.writes == 0)
    await app.clock.advance(by: .milliseconds(1))
    #expect(probe.controls.writes == 1)
    #expect(App(probe).state.count == 3)
  }

  @Test func anEndlessBurstIsWrittenAtTheMaximumDelay() async {
    let app = App(probe)
    for step in 1...20 {
      app.edit { $0.count += 1 }
      await app.clock.advance(by: .milliseconds(500))
      #expect(probe.controls.writes == step / 10)
    }
  }

  @Test func unchangedStateIsNotWritten() async throws {
    let first = App(probe)
    try await first.save { $0.count = 1 }
    try await first.save { $0.unsaved = 1 }

    for app in [first, App(probe)] {
      app.edit { $0.count = 2 }
      try await app.save { $0.count = 1 }
      await app.idle()
    }
    #expect(probe.controls.writes == 1)
  }

  @Test func onlyModelsThatCannotLeaveTheMainActorAreEncodedOnIt() async throws {
    struct Free: Codable, Equatable {
      func encode(to encoder: any Encoder) throws { try isOnMainQueue().encode(to: encoder) }
    }
    final class Bound: Codable, Equatable {
      var mutable = 0
      init() {}
      init(from decoder: any Decoder) {}
      func encode(to encoder: any Encoder) throws { try isOnMainQueue().encode(to: encoder) }
      static func == (left: Bound, right: Bound) -> Bool { left === right }
    }
    let app = App(probe, state: (free: Free(), bound: Bound()), slices: ["free": .at(\.free), "bound": .at(\.bound)])
    try await app.save { $0.bound = Bound() }
    #expect(probe.text.contains(#""free":false"#) && probe.text.contains(#""bound":true"#))
    #expect(!probe.controls.wroteOnMainQueue)
  }

  @Test func writesAreOrdered() async throws {
    let app = App(probe)
    await probe.holdWrite { try? await app.save { $0.count = 1 } }
    app.edit { $0.count = 2 }
    Task { probe.release() }
    try await app.saved.flush()
    #expect(App(probe).state.count == 2)
    #expect(probe.controls.writes == 2)
  }

  @Test func flushCanBeAwaitedAndReportsErrors() async throws {
    let app = App(probe)
    probe.controls.writeError = .ENOSPC
    let error = await #expect(throws: PersistenceError.self) { try await app.save { $0.count = 1 } }
    #expect(error?.cause == .storage)
    #expect(error?.localizedDescription == "Could not save probe: No space left on device.")
    #expect((error?.underlyingError as? POSIXError)?.code == .ENOSPC)

    probe.controls.writeError = nil
    try await app.saved.flush()
    #expect(App(probe).state.count == 1)
    #expect(app.errors.values.isEmpty)
  }

  @Test func aCancelledFlushStillWrites() async throws {
    let app = App(storage)
    let task = Task { try await app.save { $0.count = 1 } }
    task.cancel()
    try await task.value
    #expect(App(storage).state.count == 1)
  }

  @Test func errorsOfBackgroundSavesReachTheApp() async {
    let app = App(probe)
    probe.controls.writeError = .ENOSPC
    app.edit { $0.count = 1 }
    await app.idle()
    #expect(app.errors.values.map(\.cause) == [.storage])

    probe.controls.writeError = nil
    app.edit { $0.favourites = ["a"] }
    await app.idle()
    #expect(App(probe).state == AppState(favourites: ["a"], count: 1))
  }

  @Test func aValueThatCannotBeEncodedIsNamed() async {
    struct Stubborn: Codable, Equatable {
      func encode(to encoder: any Encoder) throws { throw Oops() }
    }
    let app = App(storage, state: [Stubborn](), slices: ["odd": .at(\.self)])
    let error = await #expect(throws: PersistenceError.self) { try await app.save { $0 = [Stubborn()] } }
    #expect(error?.cause == .encoding)
    #expect(error?.description.contains(#""odd" cannot be encoded: Oops"#) == true)
  }

  @Test func theStoreKeepsItsPersistenceAndNothingElseDoes() async {
    weak var saved: Persistence<AppState>?
    weak var weakStorage: MemoryStorage?
    var store: Store<AppState>?
    let clock: AppClock
    do {
      let storage = MemoryStorage()
      let app = App(storage)
      app.edit { $0.count = 1 }
      saved = app.saved
      weakStorage = storage
      store = app.store
      clock = app.clock
    }
    withExtendedLifetime(store) { #expect(saved != nil) }
    store = nil
    await clock.settle()
    #expect(saved == nil && weakStorage == nil)
  }

  @Test func flushWorksOnceTheStoreIsGone() async throws {
    weak var store: Store<AppState>?
    let saved: Persistence<AppState>
    do {
      let app = App(storage)
      app.edit { $0.count = 1 }
      saved = app.saved
      store = app.store
    }
    #expect(store == nil)
    try await saved.flush()
    #expect(App(storage).state.count == 1)
  }

  @Test func aPersistenceNeedsExactlyOneStore() {
    let saved = Persistence<AppState>(in: makeStorage(file(#""n":1"#)), slices: ["n": .at(\.count)]) { _ in }
    #expect(misuse { saved.clear() }.first?.problem.contains("no store yet") == true)
    #expect(Store(with: AppState(), persistence: saved).state.count == 1)
    let reports = misuse { #expect(Store(with: AppState(), persistence: saved).state.count == 0) }
    #expect(reports.first?.problem.contains("another store") == true)
  }

  @Test func extremeDelaysLeaveSavingToAFlush() async throws {
    let storage = makeStorage()
    let clock = ManualClock()
    let longest = Duration.seconds(Int64.max) * 18
    let saved = Persistence<Int>(in: storage, slices: ["count": .at(\.self)], delay: longest, maximumDelay: longest) {
      Issue.record($0)
    }
    let store = Store(with: 0, reducer: EditReducer<Int>.any, clock: clock, persistence: saved)
    try await saved.flush()
    await clock.advance(by: .seconds(Int64.max / 2))
    store.dispatch(action: Edit<Int> { $0 = 1 })
    await clock.advance(by: longest)
    #expect(storage.text.contains(#""count":0"#))
    try await saved.flush()
    #expect(storage.text.contains(#""count":1"#))
  }
}

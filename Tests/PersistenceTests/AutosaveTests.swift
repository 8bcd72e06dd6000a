import Foundation
import ReMVVMPersistence
import ReMVVMTesting
import TestSupport
import Testing

private struct Sloppy: Identifiable, Codable, Equatable {
  let id: Int
  var text = ""

  static func == (left: Sloppy, right: Sloppy) -> Bool { left.id == right.id }
}

/// Saving that no call asks for.
@Suite(.onEachStorage) @MainActor struct AutosaveTests {
  let storage = makeStorage()

  @Test(arguments: [true, false]) func aStoreThatIsReleasedIsSaved(whileLoading: Bool) async {
    let clock: ManualClock
    do {
      let app = App(storage, loadsInBackground: whileLoading)
      app.edit { $0.count = 1 }
      clock = app.clock
    }
    await clock.settle()
    #expect(App(storage).state.count == 1)
  }

  @Test func aStoreThatEndsIsSaved() async {
    let app = App(storage)
    app.edit { $0.count = 1 }
    app.store.lifetime.end()
    await app.clock.settle()
    #expect(App(storage).state.count == 1)
  }

  @Test func aStoreThatIsOpenedAgainAtOnceHasItsLastChange() {
    let clock = ManualClock()
    for count in 0..<3 {
      let saved = Persistence<Int>(in: storage, slices: ["count": .at(\.self)]) { Issue.record($0) }
      let store = Store(with: 0, reducer: EditReducer<Int>.any, clock: clock, persistence: saved)
      #expect(store.state == count)
      store.dispatch(action: Edit<Int> { $0 += 1 })
      if count == 2 { store.kill() }
    }
  }

  @Test func aStoreThatIsKilledSavesNothingMore() async throws {
    let app = App(storage)
    try await app.save { $0.count = 1 }
    app.edit { $0.count = 2 }
    app.store.kill()
    await app.idle()
    await #expect(throws: PersistenceError.self) { try await app.saved.flush() }
    #expect(App(storage).state.count == 1 && app.errors.values.isEmpty && app.store.lifetime.isEnded)
  }

  @Test func anInitialValueIsSaved() async {
    let first = App(storage, state: UUID(), slices: ["install": .at(\.self)])
    await first.idle()
    #expect(App(storage, state: UUID(), slices: ["install": .at(\.self)]).state == first.state)
  }

  @Test func anEditThatEqualityIgnoresIsSaved() async {
    typealias State = (rows: Entities<Sloppy>, list: [Sloppy], one: Sloppy?)
    func launch() -> App<State> {
      App(storage, state: ([], [], nil), slices: ["rows": .at(\.rows), "list": .at(\.list), "one": .at(\.one)])
    }
    let app = launch()
    for text in ["draft", "final"] {
      let row = Sloppy(id: 1, text: text)
      app.edit { $0 = ([row], [row], row) }
      await app.idle()
    }
    let found = launch().state
    #expect([found.rows.first, found.list.first, found.one].map { $0?.text } == ["final", "final", "final"])
  }

  @Test(arguments: [true, false]) func anActionIsNotRetainedOnceThereIsNothingToSave(changesASlice: Bool) async {
    let app = App(storage)
    await app.idle()
    weak var canary: Canary?
    do {
      let captured = Canary()
      canary = captured
      app.edit { state in withExtendedLifetime(captured) { state.count += changesASlice ? 1 : 0 } }
    }
    if changesASlice { await app.idle() }
    #expect(canary == nil)
  }

  #if os(macOS) || os(Linux)
    @Test(arguments: ["exit", "exit in an action", "exit while loading", "exit during a save", "background"])
    func theLastChangeIsSavedWhenTheAppGoes(way: String) async throws {
      try await App(storage).save { $0.count = 10 }
      await #expect(processExitsWith: .exitCode(7)) {
        [kind = EachStorage.kind as StorageKind, path = storage.location as String, way = way as String] in
        try await change(kind.storage(at: URL(filePath: path)), andGoBy: way)
      }
      #expect(App(storage).state.count == 12)
    }
  #endif
}

/// On the system's clock, as in an app, with delays that never pass.
@MainActor private func change(_ storage: any StateStorage, andGoBy way: String) async throws {
  let day = Duration.seconds(86_400)
  let saved = Persistence<Int>(in: storage, slices: ["count": .at(\.self)], delay: day, maximumDelay: day) { _ in }
  let store = Store(with: 0, reducer: EditReducer<Int>.any, loading: saved)
  if way != "exit while loading" { try await saved.load() }
  store.dispatch(action: Edit<Int> { $0 += 1 })
  if way == "exit during a save" { store.lifetime.end() }
  let watching = Lifetime()
  if way == "exit in an action" { store.select(\.self).skip(1).subscribe(in: watching) { _ in exit(7) } }
  store.dispatch(action: Edit<Int> { $0 += 1 })
  guard way == "background" else { withExtendedLifetime((store, watching)) { exit(7) } }

  NotificationCenter.default.post(name: .init("UIApplicationDidEnterBackgroundNotification"), object: nil)
  // Jobs run in order, and a load writes nothing.
  try await saved.load()
  _exit(7)
}

import Foundation
import ReMVVMPersistence
import ReMVVMTesting
import Testing

@MainActor struct ErrorActionTests {
  let storage = ProbeStorage()

  private func launch() -> (store: Store<AppState>, saved: Persistence<AppState>) {
    let saved = Persistence<AppState>(
      in: storage, slices: ["count": .at(\.count)], dispatchOnError: { _ in Edit<AppState> { $0.unsaved += 1 } })
    return (Store(with: AppState(), reducer: EditReducer<AppState>.any, loading: saved), saved)
  }

  @Test func aFailureThatNobodyAwaitsIsDispatchedOnce() async throws {
    let (store, saved) = launch()
    try await saved.load()
    storage.controls.removeError = .EIO
    storage.controls.writeError = .EIO
    clearWithoutWaiting(saved)
    for await count in store.select(\.unsaved).values(in: store.lifetime) where count > 0 { break }
    storage.controls.writeError = nil
    try await saved.flush()
    #expect(store.state.unsaved == 1)
  }

  @Test func notingFailuresInASavedSliceCausesOneRetryAndNoLoop() async throws {
    let clock = ManualClock()
    let saved = Persistence<Int>(
      in: storage, slices: ["failures": .at(\.self)], dispatchOnError: { _ in Edit<Int> { $0 += 1 } })
    let store = Store(with: 0, reducer: EditReducer<Int>.any, clock: clock, persistence: saved)
    storage.controls.writeError = .ENOSPC
    for start in [100, 200] {
      store.dispatch(action: Edit<Int> { $0 = start })
      await clock.advance(by: .seconds(60))
      #expect(store.state == start + 2)
    }

    storage.controls.writeError = nil
    try await saved.flush()
    #expect(App(storage, state: 0, slices: ["failures": .at(\.self)]).state == 202)
  }

  @Test func aFailureThatIsAwaitedIsOnlyThrown() async {
    storage.controls.readError = .EIO
    let (store, saved) = launch()
    await #expect(throws: PersistenceError.self) { try await saved.load() }
    #expect(store.state.unsaved == 0)
  }

  @Test func theClosureRetainsNeitherThePersistenceNorTheStore() async {
    let clock = ManualClock()
    weak var released: Persistence<Int>?
    do {
      let saved = Persistence<Int>(in: storage, slices: [:], dispatchOnError: { _ in Edit<Int> { $0 += 1 } })
      released = Store(with: 0, clock: clock, persistence: saved).state == 0 ? saved : nil
      #expect(released != nil)
    }
    await clock.settle()  // A store's lifetime, which keeps the persistence, ends on a later turn.
    #expect(released == nil)
  }

  @Test func aTrailingClosureThatTrapsStillCompiles() {
    let saved = Persistence<Int>(in: storage, slices: [:]) { fatalError("\($0)") }
    #expect(saved.loadError == nil)
  }

  private func clearWithoutWaiting(_ saved: Persistence<AppState>) { saved.clear() }
}

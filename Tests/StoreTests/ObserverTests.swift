import ReMVVM
import TestSupport
import Testing

@MainActor struct ObserverTests {
  let store = makeStore()

  @Test func anObserverIsGivenTheCurrentStateOnceWhenAdded() {
    let watcher = Watcher<AppState>()
    store.dispatch(action: Add())
    store.add(observer: watcher)
    store.add(observer: watcher)
    store.dispatch(action: Add())
    #expect(watcher.counts == [1, 2])
    #expect(watcher.oldStates.map { $0?.count } == [nil, 1])
  }

  @Test func willChangeComesBeforeTheReducers() {
    let watcher = Watcher<AppState>()
    var seen: [Int] = []
    watcher.onWillChange = { seen += [$0.count, store.state.count] }
    store.add(observer: watcher)
    store.dispatch(action: Add())
    #expect(seen == [0, 0])
  }

  @Test func everyObserverSeesEveryStateInTheSameOrder() {
    let eager = Watcher<AppState> { if $0.count == 1 { store.dispatch(action: Add(10)) } }
    let watchers = [Watcher(), eager, Watcher()]
    for watcher in watchers { store.add(observer: watcher) }
    store.dispatch(action: Add())
    #expect(watchers.allSatisfy { $0.counts == [0, 1, 11] })
  }

  @Test func aRemovedObserverIsNeverCalledAgainEvenInTheCurrentRound() {
    let second = Watcher<AppState>()
    let first = Watcher<AppState> { if $0.count == 1 { store.remove(observer: second) } }
    store.add(observer: first)
    store.add(observer: second)
    store.dispatch(action: Add())
    #expect(second.counts == [0])
  }

  @Test func anObserverAddedDuringARoundSeesEachStateOnce() {
    let early = Watcher<AppState>()
    let bySelection = Watcher<AppState>()
    let late = Watcher<AppState>()
    let first = Watcher<AppState> { if $0.count == 1 { store.add(observer: late) } }
    first.onWillChange = { _ in store.add(observer: early) }
    store.add(observer: first)
    store.select(\.count).subscribe(in: store.lifetime) { [weak store] in
      if $0 == 1 { store?.add(observer: bySelection) }
    }
    store.dispatch(action: Add())
    store.dispatch(action: Add())
    #expect([early, bySelection, late].map(\.counts) == [[0, 1, 2], [1, 2], [1, 2]])
  }

  @Test func observersAreHeldWeaklyAndOneAtAFreedOnesAddressIsNew() {
    let stayer = Watcher<AppState>()
    store.add(observer: stayer)
    var calls = 0
    for round in 1...100 {
      store.add(observer: Watcher<AppState> { _ in calls += 1 })
      if round % 40 == 0 { store.dispatch(action: Add()) }
    }
    #expect(calls == 100)
    #expect(stayer.counts == [0, 1, 2])
  }
}

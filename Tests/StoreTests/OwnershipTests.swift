import ReMVVM
import TestSupport
import Testing

@MainActor struct OwnershipTests {
  @Test func nothingHandedOutKeepsAStoreAliveAndLateCallsAreHarmless() async throws {
    let gate = Gate()
    let lifetime = Lifetime()
    let watcher = Watcher<AppState>()
    var store: Store? = makeStore(gate)
    weak let freed = store
    let (dispatcher, count) = try (#require(store?.dispatcher), #require(store?.select(\.count)))
    let bound = dispatcher.during(\AppState.user)
    let sender = dispatcher.sender
    store?.add(observer: watcher)
    store?.trace(in: lifetime) { _, _ in }
    count.subscribe(in: lifetime) { _ in }
    for _ in 0..<2 { dispatcher.dispatch(action: Add()) }

    store = nil
    #expect(freed == nil && dispatcher.lifetime.isEnded && bound.lifetime.isEnded)
    gate.held[0].next()
    gate.held[1].next(action: Add(2))
    sender.send(Add())
    bound.during(\AppState.count).dispatch(action: Add())
    await dispatcher.dispatchAndWait(action: Add())
    #expect(dispatcher.run { Add() }.isFinished)
    await dispatcher.lifetime.clock.settle()
    #expect(count.value == 0 && watcher.counts == [0] && gate.held.count == 2)
  }

  @Test func aLateNextAfterTheStoreIsGoneRunsNoCompletion() {
    let gate = Gate()
    let log = Log<String>()
    makeStore(gate, Audit(name: "later", log: log)).dispatch(action: Add())
    gate.held[0].next { _ in log.add("done") }
    #expect(log.values.isEmpty)
  }

  @Test func aFreedStoreCancelsItsEffects() async throws {
    var store: Store? = makeStore()
    let clock = try #require(store?.lifetime.clock)
    var wasCancelled = false
    store?.dispatcher.run {
      defer { wasCancelled = Task.isCancelled }
      try await clock.sleep(for: .seconds(1))
      return Add()
    }
    await clock.settle()
    store = nil
    await clock.settle()
    #expect(wasCancelled)
  }

  @Test func aFreedStoreFreesItsStateAndMiddlewareAtOnce() {
    weak var inState: Canary?
    weak var keeper: Gate?
    do {
      let gate = Gate()
      let store = makeStore(Audit(name: "", log: Log()), gate, state: AppState(canary: Canary()))
      inState = store.state.canary
      keeper = gate
      store.dispatch(action: Buy())
      // The gate keeps this action's interceptor for good.
      store.dispatch(action: Add())
    }
    #expect(inState == nil && keeper == nil)
  }

  @Test func aStoreMayBeLetGoOfOnAnyThread() async {
    let store = makeStore()
    let lifetime = store.lifetime
    await Task.detached { [store = consume store] in withExtendedLifetime(store) {} }.value
    await withCheckedContinuation { ended in lifetime.onEnd { ended.resume() } }
    #expect(lifetime.isEnded)
  }
}

import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct TracingTests {
  let lifetime = Lifetime()
  let traces = Log<ActionTrace>()

  func traced(_ store: Store<AppState>) -> Store<AppState> {
    store.trace(in: lifetime) { [traces] trace, _ in traces.add(trace) }
    return store
  }

  /// Each action as it began, with the name of its cause.
  var causes: [String] {
    let began = traces.values.filter { $0.phase == .began }
    return began.map { trace in
      "\(type(of: trace.action)) < \(began.first { $0.id == trace.cause }.map { "\(type(of: $0.action))" } ?? "-")"
    }
  }

  @Test func aTraceTellsOfTheCallerTheMiddlewareTheReducersAndTheState() throws {
    let swap = On<any StoreAction, Cart> { _, _, interceptor, _ in interceptor.next(action: Add(4)) }
    let store = traced(makeStore(Audit(name: "", log: Log()), swap.at(\AppState.cart)))
    let counts = Log<Int>()
    store.trace(in: lifetime) { counts.add($1.count) }
    store.dispatch(action: Buy(), line: 7)

    let end = try #require(traces.values.last)
    #expect(traces.values.map(\.phase) == [.began, .reduced] && counts.values == [0, 4])
    #expect(end.id == traces.values[0].id && end.fileID == #fileID && end.line == 7 && end.action is Add)
    #expect(end.middleware == ["Audit", "On<StoreAction, Cart>"] && end.reducers == ["AddReducer"])
  }

  @Test func theCauseIsKeptThroughQueuedActionsAndAsyncWork() async {
    let store = traced(
      makeStore(
        on(Buy.self) { _, interceptor, dispatcher in
          dispatcher.dispatch(action: SignIn(user: "Ada"))
          interceptor.next()
        },
        on(SignIn.self) { _, _, dispatcher in dispatcher.run { Add() } }))
    await store.dispatcher.dispatchAndWait(action: Buy())
    store.dispatch(action: Unhandled())
    #expect(causes == ["Buy < -", "SignIn < Buy", "Add < SignIn", "Unhandled < -"])
  }

  @Test func whatFollowsALateNextHasThatActionAsItsCause() {
    let gate = Gate()
    let store = traced(makeStore(gate))
    store.dispatch(action: Add())
    gate.held[0].next { _ in store.dispatch(action: Buy()) }
    #expect(causes == ["Add < -", "Buy < Add"])
  }

  @Test func aSenderHasTheCauseOfWhoeverTookIt() async {
    struct Tick: StoreAction {}
    let store = traced(makeStore(on(Buy.self) { _, _, dispatcher in dispatcher.sender.send(Add()) }))
    store.dispatch(action: Buy())
    store.dispatcher.sender.send(Tick())
    await store.lifetime.clock.settle()
    #expect(causes == ["Buy < -", "Add < Buy", "Tick < -"])
  }

  @Test func aDropIsToldAtOnce() {
    let gate = Gate()
    let store = traced(makeStore(gate, on((any StoreAction).self) { _, _, _ in }))
    store.dispatch(action: Buy())
    store.dispatch(action: Add())
    gate.held[0].next()
    #expect(traces.values.map(\.phase) == [.began, .dropped, .began, .dropped])
  }

  @Test func aLateDropIsToldOnce() async {
    let gate = Gate()
    let store = traced(makeStore(gate))
    store.dispatch(action: Add())
    await store.lifetime.clock.settle()
    #expect(traces.values.map(\.phase) == [.began])
    gate.held = []
    await store.lifetime.clock.settle()
    #expect(traces.values.map(\.phase) == [.began, .dropped])
    #expect(traces.values.last?.middleware == ["Gate"])
  }

  @Test func anActionOfAnEndedDispatcherIsTracedAsDropped() {
    let store = makeStore()
    let signedOut = store.dispatcher.during(\AppState.user)
    store.dispatch(action: SignIn(user: "Ada"))
    _ = traced(store)
    signedOut.dispatch(action: Add())
    #expect(traces.values.map(\.phase) == [.began, .dropped])
  }

  @Test func eachTracerHearsUntilItsOwnLifetimeEnds() {
    let store = traced(makeStore())
    let brief = Lifetime()
    let phases = Log<ActionTrace.Phase>()
    store.trace(in: brief) { trace, _ in phases.add(trace.phase) }
    store.dispatch(action: Unhandled())
    brief.end()
    store.dispatch(action: Add())
    lifetime.end()
    store.dispatch(action: Add())
    #expect(phases.values == [.began, .reduced])
    #expect(traces.values.count == 4)
  }

  @Test(arguments: Caller.allCases) func aSubscribersActionIsQueuedAndHasItsCauseFromEveryCaller(caller: Caller) {
    let store = traced(makeStore())
    let items = Log<Int>()
    store.select(\.count).skip(1).subscribe(in: lifetime) { [unowned store] _ in
      store.dispatch(action: Buy())
      items.add(store.state.cart.items)
    }
    caller.call { store.dispatch(action: Add()) }
    #expect(causes == ["Add < -", "Buy < Add"] && items.values == [0])
    #expect(traces.values.first?.cause == nil)
  }

  @Test func theCauseIsKeptThroughASignalsQueueAndAManualTimer() async throws {
    let store = traced(makeStore())
    let actions = PushSignal<any StoreAction>()
    actions.bind(to: store.dispatcher, in: store.lifetime)
    store.select(\.count).skip(1).subscribe(in: store.lifetime) { _ in actions.send(Buy()) }
    store.select(\.cart).skip(1).delay(for: .seconds(1)).subscribe(in: store.lifetime) { _ in actions.send(Unhandled())
    }
    actions.send(Add())
    try await #require(store.lifetime.clock as? ManualClock).advance(by: .seconds(1))
    #expect(causes == ["Add < -", "Buy < Add", "Unhandled < Buy"])
  }

  @Test func aValueThatFlatMapQueuesKeepsItsOwnCause() async {
    let requests = PushSignal<Void>()
    let store = traced(
      makeStore(on((any StoreAction).self) { action, _, _ in if !(action is Add) { requests.send() } }))
    requests.flatMap(.queue) { PullSignal { Add() }.catch { _ in .empty } }.bind(
      to: store.dispatcher, in: store.lifetime)
    store.dispatch(action: Buy())
    store.dispatch(action: Unhandled())
    await store.lifetime.clock.settle()
    #expect(causes.suffix(2) == ["Add < Buy", "Add < Unhandled"])
  }
}

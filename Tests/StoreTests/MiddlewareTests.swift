import ReMVVM
import TestSupport
import Testing

@MainActor struct MiddlewareTests {
  let log = Log<String>()

  @Test func middlewareRunsInOrderAndCompletionsInReverseAfterObservers() {
    let typed = on(Add.self) { _, interceptor, _ in
      log.add("b Add")
      interceptor.next { log.add("b done at \($0.count)") }
    }
    let store = makeStore(Audit(name: "a", log: log), typed, Audit(name: "c", log: log))
    let watcher = Watcher<AppState> { log.add("state \($0.count)") }
    store.add(observer: watcher)
    store.dispatch(action: Add(2))
    #expect(log.values == ["state 0", "a Add", "b Add", "c Add", "state 2", "c done", "b done at 2", "a done"])
  }

  @Test func typedMiddlewareSeesOnlyItsOwnAction() {
    let store = makeStore(on(SignIn.self) { _, _, _ in log.add("refused") })
    store.dispatch(action: Add())
    store.dispatch(action: SignIn(user: "Ada"))
    #expect(log.values == ["refused"])
    #expect(store.state.count == 1)
  }

  @Test func notCallingNextDropsTheActionAndItsCompletions() {
    let store = makeStore(Audit(name: "a", log: log), on(Add.self) { _, _, _ in }, Audit(name: "b", log: log))
    store.dispatch(action: Add())
    #expect(log.values == ["a Add"])
    #expect(store.state.count == 0)
  }

  @Test func nextMayComeLaterAndInAnyOrder() {
    let gate = Gate()
    let store = makeStore(Audit(name: "a", log: log), gate)
    let watcher = Watcher<AppState>()
    store.add(observer: watcher)
    store.dispatch(action: Add(1))
    store.dispatch(action: Add(10))
    #expect(log.values == ["a Add", "a Add"])
    gate.held[1].next()
    gate.held[0].next(action: Add(2))
    #expect(watcher.counts == [0, 10, 12])
    #expect(log.values.suffix(2) == ["a done", "a done"])
  }

  @Test func aReplacementOfAnotherTypeMeetsItsOwnLaterMiddlewareOnly() {
    let store = makeStore(
      on(Add.self) { _, _, _ in log.add("too early") },
      on((any StoreAction).self) { _, interceptor, _ in interceptor.next(action: Add(1)) { _ in log.add("done") } },
      on(Buy.self) { _, _, _ in log.add("replaced") },
      on(Add.self) { _, interceptor, _ in interceptor.next(action: Add(5)) })
    store.dispatch(action: Buy())
    #expect(log.values == ["done"])
    #expect([store.state.count, store.state.cart.items] == [5, 0])
  }

  @Test func lettingGoOfTheInterceptorIsTheDrop() {
    struct Parcel: StoreAction { let canary: Canary }
    var kept: Interceptor<Parcel, AppState>?
    let store = makeStore(on(Parcel.self) { _, interceptor, _ in kept = interceptor })
    weak var sent: Canary?
    do {
      let parcel = Parcel(canary: Canary())
      sent = parcel.canary
      store.dispatch(action: parcel)
    }
    #expect(kept != nil && sent != nil)
    kept = nil
    #expect(sent == nil)
  }

  @Test func aSecondNextIsMisuseAndDoesNothing() {
    var first: Interceptor<Add, AppState>?
    let store = makeStore(
      on(Add.self) { _, interceptor, _ in
        // A used interceptor must not pass the next action on either.
        first?.next(action: Add(100)) { _ in log.add("never") }
        first = interceptor
        interceptor.next()
        interceptor.next(line: 7)
      })
    let reports = misuse {
      store.dispatch(action: Add())
      store.dispatch(action: Add())
    }
    #expect(store.state.count == 2 && log.values.isEmpty)
    #expect(reports.count == 3 && reports.allSatisfy { $0.problem.contains("twice for Add") })
    #expect(reports.first?.line == 7)
  }

  @Test func aReplacementThatIsNoActionIsMisuse() {
    let store = makeStore(on(Any.self) { _, interceptor, _ in interceptor.next(action: "text") })
    #expect(misuse { store.dispatch(action: Add()) }.map(\.problem) == ["String cannot replace an action."])
    #expect(store.state.count == 0)
  }

  @Test func middlewareCanWrapTypedMiddleware() {
    struct Wrapper: AnyMiddleware {
      let base: any AnyMiddleware

      func onNext<State>(
        for state: State, action: any StoreAction, interceptor: Interceptor<any StoreAction, State>,
        dispatcher: Dispatcher
      ) {
        base.onNext(for: state, action: action, interceptor: interceptor, dispatcher: dispatcher)
      }
    }
    let store = makeStore(Wrapper(base: on(Add.self) { _, interceptor, _ in interceptor.next(action: Add(9)) }))
    store.dispatch(action: Add())
    store.dispatch(action: Buy())
    #expect([store.state.count, store.state.cart.items] == [9, 1])
  }
}

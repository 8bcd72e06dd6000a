import ReMVVM
import TestSupport
import Testing

@MainActor struct ActionQueueTests {
  @Test func actionsDispatchedDuringAnotherAreDoneFirstInFirstOutBeforeTheOutermostReturns() {
    let gate = Gate()
    let lifetime = Lifetime()
    let names = Log<String?>()
    let store = makeStore(
      gate,
      on(Buy.self) { _, interceptor, dispatcher in
        dispatcher.dispatch(action: SignIn(user: "middleware"))
        gate.held[0].next { _ in names.add("late next") }
        interceptor.next { _ in dispatcher.dispatch(action: SignIn(user: "completion")) }
        #expect(names.values == [nil])
      })
    let watcher = Watcher<AppState> {
      if $0.cart == Cart(items: 1), $0.count == 0 { store.dispatch(action: SignIn(user: "observer")) }
    }
    store.add(observer: watcher)
    store.select(\.user).subscribe(in: lifetime, names.add)
    store.dispatch(action: Add())
    store.dispatch(action: Buy())
    #expect(names.values == [nil, "middleware", "late next", "observer", "completion"])
  }

  @Test func theStackStaysFlat() {
    let store = makeStore(Audit(name: "", log: Log()))
    let depth = StackGauge.depth { gauge in
      let watcher = Watcher<AppState> {
        gauge.measure()
        if $0.count < 5_000 { store.dispatch(action: Add()) }
      }
      store.add(observer: watcher)
    }
    #expect(store.state.count == 5_000)
    #expect(depth < 32 * 1024)
  }

  @Test func anEndlessLoopIsCutAndReportedWithTheActionsNames() {
    struct Ping: StoreAction {}
    struct Pong: StoreAction {}
    var count = 0
    let store = makeStore(
      on(Ping.self) { _, _, dispatcher in
        count += 1
        dispatcher.dispatch(action: Pong())
      },
      on(Pong.self) { _, _, dispatcher in
        count += 1
        dispatcher.dispatch(action: Ping())
      })
    let reports = misuse { store.dispatch(action: Ping(), line: 7) }
    #expect(count == 1_000_001)
    #expect(reports.map(\.line) == [7] && reports[0].problem.contains("(Ping, Pong)"))
    store.dispatch(action: Add())
    #expect(store.state.count == 1 && count == 1_000_001)
  }

  @Test(arguments: Caller.allCases) func anActionsSelectionsAreNotifiedBeforeItsCompletionsRun(caller: Caller) {
    let events = Log<String>()
    let store = makeStore(
      on(Add.self) { _, interceptor, _ in caller.call { interceptor.next { _ in events.add("completion") } } })
    store.select(\.count).skip(1).subscribe(in: store.lifetime) { _ in events.add("selection") }
    caller.call {
      store.dispatch(action: Add())
      events.add("returned")
    }
    #expect(events.values == ["selection", "completion", "returned"])
  }
}

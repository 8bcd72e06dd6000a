import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct UnhandledActionTests {
  @Test func anUnhandledActionIsReportedAtItsLine() {
    let store = makeStore()
    let reports = misuse { store.dispatch(action: Unhandled()) }
    let line = UInt(#line - 1)
    #expect(reports.map(\.problem) == ["No reducer or middleware handles Unhandled, so it did nothing."])
    #expect(reports.map(\.line) == [line])
  }

  @Test func aReducerOrMiddlewareAloneHandlesAnAction() {
    let store = makeStore(ClosureMiddleware { (_: AppState, _: Unhandled, interceptor, _) in interceptor.next() })
    #expect(
      misuse { for action in [Add(), Unhandled()] as [any StoreAction] { store.dispatch(action: action) } }.isEmpty)
  }

  @Test(arguments: ["pass", "complete", "dispatch", "run", "signal", "drop", "keep", "replace"])
  func middlewareForEveryActionHandlesOneOnlyByActingOnIt(deed: String) {
    let kept = Log<Interceptor<any StoreAction, AppState>>()
    let signal = ValueSignal(0)
    let store = makeStore(
      ClosureMiddleware { (_: AppState, action: any StoreAction, interceptor, dispatcher) in
        guard action is Unhandled else { return interceptor.next() }
        switch deed {
        case "drop": return
        case "keep": return kept.add(interceptor)
        case "replace": return interceptor.next(action: Add())
        case "complete": return interceptor.next { _ in }
        default: interceptor.next()
        }
        if deed == "dispatch" { dispatcher.dispatch(action: Add()) }
        if deed == "run" { dispatcher.run { nil } }
        if deed == "signal" { signal.value = 1 }
      })
    let reports = misuse { store.dispatch(action: Unhandled()) }
    #expect(reports.count == (["pass", "complete"].contains(deed) ? 1 : 0))
  }

  @Test func aReducerThatIsRegisteredLaterEndsTheReports() {
    let store = makeStore()
    let reports = misuse {
      store.dispatch(action: Unhandled())
      store.register(reducer: AnyReducer { (_: inout AppState, _: Unhandled) in })
      store.dispatch(action: Unhandled())
    }
    #expect(reports.count == 1)
  }

  @Test func itIsReportedHoweverItArrives() async {
    let store = makeStore(
      ClosureMiddleware { (_: AppState, _: Buy, _, dispatcher) in dispatcher.dispatch(action: Unhandled()) })
    let reports = await misuse {
      store.dispatch(action: Buy())
      store.dispatcher.animated(Animator { $0() }).dispatch(action: Unhandled())
      await store.dispatcher.run { Unhandled() }.wait()
    }
    #expect(reports.count == 3)
  }
}

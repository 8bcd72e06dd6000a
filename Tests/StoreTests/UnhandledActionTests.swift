import ReMVVM
import TestSupport
import Testing

@MainActor struct UnhandledActionTests {
  @Test func anUnhandledActionIsReportedAtItsLineOnlyIfTheAppAsks() {
    let store = makeStore()
    #expect(misuse { store.dispatch(action: Unhandled()) }.isEmpty)
    store.reportUnhandledActions()
    let reports = misuse { store.dispatch(action: Unhandled()) }
    let line = UInt(#line - 1)
    #expect(reports.map(\.problem) == ["No reducer or middleware handles Unhandled, so it did nothing."])
    #expect(reports.map(\.line) == [line])
  }

  @Test func aReducerOrMiddlewareAloneHandlesAnAction() {
    let store = makeStore(ClosureMiddleware { (_: AppState, _: Unhandled, interceptor, _) in interceptor.next() })
    store.reportUnhandledActions()
    #expect(
      misuse { for action in [Add(), Unhandled()] as [any StoreAction] { store.dispatch(action: action) } }.isEmpty)
  }

  @Test func aReducerThatIsRegisteredLaterEndsTheReports() {
    let store = makeStore()
    store.reportUnhandledActions()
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
    store.reportUnhandledActions()
    let reports = await misuse {
      store.dispatch(action: Buy())
      store.dispatcher.animated(Animator { $0() }).dispatch(action: Unhandled())
      await store.dispatcher.run { Unhandled() }.wait()
    }
    #expect(reports.count == 3)
  }
}

import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct ClosureTests {
  @Test func closureReducersRunInOrderForTheirOwnActionsAndSlices() {
    let store = Store(
      with: AppState(),
      reducer: AnyReducer(with: [
        AnyReducer { (state: inout AppState, action: Add) in state.count += action.amount },
        AnyReducer { (state: inout AppState, _: any StoreAction) in state.count *= 2 },
        AnyReducer { (cart: inout Cart, _: Buy) in cart.items += 1 }.at(\.cart),
      ]))
    store.dispatch(action: Add(3))
    store.dispatch(action: Buy())
    #expect(store.state.count == 12 && store.state.cart.items == 1)
  }

  @Test func closureMiddlewareSeesItsOwnActionAndSlice() {
    let limit = ClosureMiddleware { (cart: Cart, _: Buy, interceptor, dispatcher) in
      if cart.items < 1 { interceptor.next() } else { dispatcher.dispatch(action: Add(10)) }
    }
    let store = makeStore(limit.at(\AppState.cart))
    for action in [Buy(), Buy(), Add()] as [any StoreAction] { store.dispatch(action: action) }
    #expect(store.state.cart.items == 1 && store.state.count == 11)
  }

  @Test func tracesNameAClosureByItsLine() {
    let line = #line + 1
    let reducer = AnyReducer { (count: inout Int, _: Add) in count += 1 }
    let middleware = ClosureMiddleware { (_: Int, _: Add, interceptor, _) in interceptor.next() }
    let store = Store(with: 0, reducer: reducer, middleware: [middleware])
    let traces = Log<ActionTrace>()
    store.trace(in: store.lifetime) { trace, _ in traces.add(trace) }
    store.dispatch(action: Add())
    #expect(traces.values.last?.reducers == ["reducer at \(#fileID):\(line)"])
    #expect(traces.values.last?.middleware == ["middleware at \(#fileID):\(line + 1)"])
  }

  @Test func theClosuresAreReleasedWithTheStore() async {
    await expectReleased {
      let canary = Canary()
      let store = Store(
        with: 0, reducer: AnyReducer { (_: inout Int, _: Add) in extendLifetime(canary) },
        middleware: [ClosureMiddleware { (_: Int, _: Add, next, _) in withExtendedLifetime(canary) { next.next() } }])
      store.dispatcher.animated(Animator { $0() }).dispatch(action: Add())
      return canary
    }
  }
}

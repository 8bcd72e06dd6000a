import ReMVVM
import TestSupport
import Testing

@MainActor struct SubstateTests {
  @Test func aReducerAndMiddlewareForASliceAreAttachedByKeyPath() {
    var seen: [Int] = []
    let limit = On<Buy, Cart> { cart, _, interceptor, _ in
      if cart.items < 2 { interceptor.next { seen.append($0.items) } }
    }
    let store = makeStore(limit.at(\AppState.cart))
    for _ in 0..<3 { store.dispatch(action: Buy()) }
    #expect(store.state.cart.items == 2)
    #expect(seen == [1, 2])
  }

  @Test func anObserverOfASliceIsAttachedByKeyPath() {
    let store = makeStore()
    let watcher = Watcher<Cart>()
    store.add(observer: watcher, at: \.cart)
    store.dispatch(action: Buy())
    #expect(watcher.states == [Cart(), Cart(items: 1)])
    #expect(watcher.oldStates == [nil, Cart()])
  }

  @Test func anObserverFindsARegisteredSubstateOrAProtocolOfTheState() {
    let store = makeStore()
    let cart = Watcher<Cart>()
    let counting = Watcher<any Counting>()
    store.register(substate: \.cart)
    store.add(observer: cart)
    store.add(observer: counting)
    store.dispatch(action: Buy())
    store.dispatch(action: Add(3))
    #expect(cart.states.map(\.items) == [0, 1, 1])
    #expect(counting.states.map(\.count) == [0, 0, 3])
  }

  @Test func anObserverWhoseStateTheStoreCannotSupplyIsReportedByName() {
    let watcher = Watcher<Cart>()
    let reports = misuse { makeStore().add(observer: watcher, line: 7) }
    #expect(
      reports.map(\.problem) == ["The observer Watcher<Cart> needs Cart, which a store of AppState cannot supply."])
    #expect(reports.first?.line == 7 && watcher.states.isEmpty)
  }

  @Test func middlewareForAnotherStateIsReportedByName() {
    let reports = misuse {
      let store = makeStore(On<Buy, Cart> { _, _, _, _ in })
      store.dispatch(action: Buy())
      #expect(store.state.cart.items == 1)
    }
    #expect(reports.count == 1 && reports[0].problem.hasPrefix("On<Buy, Cart> is written for Cart"))
  }
}

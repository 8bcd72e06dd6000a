import ReMVVM
import TestSupport
import Testing

@MainActor struct StateBoundLifetimeTests {
  let store = makeStore(state: AppState(user: "Ada"))

  @Test func aLateAnswerCannotLandInTheNextUsersData() async {
    let (answers, answer) = AsyncStream<Int>.makeStream()
    let work = store.dispatcher.during(\AppState.user).run {
      // A task of its own ignores the cancellation, as a careless client would.
      let request = Task.detached { await answers.first { _ in true } }
      return await Work.idling { Add(await request.value ?? 0) }
    }
    await store.lifetime.clock.settle()
    store.dispatch(action: SignIn(user: nil))
    store.dispatch(action: SignIn(user: "Ada"))
    #expect(work.isFinished)
    answer.yield(5)
    await store.lifetime.clock.settle()
    #expect(store.state.count == 0)
  }

  @Test func actionsAlreadyOnTheirWayAreDropped() async {
    let gate = Gate()
    let store = makeStore(
      gate,
      on(SignIn.self) { _, interceptor, dispatcher in
        dispatcher.during(\AppState.user).dispatch(action: Buy())
        interceptor.next()
      })
    let signedOut = store.dispatcher.during(\AppState.user)
    signedOut.dispatch(action: Add())
    signedOut.sender.send(Add())
    store.dispatch(action: SignIn(user: "Ada"))
    gate.held[0].next()
    await store.lifetime.clock.settle()
    #expect([store.state.count, store.state.cart.items, gate.held.count] == [0, 0, 1])
  }

  @Test func aBoundDispatcherKeepsItsLifetimeAndKeysUntilTheValueChanges() async {
    for amount in [1, 10] {
      store.dispatcher.during(\AppState.user).run(key: "load") { Add(amount) }
      store.dispatch(action: Buy())
    }
    await store.lifetime.clock.settle()
    store.dispatch(action: SignIn(user: "Grace"))
    store.dispatcher.during(\AppState.user).dispatch(action: Add(100))
    #expect(store.state.count == 110)
  }

  @Test func aBoundLifetimeEndsBeforeAnyoneIsNotifiedOfTheChange() {
    let bound = store.dispatcher.during(\AppState.user).lifetime
    let ended = Log<Bool>()
    store.select(\.user).subscribe(in: store.lifetime) { _ in ended.add(bound.isEnded) }
    store.dispatch(action: SignIn(user: nil))
    #expect(ended.values == [false, true])
  }

  @Test func aBoundLifetimeThatWasEndedByHandIsMadeAnew() {
    store.dispatcher.during(\AppState.user).lifetime.end()
    store.dispatcher.during(\AppState.user).dispatch(action: Add())
    #expect(store.state.count == 1)
  }

  @Test(arguments: [true, false]) func chainedBoundLifetimesEndWithEitherValue(changesUser: Bool) {
    let alone = store.dispatcher.during(\AppState.count)
    let both = store.dispatcher.during(\AppState.user).during(\AppState.count)
    store.dispatch(action: changesUser ? SignIn(user: nil) : Add())
    #expect(both.lifetime.isEnded)
    #expect(alone.lifetime.isEnded == !changesUser)
  }

  @Test func theKeyPathMayStartAtASliceOrARegisteredSubstate() {
    var lifetimes: [Lifetime] = []
    let slice = On<Buy, Cart> { _, _, _, dispatcher in
      lifetimes.append(dispatcher.during(\Cart.items).during(\Cart.owner).lifetime)
    }
    let store = makeStore(slice.at(\AppState.cart))
    store.dispatch(action: Buy())
    store.register(substate: \.cart)
    lifetimes.append(store.dispatcher.during(\Cart.owner).lifetime)
    #expect(lifetimes.map(\.isEnded) == [false, false])
    store.dispatch(action: SignIn(user: "Ada"))
    #expect(lifetimes.map(\.isEnded) == [true, true])
  }

  @Test func aKeyPathThatTheStoreCannotFollowIsReported() {
    let reports = misuse { _ = store.dispatcher.during(\Cart.owner) }
    #expect(reports.map(\.problem) == ["`during` needs Cart, which a store of AppState cannot supply."])
  }
}

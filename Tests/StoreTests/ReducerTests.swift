import ReMVVM
import TestSupport
import Testing

private protocol Loud: StoreAction {}
private struct Shout: Loud {}
private struct Whisper: StoreAction {}

private enum Note<Action, Mark>: InPlaceReducer {
  static func reduce(into state: inout [String], with action: Action) { state.append("\(Mark.self)") }
}

private enum First {}
private enum Second {}

@MainActor struct ReducerTests {
  @Test func allReducersForATypeRunInRegistrationOrder() {
    let store = Store(with: [], reducer: AnyReducer(with: [Note<Shout, Second>.any, Note<Whisper, Never>.any]))
    store.dispatch(action: Shout())
    store.register(reducer: Note<Shout, First>.any)
    store.dispatch(action: Shout())
    #expect(store.state == ["Second", "Second", "First"])
  }

  @Test func aReducerForAnyActionSeesEveryActionAndOneForAProtocolItsConformers() {
    let reducer = AnyReducer(with: [Note<any Loud, First>.any, Note<any StoreAction, Second>.any])
    let store = Store(with: [], reducer: reducer)
    store.dispatch(action: Whisper())
    store.dispatch(action: Shout())
    #expect(store.state == ["Second", "First", "Second"])
  }

  @Test func anActionThatNothingHandlesChangesNothing() {
    let store = makeStore()
    let watcher = Watcher<AppState>()
    store.add(observer: watcher)
    store.dispatch(action: Unhandled())
    #expect(watcher.counts == [0])
  }

  @Test func aReducerThatReturnsTheNewStateCanBeRegisteredLater() {
    let store = Store(with: Cart())
    store.dispatch(action: Buy())
    store.register(reducer: BuyReducer.any)
    store.dispatch(action: Buy())
    #expect(store.state.items == 1)
  }

  @Test func reducersRunWithoutAStore() {
    var state = AppState()
    AnyReducer(with: [AddReducer.any, SignInReducer.any]).reduce(into: &state, with: Add(2))
    #expect(state.count == 2)
  }

  @Test func anInPlaceReducerCopiesNoArrayWhileNobodyHoldsTheOldState() {
    let store = Store(with: [], reducer: Note<Shout, First>.any)
    var moves = 0
    for _ in 0..<1_000 {
      let before = store.state.withUnsafeBufferPointer(\.baseAddress)
      store.dispatch(action: Shout())
      if store.state.withUnsafeBufferPointer(\.baseAddress) != before { moves += 1 }
    }
    #expect(moves < 20)
  }

  #if os(macOS) || os(Linux)
    @Test func aReducerThatReadsItsOwnStoreStopsTheProgramWithAMessage() async {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        await MainActor.run {
          let store = Store(with: 0, reducer: Peek.any)
          store.dispatch(action: Peek { store.state })
        }
      }
      let message = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
      #expect(message.contains("read its own store"))
    }

    @Test(arguments: 0..<4) func aReducerThatReadsItsOwnSelectionAlwaysStopsTheProgram(kind: Int) async {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        [kind = kind as Int] in
        await MainActor.run {
          let store = Store(with: 0, reducer: Peek.any)
          let selection = kind < 2 ? store.select(\.self) : store.select(\.self).map { $0 }
          if kind % 2 == 0 { selection.subscribe(in: store.lifetime) { _ in } }
          _ = selection.value
          store.dispatch(action: Peek { selection.value })
        }
      }
      let message = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
      #expect(message.contains("read its own store"))
    }
  #endif

  @Test func aReducerMayReadWhatIsNotOfItsOwnStore() {
    let store = Store(with: 0, reducer: Peek.any)
    let other = makeStore(state: AppState(count: 3))
    store.dispatch(action: Peek { other.select(\.count).value })
    #expect(store.state == 3)
  }

  @Test func aDispatchFromAReducerRunsAfterTheCurrentAction() {
    let store = Store(with: [Int]())
    store.register(
      reducer: AnyReducer { [dispatcher = store.dispatcher] (state: inout [Int], action: Add) in
        if action.amount == 1 { dispatcher.dispatch(action: Add(2)) }
        state.append(action.amount)
      })
    store.dispatch(action: Add(1))
    #expect(store.state == [1, 2])
  }

  @Test func aDeinitInAStateThatAReducerReplacedMayReadTheStoreAndDispatch() {
    struct Session {
      var count = 0
      var screen: OnDeinit?
    }
    struct Next: StoreAction, Reducer {
      var screen: OnDeinit?

      static func reduce(state: Session, with action: Next) -> Session {
        Session(count: state.count + 1, screen: action.screen)
      }
    }
    let store = Store(with: Session(), reducer: Next.any)
    let seen = Log<Int>()
    let count = store.select(\.count)
    store.dispatch(
      action: Next(
        screen: OnDeinit { [unowned store] in
          seen.values = [store.state.count, count.value]
          store.dispatch(action: Next())
        }))
    store.dispatch(action: Next())
    #expect(seen.values == [2, 2] && count.value == 3)
  }

  @Test func anInPlaceReducerDoesNotCopyWhatNothingElseHolds() {
    struct Probe: StoreAction, InPlaceReducer {
      static func reduce(into state: inout (object: Canary, isUnique: Bool), with action: Probe) {
        state.isUnique = isKnownUniquelyReferenced(&state.object)
      }
    }
    let store = Store(with: (object: Canary(), isUnique: false), reducer: Probe.any)
    store.dispatch(action: Probe())
    #expect(store.state.isUnique)
  }

  @Test(arguments: [false, true]) func anActionWhoseCastsDependOnItsValueIsRoutedByItsValue(isReversed: Bool) {
    enum Batch: InPlaceReducer {
      static func reduce(into state: inout AppState, with action: [Add]) { state.count += 10 }
    }
    let amounts = Log<Int>()
    let store = makeStore(
      on(Add.self) { action, interceptor, _ in
        amounts.add(action.amount)
        interceptor.next()
      })
    store.register(reducer: Batch.any)
    let actions: [any StoreAction] = [
      Add?.some(Add(1)), Add?.none, (any StoreAction)?.some(Buy()), (any StoreAction)?.some(Add(1)),
      [Add()] as [any StoreAction], [Buy()] as [any StoreAction],
    ]
    for action in isReversed ? actions.reversed() : actions { store.dispatch(action: action) }
    #expect([store.state.count, store.state.cart.items] == [12, 1])
    #expect(amounts.values == [1, 1])
  }

  @Test func aDeinitNeverSeesTheStateBetweenTwoReducers() {
    typealias Session = (count: Int, screen: OnDeinit?)
    enum Up: Reducer {
      static func reduce(state: Session, with action: Buy) -> Session { (state.count + 1, nil) }
    }
    enum Down: Reducer {
      static func reduce(state: Session, with action: Buy) -> Session { (state.count - 1, nil) }
    }
    var count: CurrentValue<Int>?
    let seen = Log<Int?>()
    let store = Store(with: (0, OnDeinit { seen.add(count?.value) }), reducer: AnyReducer(with: [Up.any, Down.any]))
    count = store.select(\.count)
    count?.subscribe(in: store.lifetime, seen.add)
    store.dispatch(action: Buy())
    #expect(seen.values == [0, 0])
  }
}

private struct Peek: StoreAction, InPlaceReducer {
  let read: () -> Int

  static func reduce(into state: inout Int, with action: Peek) { state = action.read() }
}

extension Optional: StoreAction {}
extension Array: StoreAction {}

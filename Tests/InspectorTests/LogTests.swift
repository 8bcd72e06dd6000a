import ReMVVMInspector
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct LogTests {
  private let log = Log<String>()
  private let clock = ManualClock()

  private func makeStore(_ middleware: Gate...) -> Store<Desk> {
    Store(with: Desk(), reducer: DeskReducer.any, middleware: middleware, clock: clock)
  }

  @Test func namesTheSenderTheHandlersTheTimeAndTheChanges() async throws {
    let held = Log<Interceptor<any StoreAction, Desk>>()
    let store = makeStore(Gate { _, interceptor, _ in held.add(interceptor) })
    store.logActions(to: log.add)
    store.dispatch(action: SignIn(name: "Ada", password: "x"), fileID: "App/Login.swift", line: 12)
    await clock.advance(by: .microseconds(2050))
    held.values.first?.next()

    #expect(
      log.values.map { $0.drop { $0 != " " } } == [
        """
         SignIn(name: "Ada", password: <redacted>)
          from App/Login.swift:12, took 2.050 ms
          through Gate
          reduced by DeskReducer
          member: nil → "Ada"
        """
      ])
  }

  @Test func namesTheCauseEvenThroughAsyncWork() async throws {
    let store = makeStore(
      Gate { action, interceptor, dispatcher in
        interceptor.next()
        if action is Ping { dispatcher.run { Borrow(title: "Emma") } }
      })
    store.logActions(to: log.add)
    store.dispatch(action: Ping())
    await clock.settle()

    try #require(log.values.count == 2)
    #expect(log.values[0].hasSuffix("nothing changed"))
    #expect(log.values[1].contains("caused by \(log.values[0].prefix { $0 != " " }),"))
  }

  @Test func saysWhatWasDroppedReplacedOrNotHandled() throws {
    enum Menu: StoreAction { case open(page: Int) }
    let gate = Gate { action, interceptor, _ in if action is Ping { interceptor.next(action: Menu.open(page: 2)) } }
    let store = Store(with: Desk(), middleware: [gate])
    store.logActions(to: log.add)
    store.dispatch(action: Clear())
    store.dispatch(action: Ping())

    try #require(log.values.count == 2)
    #expect(log.values[0].hasSuffix("dropped by Gate"))
    for part in [" Menu.open(page: 2)\n", "in place of Ping", "no reducer handles it"] {
      #expect(log.values[1].contains(part))
    }
  }

  @Test func anActionThatBeganBeforeTheLogIsNotBlamedOnTheNext() throws {
    let held = Log<Interceptor<any StoreAction, Desk>>()
    let store = makeStore(
      Gate { action, interceptor, _ in action is Ping ? interceptor.next() : held.add(interceptor) })
    store.dispatch(action: SignIn(name: "Ada", password: ""))
    store.logActions(to: log.add)
    held.values.first?.next()
    store.dispatch(action: Ping())

    try #require(log.values.count == 2)
    #expect(log.values[0].hasPrefix("#0 An earlier action") && log.values[0].hasSuffix(#"member: nil → "Ada""#))
    #expect(log.values[1].hasSuffix("nothing changed"))
  }

  @Test func longValuesAndManyChangesAreCutShort() {
    #expect(text(of: Array(0..<1000)).count == 201)
    #expect(changes(from: [], to: Array(0..<60)).suffix(2) == ["[49]: added 49", "and 10 more"])
  }

  @Test func endingTheLogStopsItAndFreesItsClosure() {
    let store = makeStore()
    weak var weakCanary: Canary?
    do {
      let canary = Canary()
      weakCanary = canary
      let lifetime = store.logActions { [log] in
        withExtendedLifetime(canary) {}
        log.add($0)
      }
      store.dispatch(action: Ping())
      lifetime.end()
    }
    store.dispatch(action: Ping())
    #expect(log.values.count == 1 && weakCanary == nil)
  }

  @Test func neitherTheLogNorARecordingKeepsAStoreAStateOrAnAction() throws {
    let file = Scratch()
    var store: Store<Canary>? = Store(with: Canary(), reducer: ReplaceReducer<Canary>.any)
    weak let weakStore = store
    weak let first = store?.state
    let lifetimes = try [store?.logActions(to: log.add), store?.record(to: file.url) { Issue.record($0) }]
    store?.dispatch(action: Replace(state: Canary()))
    weak let second = store?.state
    store?.dispatch(action: Replace(state: Canary()))
    #expect(first == nil && second == nil)
    store = nil
    #expect(weakStore == nil && lifetimes.allSatisfy { $0?.isEnded == true })
  }
}

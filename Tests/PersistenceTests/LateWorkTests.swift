import ReMVVMPersistence
import ReMVVMTesting
import TestSupport
import Testing

private typealias Change = Edit<AppState>
private var leak: Change { Change { $0.favourites.append("private") } }

private struct Event: StoreAction { let name: String }
private struct Tick: StoreAction {}
private struct Home: Route {}
private struct SignIn: AnsweringRoute { typealias Answer = String }

/// What began before a clear, and goes on after it.
@MainActor struct LateWorkTests {
  let storage = MemoryStorage()

  private func launch(
    onEvent handle: @escaping @MainActor (Event, Interceptor<Event, AppState>, Dispatcher) -> Void = { _, _, _ in }
  ) -> App<AppState> {
    App(
      storage,
      middleware: [
        ClosureMiddleware { (_: AppState, event: Event, next, dispatcher) in handle(event, next, dispatcher) }
      ])
  }

  private func expectSaved(_ expected: AppState, by app: App<AppState>) async {
    await app.idle()
    #expect(app.state == expected)
    var saved = expected
    saved.unsaved = 0
    #expect(App(storage).state == saved)
  }

  @Test func aClearResetsItsSlicesAtOnceAndNoOthers() {
    let app = launch()
    app.edit { $0 = AppState(user: User(name: "Ada"), favourites: ["private"], count: 1, unsaved: 2) }
    app.saved.clear { $0 != "count" }
    #expect(app.state == AppState(count: 1, unsaved: 2))
  }

  @Test(arguments: ["result", "dispatch", "timer", "signal", "sender", "task", "delayed", "second request"])
  func nothingThatBeganBeforeCanChangeAClearedSlice(way: String) async throws {
    let gate = AsyncStream<Void>.makeStream()
    var task: Task<Void, Never>?
    var held: Interceptor<Event, AppState>?
    let reducer = AnyReducer { (state: inout AppState, _: Event) in leak.apply(&state) }
    let app = launch { event, next, dispatcher in
      switch event.name {
      case "task":
        task = Task {
          for await _ in gate.stream {}
          dispatcher.dispatch(action: leak)
        }
      case "delayed": held = next
      default: dispatcher.run { leak }
      }
    }
    app.store.register(reducer: reducer)
    let dispatcher = app.store.dispatcher
    let lifetime = app.store.lifetime
    let clock = app.clock
    var later: () -> Void = {}
    switch way {
    case "result": app.edit(after: 1, leak.apply)
    case "dispatch":
      lifetime.run {
        try await clock.sleep(for: .seconds(1))
        dispatcher.dispatch(action: leak)
      }
    case "timer": AnySignal.timer(after: .seconds(1)).map { leak }.bind(to: dispatcher, in: lifetime)
    case "signal":
      PullSignal { try await clock.sleep(for: .seconds(1)) }.replaceError(with: ()).map { leak }
        .bind(to: dispatcher, in: lifetime)
    case "sender":
      let values = PushSignal<Int>()
      values.map { _ in leak }.bind(to: dispatcher, in: lifetime)
      later = { [sender = values.sender(in: lifetime)] in sender.send(1) }
    case "second request":
      dispatcher.run {
        try await clock.sleep(for: .seconds(1))
        return Event(name: "token")
      }
    default: dispatcher.dispatch(action: Event(name: way))
    }

    try await app.saved.clear()
    later()
    held?.next()
    gate.continuation.finish()
    await task?.value
    await expectSaved(AppState(), by: app)
  }

  @Test func aMonitorFromBeforeStillSetsOffNewWork() async throws {
    let app = launch { _, interceptor, dispatcher in
      interceptor.next()
      dispatcher.run { Change { $0.count = 1 } }
    }
    app.store.register(
      reducer: AnyReducer { (state: inout AppState, _: Event) in state = AppState(favourites: ["private"], unsaved: 2) }
    )
    let monitor = app.store.dispatcher.sender
    try await app.saved.clear()
    monitor.send(Event(name: "online"))
    await expectSaved(AppState(count: 1, unsaved: 2), by: app)
  }

  @Test func aLateAnswerStillChangesWhatWasNotCleared() async throws {
    let app = launch()
    app.edit(after: 1) { $0 = AppState(favourites: ["private"], count: 1, unsaved: 2) }
    try await app.saved.clear { $0 != "count" }
    await expectSaved(AppState(count: 1, unsaved: 2), by: app)
  }

  @Test func whatIsComputedFromTheSlicesFollowsThem() async throws {
    let derive = AnyReducer { (state: inout AppState, _: SavedStateLoaded) in state.unsaved = state.count }
    let app = App(storage, state: AppState(), slices: ["count": .at(\.count)], reducers: [derive])
    app.edit { $0 = AppState(count: 1, unsaved: 1) }
    app.edit(after: 1) { $0 = AppState(count: 2, unsaved: 2) }
    try await app.saved.clear()
    #expect(app.state == AppState())
    await expectSaved(AppState(), by: app)
  }

  @Test(arguments: [true, false]) func theWorkThatClearsGoesOnToSignIn(throughMiddleware: Bool) async {
    weak var saved: Persistence<AppState>?
    let app = launch { _, _, _ in saved?.clear() }
    saved = app.saved
    app.store.dispatcher.run {
      if throughMiddleware { app.store.dispatch(action: Event(name: "out")) } else { try await app.saved.clear() }
      try await app.clock.sleep(for: .seconds(1))
      return Change { $0.count = 1 }
    }
    await expectSaved(AppState(count: 1), by: app)
  }

  @Test(arguments: [true, false]) func anActionThatMiddlewarePassesOnAfterAClearIsKept(awaits: Bool) async {
    weak var saved: Persistence<AppState>?
    let app = launch { _, interceptor, dispatcher in
      guard awaits else {
        saved?.clear()
        return interceptor.next()
      }
      dispatcher.lifetime.run {
        try await saved?.clear()
        interceptor.next()
      }
    }
    saved = app.saved
    app.store.register(
      reducer: AnyReducer { (state: inout AppState, event: Event) in state.favourites += [event.name] })
    app.edit(leak.apply)
    app.store.dispatch(action: Event(name: "next user"))
    await expectSaved(AppState(favourites: ["next user"]), by: app)
  }

  @Test(arguments: [true, false]) func theNextUsersRequestDoesNotDeferToTheLastOnes(isShared: Bool) async throws {
    let app = launch()
    for name in ["private", "next user"] {
      let request: @MainActor () async throws -> (any StoreAction)? = {
        try await app.clock.sleep(for: .seconds(1))
        return Change { $0.favourites.append(name) }
      }
      if isShared {
        app.store.dispatcher.run { try await app.store.lifetime.runShared(key: "load", request) }
      } else {
        app.store.dispatcher.run(key: "load", policy: .first, request)
      }
      await app.clock.settle()
      if name == "private" { try await app.saved.clear() }
    }
    await expectSaved(AppState(favourites: ["next user"]), by: app)
  }

  @Test(arguments: [true, false]) func aLateAnswerThatClearsAgainSparesTheNextUser(hasNextUser: Bool) async throws {
    weak var saved: Persistence<AppState>?
    let app = launch { _, _, _ in saved?.clear() }
    saved = app.saved
    app.store.dispatcher.run {
      try await app.clock.sleep(for: .seconds(1))
      return Event(name: "unauthorized")
    }
    try await app.saved.clear()
    if hasNextUser { app.edit { $0.count = 1 } }
    await expectSaved(AppState(count: hasNextUser ? 1 : 0), by: app)
    #expect(app.errors.values.map(\.cause) == (hasNextUser ? [.cleared] : []))
  }

  @Test func aPollGoesOnForTheNextUser() async throws {
    let poll = ClosureMiddleware { (state: AppState, _: Tick, _, dispatcher) in
      dispatcher.run { Change { $0.count += 1 } }
    }
    let app = App(storage, middleware: [poll])
    app.store.dispatcher.run {
      try await app.clock.sleep(for: .seconds(1))
      return Tick()
    }
    try await app.saved.clear()
    await expectSaved(AppState(count: 1), by: app)
  }

  @Test func aLoopOverTheUsersTapsGoesOn() async throws {
    let app = launch()
    let taps = PushSignal<Int>()
    let values = taps.values(in: app.store.lifetime)
    app.store.lifetime.run { for await tap in values { app.edit { $0.count = tap } } }
    try await app.saved.clear()
    taps.send(1)
    await expectSaved(AppState(count: 1), by: app)
    app.store.kill()
  }

  @Test func aLoginThatIsAwaitedFromBeforeIsSaved() async throws {
    let app = launch()
    let routes = Routes()
    routes.screen(Home.self) { _ in }
    routes.screen(SignIn.self) { _ in }
    let navigator = Navigator(store: app.store, routes: routes, showing: .stack(Home()))
    navigator.lifetime.run {
      if let name = await navigator.setRoot(SignIn()) { app.edit { $0.user = User(name: name) } }
    }
    await app.clock.settle()
    try await app.saved.clear()
    TestHost(navigator).finishScreen(SignIn(), with: "Grace")
    await expectSaved(AppState(user: User(name: "Grace")), by: app)
  }

  @Test func aClearInAnotherStoreBarsNothing() async throws {
    let app = launch()
    app.edit(after: 1) { $0.count = 1 }
    try await App(MemoryStorage()).saved.clear()
    await expectSaved(AppState(count: 1), by: app)
  }
}

import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

/// The server acts on a change half a second before its reply arrives.
@MainActor @Suite(.remvvm) struct EchoTests {
  struct Echo: StoreAction, Sendable { let todo: Todo }

  let app = App()
  let events: AsyncStream<Echo>.Continuation
  let shown = Log<[String]>()

  init() {
    let (stream, events) = AsyncStream<Echo>.makeStream()
    self.events = events
    app.store.register(
      reducer: AnyReducer { (state: inout BoardState, echo: Echo) in state.board.confirmed.todos.upsert(echo.todo) })
    EventStream(in: app.store, cursor: \.user) { _ in stream }
    app.store.signal.select { $0.board.todos.map { "\($0.title)\($0.likes)" } }.subscribe(
      in: app.store.lifetime, shown.add)
  }

  private func echo(_ id: Todo.ID) throws { events.yield(Echo(todo: try #require(app.server.board.todos[id: id]))) }

  @Test(arguments: [nil, Server.Fault.lostReply]) func aNewRowNeverShowsBesideItsEcho(fault: Server.Fault?) async throws
  {
    app.server.faults = [fault]
    app.make(Add(title: "C"))
    await app.wait(0.6)
    try echo("s1")
    await app.wait(10)
    #expect(shown.values == [["A0", "B0"], ["A0", "B0", "C0"]])
    #expect(app.board.todos.last?.id == "s1")
  }

  @Test func aCountDoesNotGoUpTwice() async throws {
    app.make(Like(id: "a"))
    await app.wait(0.6)
    try echo("a")
    await app.wait(10)
    #expect(shown.values == [["A0", "B0"], ["A1", "B0"]])
  }

  @Test func aNewRowNeverShowsBesideItsCopyInAPage() async {
    let cache = RowCache(\.todos, in: app.outbox)
    app.make(Add(title: "C"))
    await app.wait(0.6)
    let pager = Pager(query: 0, cache: cache, in: app.store.lifetime) { [server = app.server] (_, _: Int?) in
      Page(Array(server.board.todos), next: nil)
    }
    await app.wait(10)
    #expect(shown.values == [["A0", "B0"], ["A0", "B0", "C0"]])
    #expect(pager.rows.value.map(\.id) == ["a", "b", "s1"])
  }

  @Test func aChangeThatIsSafeToRepeatHoldsUpNothing() async {
    app.make(Rename(id: "a", title: "Z"))
    await app.wait(0.1)
    events.yield(Echo(todo: Todo(id: "x", title: "X")))
    await app.wait(0)
    #expect(app.titles == ["Z", "B", "X"])
  }

  @Test func aChangeThatIsStuckHoldsUpEventsOnlyOnce() async {
    app.server.faults = Array(repeating: .error(.down), count: 20)
    app.make(Add(title: "C"))
    await app.wait(0.1)
    events.yield(Echo(todo: Todo(id: "x", title: "X")))
    await app.wait(0)
    await app.wait(5)
    #expect(app.titles == ["A", "B", "X", "C"])
    events.yield(Echo(todo: Todo(id: "y", title: "Y")))
    await app.wait(0)
    #expect(app.titles == ["A", "B", "X", "Y", "C"])
  }
}

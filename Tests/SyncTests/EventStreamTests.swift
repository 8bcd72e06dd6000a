import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct EventStreamTests {
  let app = Reader()
  var server: ShelfServer { app.server }

  private func connected() async -> EventStream {
    let stream = app.listen()
    await app.wait(0)
    server.write(100)
    await app.wait(0)
    return stream
  }

  @Test func itResumesFromItsCursorAndSaysHowItStands() async {
    let stream = await connected()
    #expect(stream.status == .connected)
    server.dropConnections()
    server.write(101)
    await app.wait(0)
    #expect(stream.status == .waiting && stream.error is Oops)
    await app.wait(1)
    #expect(stream.status == .connected && stream.error == nil)
    #expect(server.connections == [nil, 1] && app.store.state.shelf.entries.map(\.id) == [100, 101])
  }

  @Test func aRelaunchWaitsForTheSavedCursor() async throws {
    let storage = MemoryStorage()
    let first = Reader(storage: storage)
    first.listen()
    await first.wait(0)
    first.server.write(100)
    await first.wait()
    first.store.kill()
    let app = Reader(server: first.server, storage: storage)
    app.listen()
    await app.wait(0)
    #expect(app.server.connections == [nil, 1])
  }

  @Test(arguments: [0, 10]) func thePauseDoublesUntilAConnectionIsGood(lasting seconds: Double) async {
    _ = await connected()
    server.error = Oops()
    server.dropConnections()
    await app.wait(1 + 2 + 4 + 7)
    #expect(server.connections.count == 1 + 3)
    server.error = nil
    await app.wait(1 + seconds)
    server.dropConnections()
    await app.wait(15)
    #expect(server.connections.count == (seconds == 0 ? 5 : 6))
  }

  @Test func itIsOffWhileOfflineAndNeedsNoPauseAfterwards() async {
    let stream = await connected()
    app.clock.device.isOnline = false
    server.write(101)
    await app.wait(100)
    #expect(stream.status == .off && app.store.state.cursor == 1)
    app.clock.device.isOnline = true
    await app.wait(0)
    #expect(app.store.state.cursor == 2 && server.connections == [nil, 1])
  }

  @Test(arguments: [ServerError.expired, .busy(seconds: 30)]) func itRenewsATokenAndRespectsAWait(error: ServerError)
    async
  {
    server.error = error
    let stream = app.listen()
    await app.wait(0)
    if error != .expired { server.error = nil }
    for isInFront in [false, true] { app.clock.device.isInForeground = isInFront }
    await app.wait(29)
    #expect(stream.status == (error == .expired ? .connected : .waiting))
    await app.wait(1)
    #expect(stream.status == .connected && server.connections.count == 2)
  }

  @Test func anUnusableCursorLeadsToAFullReloadAndNoLoop() async {
    let pager = app.timeline()
    _ = await connected()
    await app.wait()
    server.shelf.entries.remove(id: 0)
    server.error = UnusableCursorError()
    server.dropConnections()
    await app.wait(1)
    server.error = nil
    await app.wait(100)
    #expect(server.connections == [nil, 1, nil] && pager.ids.first == 1)
  }

  @Test func itEndsWithTheAccount() async throws {
    let stream = await connected()
    server.write(101)
    try await app.saved.clear()
    server.write(102)
    await app.wait(100)
    #expect(stream.status == .off && app.store.state.shelf.entries.isEmpty && server.connections == [nil])
    stream.reconnect()
    await app.wait(0)
    server.write(103)
    await app.wait(0)
    #expect(app.store.state.shelf.entries.map(\.id) == [103])
  }

  @Test func eachUserHasAConnectionOfTheirOwn() async {
    let app = App(followsUser: true)
    let users = Log<String?>()
    let ends = Log<Void>()
    let noCursor: (BoardState) -> Int? = { _ in nil }
    let stream = EventStream(in: app.store, cursor: noCursor) { [weak store = app.store] _ in
      users.add(store?.state.user)
      return AsyncStream<EntryEvent> { $0.onTermination = { _ in MainActor.assumeIsolated { ends.add(()) } } }
    }
    for user in [nil, "bob", "ada"] {
      await app.wait(0)
      app.edit { $0.user = user }
    }
    await app.wait(100)
    #expect(users.values == ["ada", "bob", "ada"] && ends.values.count == 2 && stream.status == .connected)
    app.store.kill()
  }
}

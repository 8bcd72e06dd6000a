import Foundation
import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct FetchingTests {
  let app = App(fetches: true)
  let lifetime = Lifetime()

  init() async {
    await app.wait(1)
  }

  private func refresh() async -> Log<String> { await app.call(in: lifetime) { try await app.outbox.refresh() } }

  @Test func aFetchOnReconnectingWaitsForTheOutboxAndNeverRevertsAChange() async {
    app.clock.device.isOnline = false
    app.make(Like(id: "a"))
    app.server.board.todos[id: "b"] = nil
    let seen = app.store.select(\.board.todos).map { $0.map(\.likes) }.record(in: lifetime)
    app.clock.device.isOnline = true
    await app.wait(5)
    #expect(app.server.arrivals == ["fetch", "like a", "fetch"] && seen.values == [[1, 0], [1]])
  }

  @Test func aChangeThatIsMadeDuringAFetchStaysOnTopAndAppliesOnce() async {
    let caller = await refresh()
    #expect(app.board.isRefreshing && app.titles == ["A", "B"])
    app.make(Like(id: "a"))
    let likes = app.store.select(\.board.todos).map { $0[id: "a"]?.likes }.record(in: lifetime)
    await app.wait(5)
    #expect(likes.values == [1] && caller.values == ["()"] && !app.board.isRefreshing)
  }

  @Test func aRefreshGivesWhatTheServerHadAfterTheCallAndCallersShareIt() async {
    _ = await refresh()
    await app.wait(0.75)
    app.server.board.todos[id: "a"]?.title = "Newer"
    let callers = [await refresh(), await refresh()]
    await app.wait(0.25)
    #expect(callers.flatMap(\.values).isEmpty)
    await app.wait(1)
    #expect(callers.map(\.values) == [["()"], ["()"]] && app.titles[0] == "Newer" && app.server.arrivals.count == 3)
  }

  @Test func aLateFetchNeverOverwritesANewerEventEvenAboutARowThatWasUnknown() async {
    app.server.board.todos.append(Todo(id: "c", title: "C"))
    _ = await refresh()
    await app.wait(0.75)
    app.edit { $0.board.confirmed.todos[id: "a"]?.title = "Newer" }
    app.edit { $0.board.confirmed.todos.remove(id: "c") }
    await app.wait(0.25)
    #expect(app.titles == ["Newer", "B"])
  }

  @Test func aLateReplyNeverOverwritesANewerEvent() async {
    app.make(Rename(id: "a", title: "Mine"))
    await app.wait(0.75)
    app.server.board.todos[id: "a"]?.title = "Theirs"
    app.edit { $0.board.confirmed.todos[id: "a"]?.title = "Theirs" }
    await app.wait(0.25)
    #expect(app.titles == ["Theirs", "B"])
  }

  @Test func anEventThatIsOlderThanTheReplyIsPutRightByAFetch() async {
    app.make(Rename(id: "a", title: "Mine"))
    await app.wait(0.25)
    app.edit { $0.board.confirmed.todos[id: "a"]?.title = "Theirs" }
    await app.wait(5)
    #expect(app.titles == ["Mine", "B"])
  }

  @Test func anEventAboutAnotherRowCostsNoFetch() async {
    app.make(Like(id: "a"))
    await app.wait(0.25)
    app.edit { $0.board.confirmed.todos[id: "b"]?.likes = 5 }
    await app.wait(5)
    #expect(app.server.arrivals == ["fetch", "like a"] && app.board.todos.map(\.likes) == [1, 5])
  }

  @Test func aRefusalIsFollowedByAFetch() async {
    app.server.faults = [.error(.refused)]
    app.server.board.todos.remove(id: "a")
    app.make(Like(id: "a"))
    await app.wait(2)
    #expect(app.titles == ["B"])
  }

  @Test func aFetchThatFailsKeepsTheDataTellsItsCallerAndIsTriedAgain() async {
    app.server.faults = [.error(.down)]
    app.server.board.todos.removeAll()
    let caller = await refresh()
    await app.wait(1)
    #expect(caller.values == ["error: down"] && app.titles == ["A", "B"] && app.outbox.error != nil)
    await app.wait(2)
    #expect(app.titles.isEmpty && app.outbox.error == nil)
  }

  @Test func aFetchThatIsRefusedIsNoLoop() async {
    app.server.faults = [.error(.refused)]
    let caller = await refresh()
    await app.wait(600)
    #expect(caller.values == ["error: refused"] && app.server.attemptTimes.count == 2)
  }

  @Test(arguments: [1, 2]) func aCallerIsNotToldOfATokenThatCanBeRenewed(expiries: Int) async {
    app.server.faults = Array(repeating: .error(.expired), count: expiries)
    let caller = await refresh()
    await app.wait(2)
    #expect(caller.values == [expiries == 1 ? "()" : "error: expired"])
  }

  @Test func aRefreshFailsAtOnceWhileOfflineOrToldToWait() async {
    app.server.faults = [.error(.busy(seconds: 100))]
    _ = await refresh()
    await app.wait(1)
    #expect(await refresh().values == ["error: busy(seconds: 100)"])
    await app.wait(200)
    app.clock.device.isOnline = false
    #expect(await refresh().values == ["error: \(OutboxError.offline)"])
  }

  @Test func aChangeThatIsStuckDoesNotKeepTheDataOutAndCountsOnceInTheEnd() async {
    app.server.faults = [.lostReply, .error(.down), .error(.down)]
    app.server.board.todos[id: "b"]?.title = "Newer"
    app.clock.device.isOnline = false
    app.make(Like(id: "a"))
    app.clock.device.isOnline = true
    await app.wait(7)
    #expect(app.titles[1] == "Newer" && app.statuses == [.failed])
    await app.wait(60)
    #expect(app.board.value == app.server.board && app.board.todos[id: "a"]?.likes == 1)
  }

  @Test(arguments: [1, 2], [0.2, 1.2]) func aRefreshAfterALostReplyNeverShowsAChangeTwice(losses: Int, delay: Double)
    async
  {
    let seen = app.store.select(\.board.todos).select { $0.map { "\($0.title)\($0.likes)" } }.record(in: lifetime)
    for change in [Add(title: "C") as any StoreAction, Like(id: "a")] {
      app.server.faults = Array(repeating: .lostReply, count: losses)
      app.make(change)
      await app.wait(delay)
      let caller = await refresh()
      await app.wait(10)
      #expect(caller.values == ["()"])
    }
    #expect(seen.values == [["A0", "B0"], ["A0", "B0", "C0"], ["A1", "B0", "C0"]])
  }

  @Test func aRefreshTriesAStuckChangeAgainAndThenFetches() async {
    app.server.faults = Array(repeating: .error(.down), count: 4)
    app.make(Like(id: "a"))
    await app.wait(6.5)
    app.server.board.todos[id: "b"]?.title = "Newer"
    let caller = await refresh()
    await app.wait(2)
    #expect(caller.values == ["()"] && app.titles[1] == "Newer" && app.server.keys.count == 4)
  }

  @Test func aHalfMadeFetchIsNeverShown() async {
    app.outbox.fetch { [clock = app.clock] board in
      board.todos.removeAll()
      try await clock.sleep(for: .seconds(1))
      throw ServerError.refused
    }
    let seen = app.store.select(\.board.todos).record(in: lifetime)
    await app.wait(5)
    #expect(seen.values.count == 1 && app.outbox.error != nil)
  }
}

import ReMVVMSync
import ReMVVMTesting
import TestSupport
import Testing

@MainActor @Suite(.remvvm) struct CacheTests {
  let app = Reader()
  var server: ShelfServer { app.server }

  @Test func aPendingChangeShowsInEveryListAndInTheRowsQuery() async {
    let (inbox, archive) = (app.timeline(), app.timeline("archive"))
    let ranked = Reader.Timeline(query: "", cache: app.cache, in: app.screens) { [server] _, _ in
      Page([3, 1, 2].compactMap { server.shelf.entries[id: $0] }, next: nil)
    }
    let row = app.rows.watch(3, in: app.screens)
    await app.wait()
    #expect(archive.status.value == .empty)
    for change in [EntryChange.like(3), .move(3, to: "archive"), .delete(1)] { app.make(change) }
    #expect(inbox.ids == [0, 2, 4, 5, 6, 7, 8, 9] && archive.ids == [3] && archive.status.value == .loaded)
    #expect(ranked.ids == [3, 2] && ranked.rows.value[0].likes == 1 && row.value.value?.likes == 1)
  }

  @Test func savedRowsShowUntilTheFreshPageReplacesThem() async throws {
    let storage = MemoryStorage()
    let first = Reader(storage: storage)
    await first.scroll(first.timeline())
    try await first.saved.flush()
    first.store.kill()
    first.server.shelf.entries.remove(id: 0)
    first.server.shelf.entries.remove(id: 4)

    let app = Reader(server: first.server, storage: storage)
    let pager = app.timeline()
    let row = app.rows.watch(30, in: app.screens)
    await app.wait(0)
    #expect(pager.ids == Array(0..<50) && pager.status.value == .loading && row.value.value?.id == 30)
    let shown = SignalRecorder(pager.rows)
    await app.wait()
    #expect(pager.ids == [1, 2, 3] + Array(5..<12))
    #expect(app.store.state.shelf.entries.count == 48)
    #expect(!shown.values.contains { $0.isEmpty })
    shown.stop()
  }

  @Test func anEventsRowShowsOnlyWithinWhatIsLoaded() async {
    app.listen()
    let (top, middle) = (app.timeline(), app.timeline(at: .after(19)))
    await app.wait()
    for id in [-1, 99] { server.write(id) }
    await app.wait(0)
    #expect(top.ids == Array(-1..<10) && middle.ids == Array(20..<30))
  }

  @Test(arguments: [false, true]) func aLatePageUndoesNoEventEvenAboutARowThatWasUnknown(isLoaded: Bool) async {
    app.listen()
    let pager = app.timeline()
    await app.wait()
    let id = isLoaded ? 3 : 13
    _ = isLoaded ? pager.refresh() : pager.loadMore()
    await app.wait(0.75)
    server.write(id) { $0 = nil }
    server.write(id + 1) { $0?.likes = 5 }
    server.write(-1)
    await app.wait(0)
    let shown = SignalRecorder(pager.rows)
    await app.wait()
    #expect(shown.values.allSatisfy { !$0.contains(id: id) && $0.contains(id: -1) && $0[id: id + 1]?.likes != 0 })
    #expect(pager.ids.contains(id + 1))
    shown.stop()
  }

  @Test(arguments: [-0.75, -0.25, 0.25, 0.75], [0.1, 3]) func aChangeThatOverlapsAReplyCountsOnce(
    offset: Double, latency: Double
  ) async {
    let pager = app.timeline()
    await app.wait()
    let steps = [
      {
        server.latency = { .seconds(latency) }
        app.make(.like(3))
      },
      {
        server.latency = { .milliseconds(500) }
        pager.refresh()
      },
    ]
    steps[offset < 0 ? 0 : 1]()
    await app.wait(abs(offset))
    steps[offset < 0 ? 1 : 0]()
    let likes = SignalRecorder(pager.rows.select { $0[id: 3]?.likes })
    await app.wait()
    #expect(likes.values == [1] && pager.status.value == .loaded)
    likes.stop()
  }

  @Test func aPageThatArrivesWhileAChangeIsOnItsWayDoesNotTakeItBack() async {
    let pager = app.timeline()
    await app.wait()
    server.latency = { .seconds(3) }
    app.make(.move(3, to: "archive"))
    await app.wait(0)
    server.latency = { .milliseconds(500) }
    pager.refresh()
    let shown = SignalRecorder(pager.rows)
    await app.wait()
    #expect(!shown.values.contains { $0.contains(id: 3) })
    shown.stop()
  }

  @Test func aRowThatNeverRestsCannotKeepAPageOut() async {
    app.listen()
    let pager = app.timeline()
    for likes in 1...20 {
      server.write(3) { $0?.likes = likes }
      await app.wait(0.3)
    }
    #expect(pager.status.value == .loaded && pager.rows.value[id: 3]?.likes == 20)
  }

  @Test(arguments: CursorStyle.allCases) func deletingEveryRowOfAPageLoadsTheNextAndSkipsNone(style: CursorStyle) async
  {
    server.style = style
    let pager = app.timeline()
    await app.wait()
    for id in 0..<10 { app.make(.delete(id)) }
    #expect(pager.status.value == .loadingMore)
    await app.scroll(pager)
    #expect(pager.ids == Array(10..<50))
  }

  @Test func aRowThatTheServerLacksLeavesTheStore() async {
    let pager = app.timeline()
    await app.wait()
    server.shelf.entries.remove(id: 3)
    let row = app.rows.watch(3, in: app.screens)
    await app.wait()
    #expect(row.value.value == nil && row.value.error == nil && !pager.ids.contains(3))
  }

  @Test func theCacheIsBoundedButKeepsWhatIsShownOrPending() async {
    let app = Reader(limit: 40)
    app.server.shelf.entries = Entities((0..<1_000).map(Entry.init))
    let row = app.rows.watch(5, in: app.screens)
    let pager = app.timeline(limit: 30)
    await app.wait()
    let counts = SignalRecorder(app.store.select(\.shelf.entries.count))
    await app.scroll(pager)
    #expect(pager.ids == Array(970..<1_000) && row.value.value?.id == 5 && counts.values.max() ?? 0 <= 90)
    await app.scroll(pager, up: true)
    #expect(pager.ids == Array(0..<30))
    counts.stop()
  }

  @Test func afterALongScrollTheFirstRowsAreStillThereOffline() async {
    let app = Reader(limit: 40)
    app.server.shelf.entries = Entities((0..<300).map(Entry.init))
    let pager = app.timeline(limit: 30)
    await app.scroll(pager)
    app.server.error = Oops()
    pager.jump(to: nil)
    await app.wait()
    #expect(pager.ids.starts(with: 0..<30) && pager.status.value == .failed(Oops()))
  }

  @Test func eventsDoNotGrowATimelineWithoutBound() async {
    app.listen()
    let pager = app.timeline(limit: 30)
    await app.wait()
    let counts = SignalRecorder(pager.rows.select(\.count))
    for id in 1...200 {
      server.write(-id)
      await app.wait(1)
      pager.didShow(-id)
    }
    #expect(pager.ids.first == -200 && counts.values.max() ?? 0 <= 65)
    counts.stop()
  }

  @Test(arguments: [1_000, 7]) func rowsThatTieStandInTheServersOrder(runLength: Int) async {
    let pager = Reader.Timeline(
      query: "inbox", startingAt: .before(.max), cache: app.cache, where: { $0.folder == $1 },
      sortedBy: { $0.id / runLength < $1.id / runLength }, in: app.screens, fetch: server.page)
    await app.scroll(pager, up: true)
    #expect(pager.ids == Array(0..<50))
  }

  @Test func aCacheCanKeepARefusedChangeInItsTimelines() async throws {
    let app = Reader(includingRefused: true)
    let (inbox, archive) = (app.timeline(), app.timeline("archive"))
    await app.wait()
    app.server.error = ServerError.refused
    app.make(.move(3, to: "archive"))
    await app.wait(0.75)
    app.server.error = nil
    await app.wait()
    #expect(archive.ids == [3])
    app.store.dispatch(action: DiscardChange(try #require(app.store.state.shelf.changes.first)))
    #expect(archive.ids.isEmpty && inbox.ids.contains(3))
  }

  @Test func aChangeThatIsMadeOfflineIsSavedOnceTheAppHasSettled() async throws {
    let storage = MemoryStorage()
    let first = Reader(storage: storage)
    await first.wait()
    first.clock.device.isOnline = false
    first.make(.like(3))
    await first.clock.settle()
    first.store.kill()
    let app = Reader(storage: storage)
    try await app.saved.load()
    #expect(app.store.state.shelf.changes.count == 1)
  }

  @Test func aTimelineRefreshesOnReturningAndAfterARefusal() async {
    let pager = app.timeline()
    await app.wait()
    server.shelf.entries.remove(id: 0)
    for isInFront in [false, true] { app.clock.device.isInForeground = isInFront }
    await app.wait()
    #expect(pager.ids.first == 1)

    server.shelf.entries.remove(id: 1)
    server.error = ServerError.refused
    app.make(.like(1))
    await app.wait(0.75)
    server.error = nil
    await app.wait()
    #expect(pager.ids.first == 2)
  }

  @Test func nothingLandsAfterAClear() async throws {
    let pager = app.timeline()
    await app.wait()
    pager.loadMore()
    _ = app.rows.watch(40, in: app.screens)
    await app.wait(0.75)
    try await app.saved.clear()
    await app.wait()
    #expect(pager.ids.isEmpty && app.store.state.shelf.entries.isEmpty)
  }

  @Test func aPlainListIsEmptiedWhenItsUserSignsOut() async {
    let app = App(followsUser: true)
    let cache = RowCache(\.posts, in: app.store)
    let lifetime = Lifetime()
    let pager = Reader.Timeline(query: "inbox", cache: cache, in: lifetime, fetch: server.page)
    await app.wait(5)
    app.edit { $0.posts[id: 2]?.likes = 1 }
    #expect(pager.rows.value[2].likes == 1)
    app.edit { $0.user = nil }
    #expect(app.store.state.posts.isEmpty && pager.ids.isEmpty)
  }

  @Test func anOrderThatIsNotTheServersIsMisuseAndRemovesNothing() async {
    let right = app.timeline()
    await app.wait()
    await withKnownIssue {
      let wrong = Reader.Timeline(
        query: "inbox", cache: app.cache, where: { $0.folder == $1 }, sortedBy: { $0.id > $1.id }, in: app.screens,
        fetch: server.page)
      await app.wait()
      #expect(wrong.status.value.error != nil && right.ids == Array(0..<10))
    } matching: {
      "\($0)".contains("not in the order")
    }
    #expect(misuse { right.edit { $0.removeAll() } }.count == 1)
  }

  @Test func aPagerAndItsStoreAreReleased() async {
    await expectReleased { app.timeline() }
    await expectReleased {
      let app = Reader()
      app.listen()
      _ = app.timeline()
      return app.store
    }
  }

  @Test(arguments: 0..<16 as Range<UInt64>) func timelinesAgreeWithAServerThatChangesMeanwhile(seed: UInt64)
    async throws
  {
    var random = SeededRandom(seed: seed)
    let app = Reader(limit: 60)
    defer { for lifetime in [app.screens, app.store.lifetime] { lifetime.end() } }
    let server = app.server
    server.shelf.entries = Entities((0..<100).map { Entry(id: $0 * 10) })
    server.latency = { .milliseconds(Int.random(in: 1...1_500, using: &random)) }
    app.listen()
    let pagers = [app.timeline(limit: 30), app.timeline(at: .after(500)), app.timeline("archive")]
    // Another client edits the even hundreds, and the app the rest, since the server sends the app no echo.
    func isOthers(_ id: Int) -> Bool { id % 10 != 0 || id % 200 == 0 }
    var likes: [Int: Int] = [:]

    for step in 0..<150 {
      let pager = try #require(pagers.randomElement(using: &random))
      let own = pager.ids.filter { !isOthers($0) }.randomElement(using: &random)
      let others = Int.random(in: 0..<5, using: &random) * 200 + Int.random(in: 0..<3, using: &random)
      switch (Int.random(in: 0..<18, using: &random), own) {
      case (0, let id?):
        app.make(.like(id))
        likes[id, default: 0] += 1
      case (1, let id?): app.make(.move(id, to: pager.query.value == "inbox" ? "archive" : "inbox"))
      case (2, let id?): app.make(.delete(id))
      case (3, _): server.write(others) { $0?.likes = step }
      case (4, _): server.write(others) { $0 = nil }
      case (5...6, _): pager.loadMore()
      case (7...8, _): pager.loadPrevious()
      case (9, _): pager.refresh()
      case (10, let id?): pager.didShow(id)
      case (11, let id?): _ = app.rows.watch(id, in: app.screens)
      case (12, _): server.dropConnections()
      case (13, _):
        await app.wait(200)
        for pager in pagers {
          let list = server.list(pager.query.value).filter {
            (!pager.hasPrevious.value || $0.id >= pager.ids.first ?? .max)
              && (!pager.hasMore.value || $0.id <= pager.ids.last ?? .min)
          }
          try #require(Array(pager.rows.value) == list, "step \(step)")
        }
      default: await app.wait(1)
      }
      for entry in pagers.flatMap(\.rows.value) where !isOthers(entry.id) {
        try #require(entry.likes == likes[entry.id] ?? 0, "step \(step)")
      }
    }
  }
}

import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct PagerEditTests {
  @Test func aRefreshOnItsWayDoesNotUndoAnEdit() async {
    let feed = await Feed.loaded(count: 9)
    feed.posts[0].likes = 7
    feed.pager.refresh()
    await feed.clock.settle()
    feed.pager.edit { $0[id: 2]?.likes += 1 }
    feed.pager.edit { $0.remove(id: 1) }
    feed.pager.edit { $0.insert(Post(id: 20), at: 0) }
    #expect(feed.status == .refreshing)
    await feed.answer()
    #expect(feed.pager.rows.value == [Post(id: 20), Post(id: 0, likes: 7), Post(id: 2, likes: 1)])
    feed.pager.refresh()
    await feed.answer()
    #expect(Array(feed.pager.rows.value) == Array(feed.posts.prefix(3)))
  }

  @Test func aRefreshKeepsAMoveAndAnEdit() async {
    let feed = await Feed.loaded(count: 9)
    defer { feed.lifetime.end() }
    feed.pager.loadMore()
    await feed.answer()
    feed.pager.refresh()
    feed.pager.edit { rows in
      rows.move(id: 2, to: 0)
      rows[id: 4]?.likes = 1
      rows.append(Post(id: 20))
    }
    await feed.answer(pages: 2)
    #expect(feed.ids == [2, 0, 1, 3, 4, 5, 20] && feed.pager.rows.value[id: 4]?.likes == 1)
  }

  @Test func aNextPageOnItsWayDoesNotUndoAnEdit() async {
    let feed = await Feed.loaded(count: 9)
    feed.script = { _ in Page((1...3).map { Post(id: $0) }, next: nil) }
    feed.pager.loadMore()
    feed.pager.edit { rows in
      rows.remove(id: 1)
      rows[id: 2]?.likes = 1
    }
    await feed.answer(pages: 2)
    #expect(feed.pager.rows.value == [Post(id: 0), Post(id: 2, likes: 1), Post(id: 3)])
  }

  @Test func aRowAddedBeforeTheFirstPageArrivesStays() async {
    let feed = Feed(count: 2)
    await feed.clock.settle()
    feed.pager.edit { $0.append(Post(id: 20)) }
    #expect(feed.ids == [20] && feed.status == .loading)
    await feed.answer()
    #expect(feed.ids == [20, 0, 1])
  }

  @Test func anEditIsNotCarriedIntoAnotherQuery() async {
    let feed = await Feed.loaded(count: 3)
    feed.pager.load("other")
    await feed.clock.settle()
    feed.posts[0].likes = 1
    feed.pager.edit { $0 = [Post(id: 0, likes: 1), Post(id: 20)] }
    await feed.answer(pages: 2)
    #expect(Array(feed.pager.rows.value) == feed.posts && feed.pager.query.value == "other")
  }

  @Test func removingEveryRowLoadsThePageThatFollows() async {
    let feed = await Feed.loaded(count: 4)
    let statuses = feed.logStatuses()
    for id in 0..<3 { feed.delete(id) }
    await feed.answer(pages: 2)
    #expect(feed.ids == [3])
    feed.delete(3)
    feed.pager.edit { $0.append(Post(id: 20)) }
    #expect(statuses.values == [.loaded, .loadingMore, .loaded, .empty, .loaded])
  }

  @Test func cancellingThePageOfAnEmptiedListDoesNotCallItEmpty() async {
    let feed = await Feed.loaded(count: 4)
    feed.pager.edit { $0.removeAll() }
    feed.pager.loadMore()?.cancel()
    #expect(feed.status == .failedToLoadMore(CancellationError()))
    feed.pager.edit { $0.removeAll() }
    #expect(feed.status == .failedToLoadMore(CancellationError()))
    feed.pager.loadMore()
    await feed.answer(pages: 2)
    #expect(feed.ids == [3])
  }

  @Test func aRefreshSeesAnEarlierWriteAndSoDoThoseWhoWereWaiting() async {
    let feed = await Feed.loaded(count: 2)
    let older = feed.pager.refresh()
    await feed.clock.advance(by: .milliseconds(500))
    feed.posts.append(Post(id: 20))
    #expect(feed.pager.refresh() === older)
    await feed.clock.advance(by: .milliseconds(500))
    #expect(older?.isFinished == false)
    await feed.clock.advance(by: .milliseconds(500))
    #expect(feed.ids == [0, 1, 20] && older?.isFinished == true)
  }

  @Test func anEditMayUseThePagerAndIsOneUpdate() async {
    let feed = await Feed.loaded(count: 9)
    let shown = Log<[Int]>()
    feed.pager.rows.subscribe(in: feed.lifetime) { shown.add($0.map(\.id)) }
    feed.pager.edit { rows in
      feed.delete(0)
      feed.pager.loadMore()
      rows[id: 1]?.likes = feed.ids.count
    }
    #expect(shown.values == [[0, 1, 2], [1, 2]] && feed.status == .loadingMore)
    await feed.answer(pages: 2)
    #expect(feed.ids == [1, 2, 3, 4, 5, 6] && feed.pager.rows.value[0].likes == 3 && feed.offsets == [nil, 3, nil])
  }

  @Test func aSubscriberMayEdit() async {
    let feed = Feed(count: 9)
    feed.pager.rows.subscribe(in: feed.lifetime) { [unowned feed] rows in
      if let first = rows.first, first.id < 7 { feed.delete(first.id) }
    }
    await feed.answer(pages: 10)
    #expect(feed.ids == [7, 8] && feed.status == .loaded)
  }

  @Test(arguments: Caller.allCases) func anEditCanBeReadBackWhereverItIsMade(caller: Caller) async {
    let feed = await Feed.loaded(count: 3)
    caller.call {
      feed.delete(0)
      #expect(feed.ids == [1, 2])
    }
  }

  @Test func anEditIsNotKeptAndAnEndedPagerIgnoresIt() async {
    let feed = await Feed.loaded(count: 3)
    feed.pager.refresh()
    weak var released: Canary?
    do {
      let canary = Canary()
      released = canary
      feed.pager.edit { _ in extendLifetime(canary) }
    }
    #expect(released == nil)
    feed.pager.edit { rows in
      rows.removeAll()
      feed.lifetime.end()
    }
    feed.delete(0)
    #expect(feed.ids == [0, 1, 2])
  }

  @Test func anEditComparesOnlyNearbyRows() async {
    struct Counted: Identifiable, Equatable {
      let id: Int
      var likes = 0
      let comparisons: Log<Int>

      static func == (left: Counted, right: Counted) -> Bool {
        MainActor.assumeIsolated { left.comparisons.add(left.id) }
        return left.likes == right.likes
      }
    }
    let comparisons = Log<Int>()
    let lifetime = Lifetime(clock: ManualClock())
    let pager = Pager(query: 0, in: lifetime) { (_, _: Int?) in
      Page((0..<5000).map { Counted(id: $0, comparisons: comparisons) }, next: 1)
    }
    pager.rows.subscribe(in: lifetime) { _ in }
    await lifetime.clock.settle()
    pager.loadMore()
    comparisons.values = []
    pager.edit { $0[id: 2500]?.likes = 1 }
    #expect((1...64).contains(comparisons.values.count))
    lifetime.end()
  }

  /// The model is the server's list. The pager must show its rows in its order, and in the end all of them.
  @Test(arguments: 0..<12 as Range<UInt64>) func editedRowsAgreeWithTheServer(seed: UInt64) async {
    var random = SeededRandom(seed: seed)
    let feed = await Feed.loaded(count: 60, hiding: (3..<60).filter { $0 / 7 % 3 == 1 })
    var visible: [Post] { feed.posts.filter { !feed.hidden.contains($0.id) } }
    var work: Work?

    for step in 0..<200 {
      let id = feed.ids.randomElement(using: &random)
      switch (Int.random(in: 0..<14, using: &random), id) {
      case (0...2, let id?):
        feed.delete(id)
      case (3, let id?):
        feed.posts = feed.posts.map { $0.id == id ? Post(id: id, likes: step) : $0 }
        feed.pager.edit { $0[id: id]?.likes = step }
      case (4, _):
        feed.posts.insert(Post(id: 100 + step), at: 0)
        feed.pager.edit { $0.insert(Post(id: 100 + step), at: 0) }
      case (5, _): work = feed.pager.refresh()
      case (6...7, _): work = feed.pager.loadMore()
      case (8, _): work?.cancel()
      case (9, _): await feed.clock.settle()
      case (let roll, _):
        feed.isDown = roll == 10
        await feed.answer()
      }
      #expect(visible.filter { feed.ids.contains($0.id) } == Array(feed.pager.rows.value))
      if feed.status == .empty { #expect(visible.isEmpty && !feed.pager.hasMore.value) }
      if feed.status == .loaded { #expect(!feed.ids.isEmpty) }
    }

    feed.isDown = false
    for _ in 0..<200 {
      feed.pager.loadMore()
      await feed.answer()
    }
    #expect(Array(feed.pager.rows.value) == visible)
  }
}

import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

@MainActor struct PagerEmptyPageTests {
  @Test func anEmptyPageWithACursorDoesNotMakeTheListEmpty() async {
    let feed = Feed(count: 12, hiding: 0..<6)
    let statuses = feed.logStatuses()
    let work = feed.pager.refresh()
    await feed.answer(pages: 2)
    #expect(work?.isFinished == false)
    await feed.answer()
    #expect(work?.isFinished == true && feed.ids == [6, 7, 8])
    #expect(statuses.values == [.loading, .loaded])
  }

  @Test func aListIsEmptyOnceItsLastPageIs() async {
    let feed = Feed(count: 6, hiding: 0..<6)
    await feed.answer(pages: 2)
    #expect(feed.status == .empty && !feed.pager.hasMore.value)
  }

  @Test func aRefreshKeepsTheOldRowsThroughEmptyPages() async {
    let feed = await Feed.loaded(count: 12)
    let shown = Log<[Int]>()
    feed.pager.rows.subscribe(in: feed.lifetime) { shown.add($0.map(\.id)) }
    feed.hidden = Set(0..<6)
    feed.pager.refresh()
    await feed.answer(pages: 3)
    #expect(shown.values == [[0, 1, 2], [6, 7, 8]])
  }

  @Test func loadMoreGoesOnPastEmptyPagesAndRowsThatAreLoadedAlready() async {
    let feed = await Feed.loaded(count: 9, hiding: 3..<6)
    feed.posts[0].likes = 1
    feed.posts.insert(contentsOf: (20..<23).map { Post(id: $0) }, at: 0)
    let statuses = feed.logStatuses()
    let work = feed.pager.loadMore()
    await feed.answer(pages: 2)
    #expect(feed.pager.loadMore() === work)
    await feed.answer()
    #expect(feed.ids == [0, 1, 2, 6, 7, 8] && feed.pager.rows.value[0].likes == 1)
    #expect(statuses.values == [.loaded, .loadingMore, .loaded])
  }

  @Test func aServerThatRepeatsACursorCannotSpinTheList() async {
    let feed = await Feed.loaded(count: 9)
    let failures = Log<any Error>()
    feed.pager.failures.subscribe(in: feed.lifetime, failures.add)
    feed.script = { [unowned feed] in Page([Post(id: 0, likes: feed.offsets.count)], next: $0) }
    feed.pager.rows.subscribe(in: feed.lifetime) { [unowned feed] _ in feed.pager.loadMore() }
    await feed.answer(pages: 100)
    #expect(feed.offsets.count == 1 + 20 && failures.values.count == 1)
    #expect(feed.status == .failedToLoadMore(failures.values[0]) && feed.status.error is EmptyPagesError)
    #expect("\(failures.values[0])" == "20 pages in a row had no new rows. Try again to look further.")
  }

  @Test func aRepeatedCursorIsFollowedWhileItBringsRows() async {
    let feed = await Feed.loaded(count: 9)
    feed.script = { [unowned feed] in Page([Post(id: 100 + feed.offsets.count)], next: $0) }
    for _ in 0..<25 {
      feed.pager.loadMore()
      await feed.answer()
    }
    #expect(feed.ids.count == 28 && feed.status == .loaded)
  }

  @Test func retryingANextPageCarriesOnFromTheLastCursor() async {
    let feed = await Feed.loaded(count: 99, hiding: 3..<90)
    feed.pager.loadMore()
    await feed.answer(pages: 50)
    #expect(feed.status.error is EmptyPagesError)
    feed.pager.loadMore()
    await feed.answer(pages: 50)
    #expect(feed.ids == [0, 1, 2, 90, 91, 92])
    #expect(feed.offsets.dropFirst() == ArraySlice(stride(from: 3, through: 90, by: 3).map { $0 }))
  }

  @Test(arguments: [true, false]) func retryingAFirstPageLooksFurther(byRefreshing: Bool) async {
    let feed = await Feed.loaded(count: 150)
    feed.hidden = Set(0..<147)
    feed.pager.refresh()
    for _ in 0..<2 {
      await feed.answer(pages: 50)
      #expect(feed.status.error is EmptyPagesError && feed.ids == [0, 1, 2])
      _ = byRefreshing ? feed.pager.refresh() : feed.pager.load("all")
    }
    await feed.answer(pages: 60)
    #expect(feed.ids == [147, 148, 149] && feed.status == .loaded)
  }

  @Test func aRetryFindsRowsThatHaveReachedTheFirstPage() async {
    let feed = Feed(count: 99, hiding: 0..<99)
    await feed.answer(pages: 50)
    feed.hidden.remove(1)
    feed.pager.refresh()
    await feed.answer()
    #expect(feed.ids == [1])
  }

  @Test func cancellingStopsARunOfEmptyPages() async {
    let feed = await Feed.loaded(count: 99, hiding: 3..<99)
    let work = feed.pager.loadMore()
    await feed.answer(pages: 2)
    work?.cancel()
    await feed.answer(pages: 50)
    #expect(feed.offsets == [nil, 3, 6, 9] && feed.status == .loaded)
  }

  @Test func aSubscriberMayReplaceARunOfPages() async {
    let feed = await Feed.loaded(count: 9)
    feed.script = { Page([Post(id: 0, likes: 1)], next: ($0 ?? 0) + 1) }
    feed.pager.rows.subscribe(in: feed.lifetime) { [unowned feed] in
      if $0.count == 3, $0[0].likes == 1 { feed.pager.jump(to: nil) }
    }
    feed.pager.loadMore()
    await feed.answer(pages: 50)
    #expect(feed.offsets == [nil, 3, nil] && feed.ids == [0] && feed.status == .loaded)
  }

  @Test func aRunOfEmptyPagesDoesNotKeepThePagerOrItsClosure() async {
    let clock = ManualClock()
    let lifetime = Lifetime(clock: clock)
    weak var released: Canary?
    var pager: Pager<Int, Post, Int>?
    do {
      let canary = Canary()
      released = canary
      pager = Pager(query: 0, in: lifetime) { _, _ in
        try await clock.sleep(for: .seconds(1))
        return withExtendedLifetime(canary) { Page([], next: 1) }
      }
    }
    let work = pager?.refresh()
    await clock.advance(by: .seconds(2))
    pager = nil
    await clock.advance(by: .seconds(1))
    #expect(released == nil && work?.isFinished == true)
    lifetime.end()
  }
}

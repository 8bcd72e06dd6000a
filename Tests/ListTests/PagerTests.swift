import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

private struct Hit: Identifiable, Equatable {
  let id: String
}

/// Answers after a second, even if cancelled sooner. A query has three pages, and each repeats a row of the one before.
@MainActor private final class Server {
  let clock = ManualClock()
  var isDown = false
  var requests: [String] = []

  static func ids(_ query: String, pages: Int) -> [String] {
    query.isEmpty || pages == 0 ? [] : (0...pages).map { "\(query)\($0)" }
  }

  func fetch(_ query: String, page: Int?) async throws -> Page<Hit, Int> {
    let page = page ?? 0
    requests.append("\(query) \(page)")
    try? await clock.sleep(for: .seconds(1))
    if isDown { throw Oops() }
    guard !query.isEmpty else { return Page([], next: nil) }
    return Page([page, page + 1].map { Hit(id: "\(query)\($0)") }, next: page < 2 ? page + 1 : nil)
  }
}

@MainActor struct PagerTests {
  private let server = Server()
  private let lifetime: Lifetime
  private let pager: Pager<String, Hit, Int>

  init() {
    lifetime = Lifetime(clock: server.clock)
    pager = Pager(query: "a", in: lifetime, fetch: server.fetch)
  }

  private var ids: [String] { pager.rows.value.map(\.id) }

  private func answer() async {
    await server.clock.advance(by: .seconds(1))
  }

  @Test func statusTellsEachKindOfLoadAndOutcomeApart() async {
    let statuses = Log<PagerStatus>()
    pager.status.subscribe(in: lifetime, statuses.add)
    await answer()
    for isDown in [true, false] {
      server.isDown = isDown
      pager.loadMore()
      await answer()
      pager.jump(to: nil)
      await answer()
    }
    pager.load("")
    await answer()
    #expect(
      statuses.values == [
        .loading, .loaded, .loadingMore, .failedToLoadMore(Oops()), .refreshing, .failed(Oops()),
        .loadingMore, .loaded, .refreshing, .loaded, .loading, .empty,
      ])
    #expect(statuses.values.map(\.isBusy) == (0..<12).map { $0.isMultiple(of: 2) })
    #expect(statuses.values.compactMap { $0.error as? Oops } == [Oops(), Oops()])
    #expect(PagerStatus.failed(Oops(1)) != .failed(Oops(2)))
  }

  @Test func oneRequestRunsAtATime() async {
    #expect(pager.loadMore() == nil)
    #expect(pager.refresh() === pager.load("a"))
    await answer()
    #expect(pager.load("a") == nil)
    #expect(pager.loadMore() === pager.loadMore())
    await answer()
    #expect(server.requests == ["a 0", "a 1"])
  }

  @Test func anOldQuerysPagesAreDropped() async {
    await answer()
    pager.loadMore()
    await server.clock.settle()
    pager.load("b")
    await server.clock.settle()
    #expect(ids == ["a0", "a1"])
    await answer()
    #expect(ids == ["b0", "b1"])
  }

  @Test func aListMayAskForMoreFromItsSubscriptionAndRepeatedIDsAreRemoved() async {
    pager.rows.subscribe(in: lifetime) { _ in pager.loadMore() }
    await server.clock.advance(by: .seconds(10))
    #expect(ids == ["a0", "a1", "a2", "a3"])
    #expect(!pager.hasMore.value)
    #expect(server.requests == ["a 0", "a 1", "a 2"])
    lifetime.end()
  }

  @Test func aFailedQueryLeavesTheOldRowsAndTitleAndRefreshTriesItAgain() async {
    await answer()
    let screens = Log<String>()
    combineLatest(pager.query, pager.rows).subscribe(in: lifetime) { screens.add("\($0): \($1[0].id)") }
    server.isDown = true
    pager.load("b")
    await answer()
    #expect(pager.loadMore() == nil && !pager.hasMore.value)
    #expect(pager.status.value == .failed(Oops()))
    server.isDown = false
    pager.refresh()
    await answer()
    #expect(screens.values == ["a: a0", "b: b0"])
  }

  @Test func eachFailureIsSentEvenIfEqualToTheLast() async {
    let failures = Log<Oops?>()
    pager.failures.subscribe(in: lifetime) { failures.add($0 as? Oops) }
    server.isDown = true
    await answer()
    pager.load("a")
    await answer()
    #expect(failures.values == [Oops(), Oops()])
  }

  @Test func aRefreshCanBeAwaited() async {
    let seen = Log<[String]>()
    lifetime.run({ await pager.refresh()?.wait() }, then: { _ in seen.add(ids) })
    await answer()
    #expect(seen.values == [["a0", "a1"]])
  }

  @Test func cancellingARequestDoesNotLeaveItLoading() async {
    pager.refresh()?.cancel()
    #expect(pager.status.value == .failed(CancellationError()))
    pager.refresh()
    await answer()
    pager.loadMore()?.cancel()
    #expect(pager.status.value == .loaded)
  }

  @Test func anEndedPagerKeepsItsLastValuesAndLoadsNothing() async {
    await answer()
    pager.refresh()
    lifetime.end()
    #expect(pager.load("b") == nil)
    await answer()
    #expect(pager.status.value == .refreshing)
    #expect(ids == ["a0", "a1"])
  }

  @Test func aPagerAndItsLifetimeDoNotKeepEachOther() {
    weak var released: AnyObject?
    do {
      let pager = Pager(query: "a", in: lifetime, fetch: server.fetch)
      released = pager
    }
    #expect(released == nil)
    let orphan = Pager(query: "a", in: Lifetime(clock: server.clock), fetch: server.fetch)
    #expect(orphan.refresh() == nil)
  }

  @Test func aPagerLivesAsLongAsAnythingMadeFromItsValues() async {
    weak var released: AnyObject?
    var ids: CurrentValue<[String]>?
    do {
      let pager = Pager(query: "b", in: lifetime, fetch: server.fetch)
      released = pager
      ids = pager.rows.filterRows { $0.id != "b0" }.map { $0.map(\.id) }
    }
    var statuses: [PagerStatus] = []
    Pager(query: "c", in: lifetime, fetch: server.fetch).status.subscribe(in: lifetime) { statuses.append($0) }
    await answer()
    #expect(ids?.value == ["b1"] && statuses == [.loading, .loaded])
    ids = nil
    #expect(released == nil)
  }

  @Test func aModelThatItsPagerCapturesIsReleasedWithTheLifetime() async {
    @MainActor final class Model {
      let server = Server()
      var pager: Pager<String, Hit, Int>?
    }
    await expectReleased {
      let model = Model()
      model.pager = Pager(query: "a", in: lifetime) { try await model.server.fetch($0, page: $1) }
      lifetime.end()
      return model
    }
  }

  @Test(arguments: 0..<8 as Range<UInt64>) func itAgreesWithASimpleModel(seed: UInt64) async {
    var random = SeededRandom(seed: seed)
    var wanted = "a"
    var shown = "a"
    var pages = 0
    var status = PagerStatus.loading
    var isFirstOnItsWay: Bool { status == .loading || status == .refreshing }
    var hasMore: Bool { shown == wanted && !shown.isEmpty && (1...2).contains(pages) }
    func askForFirst() { status = pages > 0 && shown == wanted ? .refreshing : .loading }

    for _ in 0..<150 {
      switch Int.random(in: 0..<8, using: &random) {
      case 0:
        let query = ["a", "b", ""].randomElement(using: &random) ?? ""
        pager.load(query)
        if exchange(&wanted, with: query) != query || shown != query || status == .failed(Oops()) {
          pager.jump(to: nil)
          askForFirst()
        }
      case 1:
        pager.jump(to: nil)
        askForFirst()
      case 2, 3:
        pager.loadMore()
        if !isFirstOnItsWay, hasMore { status = .loadingMore }
      case 4:
        await server.clock.settle()
      case let roll:
        server.isDown = roll == 5
        await answer()
        if status.isBusy, server.isDown {
          status = isFirstOnItsWay ? .failed(Oops()) : .failedToLoadMore(Oops())
        } else if status.isBusy {
          (shown, pages) = isFirstOnItsWay ? (wanted, 1) : (shown, pages + 1)
          status = shown.isEmpty ? .empty : .loaded
        }
      }
      #expect(ids == Server.ids(shown, pages: pages))
      #expect((pager.query.value, pager.status.value, pager.hasMore.value) == (shown, status, hasMore))
    }
  }
}

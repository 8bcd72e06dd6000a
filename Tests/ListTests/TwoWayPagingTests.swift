import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

/// A request takes a second, and the server reads its rows halfway through. A page has ten.
@MainActor private final class Server {
  let clock = ManualClock.ofTest()
  let lifetime = Lifetime()
  var entries: [Entry]
  var error: (TimelineCursor?) -> (any Error)? = { _ in nil }
  var latency: () -> Duration = { .milliseconds(500) }
  var cursors: [TimelineCursor?] = []

  init(ids: some Sequence<Int> = 0..<100) {
    entries = ids.map(Entry.init)
  }

  func pager(_ style: CursorStyle = .row, at cursor: TimelineCursor? = nil, limit: Int? = nil) -> Timeline {
    Pager(query: 0, startingAt: cursor, rowLimit: limit, in: lifetime) { [weak self, clock] _, cursor in
      guard let self else { throw CancellationError() }
      cursors.append(cursor)
      try await clock.sleep(for: latency())
      let page = entries.page(at: cursor, style: style, size: 10)
      try await clock.sleep(for: latency())
      if let error = error(cursor) { throw error }
      return page
    }
  }

  func wait(_ seconds: Double = 50) async { await clock.advance(by: .seconds(seconds)) }

  func scroll(_ pager: Timeline, pages: Int = 1_000, up: Bool = false) async {
    await wait()
    for _ in 0..<pages {
      guard (up ? pager.loadPrevious() : pager.loadMore()) != nil else { return }
      while pager.status.value.isBusy || pager.previousStatus.value.isBusy { await wait(1) }
    }
  }
}

private typealias Timeline = Pager<Int, Entry, TimelineCursor>

extension Timeline {
  fileprivate var ids: [Int] { rows.value.map(\.id) }
}

@MainActor @Suite(.remvvm) struct TwoWayPagingTests {
  private let server = Server()

  @Test func itStartsAnywhereAndEachDirectionHasItsOwnStatus() async {
    let pager = server.pager(at: .after(49))
    await server.wait()
    #expect(pager.ids == Array(50..<60) && pager.hasPrevious.value && pager.hasMore.value)
    server.error = { $0 == .before(50) ? Oops() : nil }
    pager.loadPrevious()
    #expect(pager.previousStatus.value == .loadingMore && pager.status.value == .loaded)
    pager.loadMore()
    await server.wait(1)
    #expect(pager.ids == Array(50..<70) && pager.status.value == .loaded)
    #expect(pager.previousStatus.value == .failedToLoadMore(Oops()))

    server.error = { _ in nil }
    await server.scroll(pager, up: true)
    #expect(pager.ids == Array(0..<70) && !pager.hasPrevious.value && pager.previousStatus.value == .loaded)
    pager.jump(to: .after(89))
    await server.wait()
    #expect(pager.ids == Array(90..<100))
  }

  @Test func aRowThatComesIntoViewNearAnEndLoadsThePageBeyond() async {
    let pager = server.pager(at: .after(49))
    await server.wait()
    pager.didShow(57)
    await server.wait()
    pager.didShow(60)
    await server.wait()
    #expect(pager.ids == Array(50..<70))
    pager.didShow(52)
    await server.wait()
    #expect(pager.ids == Array(40..<70))
  }

  @Test(arguments: CursorStyle.allCases, [0, 3, 95]) func aRefreshKeepsWhatWasLoaded(style: CursorStyle, added: Int)
    async
  {
    let pager = server.pager(style)
    await server.scroll(pager, pages: 2)
    let shown = SignalRecorder(pager.rows.skip(1))
    server.entries = (-added..<100).filter { $0 != 29 }.map(Entry.init)
    pager.refresh()
    await server.wait()
    #expect(pager.ids.starts(with: Array(-added..<29) + [30]) && pager.ids.count <= 50 + added)
    #expect(shown.values.count == 1)
    shown.stop()
  }

  @Test func aRefreshLoadsOnlyAPagePastTheReader() async {
    let pager = server.pager(.offset)
    await server.scroll(pager)
    pager.didShow(15)
    server.cursors = []
    server.entries.insert(server.entries.remove(at: 80), at: 0)
    pager.refresh()
    await server.wait()
    #expect(pager.ids == [80] + Array(0..<29) && server.cursors.count == 3)
  }

  @Test func aRefreshGivesUpAPlaceThatIsTwentyPagesAway() async {
    let pager = server.pager()
    await server.wait()
    pager.didShow(2)
    server.entries = (-1_000..<100).map(Entry.init)
    pager.refresh()
    await server.wait()
    #expect(pager.ids == Array(-1_000 ..< -790) && pager.status.value == .loaded)
  }

  private func chat(pagesForwards: Bool, limit: Int? = nil) -> Timeline {
    Timeline(query: 0, rowLimit: limit, in: server.lifetime) { [server] _, cursor in
      let page = server.entries.page(at: cursor ?? .before(.max), style: .row, size: 10)
      return Page(page.items, next: pagesForwards ? page.next : nil, previous: page.previous)
    }
  }

  @Test(arguments: [false, true], [nil, 7, 62, 99])
  func aChatIsRefreshedFromItsEndAsFarBackAsTheReader(pagesForwards: Bool, place: Int?) async {
    let pager = chat(pagesForwards: pagesForwards)
    await server.scroll(pager, up: true)
    if let place { pager.didShow(place) }
    server.entries = (0..<115).map(Entry.init)
    pager.refresh()
    await server.wait()
    #expect(pager.ids == Array((place == 62 ? 45 : place == 99 ? 85 : 0)..<115) && !pager.hasMore.value)
  }

  @Test func aChatThatHasUnloadedItsEndKeepsThePlaceAtItsBeginning() async {
    let pager = chat(pagesForwards: true, limit: 30)
    await server.scroll(pager, up: true)
    pager.didShow(7)
    server.entries[0].likes = 1
    pager.refresh()
    await server.wait()
    #expect(pager.ids == Array(0..<20) && pager.rows.value[0].likes == 1 && pager.hasMore.value)
  }

  @Test func aChatThatLosesAllItsRowsLoadsThePageBefore() async {
    let pager = chat(pagesForwards: false)
    await server.wait()
    server.entries.removeLast(10)
    pager.edit { $0.removeAll() }
    #expect(pager.status.value == .loadingMore)
    await server.wait()
    #expect(pager.ids == Array(80..<90) && pager.status.value == .loaded)
  }

  @Test func aDeletionSkipsNoRowWhereOffsetsCountFromTheEnd() async {
    let pager = Pager(query: 0, in: server.lifetime) { [server] (_, offset: Int?) in
      let rest = server.entries.dropLast(offset ?? 0)
      return Page(Array(rest.suffix(10)), next: nil, previous: rest.count > 10 ? (offset ?? 0) + 10 : nil)
    }
    await server.wait()
    server.entries.remove(at: 95)
    pager.edit { $0.remove(id: 95) }
    while pager.loadPrevious() != nil { await server.wait() }
    #expect(Array(pager.rows.value) == server.entries)
  }

  enum Timing: CaseIterable { case editAfterWrite, editBeforeWrite, pageBetweenWriteAndEdit, pageBetweenEditAndWrite }

  @Test(arguments: CursorStyle.allCases, Timing.allCases)
  func noDeletionMakesAPageSkipARow(style: CursorStyle, timing: Timing) async {
    for deleted in [[3], [0, 19], Array(0..<20), Array(2..<17)] {
      let server = Server()
      let pager = server.pager(style)
      await server.scroll(pager, pages: 1)
      let write = { server.entries.removeAll { deleted.contains($0.id) } }
      let edit = { pager.edit { $0.removeAll { deleted.contains($0.id) } } }
      let editsFirst = timing == .editBeforeWrite || timing == .pageBetweenEditAndWrite
      editsFirst ? edit() : write()
      if timing == .pageBetweenEditAndWrite || timing == .pageBetweenWriteAndEdit {
        await server.scroll(pager, pages: 1)
      }
      editsFirst ? write() : edit()
      await server.scroll(pager)
      #expect(Array(pager.rows.value) == server.entries, "\(deleted)")
    }
  }

  @Test func aRowThatWasSkippedBeforeTheEditCameIsFoundWithNoScrolling() async {
    let server = Server(ids: 0..<15)
    let pager = server.pager(.pageNumber)
    await server.wait()
    server.entries.remove(at: 4)
    await server.scroll(pager)
    #expect(!pager.ids.contains(10))
    pager.edit { $0.remove(id: 4) }
    await server.wait()
    #expect(Array(pager.rows.value) == server.entries)
  }

  @Test func withNoDeletionAPageIsOneRequest() async {
    let pager = server.pager(.offset)
    await server.wait()
    pager.edit { $0[id: 3]?.likes = 1 }
    await server.scroll(pager)
    #expect(server.cursors.count == 10)
  }

  @Test(arguments: CursorStyle.allCases) func farPagesAreUnloadedAndComeBack(style: CursorStyle) async {
    let pager = server.pager(style, limit: 30)
    let counts = SignalRecorder(pager.rows.select(\.count))
    await server.scroll(pager)
    #expect(pager.ids == Array(70..<100) && pager.hasPrevious.value)
    pager.refresh()
    await server.wait()
    #expect(pager.ids == Array(70..<100))
    await server.scroll(pager, up: true)
    #expect(pager.ids == Array(0..<30) && pager.hasMore.value && counts.values.max() == 30)
    counts.stop()
  }

  @Test func aLimitWithNoWayBackIsMisuseAndLosesNoRow() async {
    let pager = Timeline(query: 0, rowLimit: 10, in: server.lifetime) { [server] _, cursor in
      let page = server.entries.page(at: cursor, style: .row, size: 10)
      return Page(page.items, next: page.next)
    }
    await withKnownIssue {
      await server.scroll(pager)
    } matching: {
      "\($0)".contains("no cursor leads back")
    }
    #expect(pager.ids == Array(0..<100))
  }

  @Test func anUnusableCursorLeadsToOneReloadAndThenToAnError() async {
    let pager = server.pager()
    await server.wait()
    server.error = { $0 == nil ? nil : UnusableCursorError() }
    server.entries[0].likes = 1
    pager.status.subscribe(in: server.lifetime) { [weak pager] in if $0 == .loaded { pager?.loadMore() } }
    await server.wait()
    #expect(server.cursors == [nil, .after(9), nil, .after(9)] && pager.rows.value[0].likes == 1)
    #expect(pager.status.value.error is UnusableCursorError)
  }

  /// With cursors that name rows, other clients write too. With the rest, the app hears of each write, early or late.
  @Test(arguments: CursorStyle.allCases, 0..<12 as Range<UInt64>)
  func noRowIsSkippedWhileTheServerChanges(style: CursorStyle, seed: UInt64) async throws {
    var random = SeededRandom(seed: seed)
    let server = Server(ids: (0..<150).map { $0 * 100 })
    let original = server.entries.map(\.id)
    server.latency = { .milliseconds(Int.random(in: 1...900, using: &random)) }
    let start: TimelineCursor = style == .row ? .after(6_999) : style == .offset ? .offset(70) : .page(7)
    let pager = server.pager(style, at: start, limit: seed.isMultiple(of: 2) ? 50 : nil)
    await server.wait()

    for step in 1..<100 {
      let id = try #require(pager.ids.randomElement(using: &random))
      switch Int.random(in: 0..<14, using: &random) {
      case 0, 1:
        server.entries.removeAll { $0.id == id }
        await server.wait(Double(Int.random(in: 0...2, using: &random)))
        pager.edit { $0.remove(id: id) }
      case 2 where style == .row:
        server.entries.remove(at: Int.random(in: server.entries.indices, using: &random))
        server.entries.append(Entry(id: Int.random(in: 0..<150, using: &random) * 100 + step))
        server.entries.sort { $0.id < $1.id }
      case 3, 4: pager.loadMore()
      case 5, 6: pager.loadPrevious()
      case 7: pager.refresh()
      case 8: pager.didShow(id)
      case 9:
        server.error = { _ in Oops() }
        await server.wait(1)
        server.error = { _ in nil }
      case 10:
        pager.loadMore()  // It also makes up for a check that has failed.
        await server.wait()
        let ids = pager.ids.filter(server.entries.map(\.id).contains)
        let expected = server.entries.map(\.id).filter {
          original.contains($0) && ids[0] <= $0 && $0 <= ids[ids.count - 1]
        }
        try #require(ids == ids.sorted() && Set(ids).isSuperset(of: expected), "step \(step)")
      default: await server.wait(1)
      }
    }
    await server.wait()
    pager.refresh()
    await server.wait()
    #expect(server.entries.drop { $0.id < pager.ids[0] }.starts(with: pager.rows.value))
  }
}

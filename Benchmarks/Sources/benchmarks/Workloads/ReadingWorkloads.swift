import ReMVVMSync

extension Workload {
  static let reading: [Workload] = [
    watch("query-watch", keys: 10_000, .timeRatio(2, of: "query-watch-100")),
    watch("query-watch-100", keys: 100),
    scroll("scroll", rows: 1_000_000, .byteRatio(1.5, of: "scroll-20k")),
    scroll("scroll-20k", rows: 20_000),
  ]

  private static func watch(_ name: String, keys: Int, _ budgets: Budget...) -> Workload {
    Workload(name: name, budgets: budgets, checksum: 1) {
      let store = Store(with: 0)
      let query = Query(in: store, staleAfter: .seconds(3_600), limit: keys) { (key: Int) in -1 }
      for key in 0..<keys { query.set(key, for: key) }
      var number = 0
      return summing { _ in
        number += 1
        let key = number * 7_919 % keys
        let screen = store.lifetime.child()
        defer { screen.end() }
        let result = query.watch(key, in: screen).value
        return result.value == key && !result.isLoading ? 1 : 0
      }
    }
  }

  /// An operation is one page. `bytes` is the most that the heap has grown by, at any page of a scroll to the end.
  private static func scroll(_ name: String, rows: Int, _ budgets: Budget...) -> Workload {
    Workload(name: name, budgets: budgets, countedOperations: 0, checksum: 1) {
      let timeline = Timeline()
      return summing { _ in timeline.scroll(pages: 1) {} }
    } bytes: {
      let before = heapBytes()
      var most = 0
      let pages = rows / Timeline.pageSize - 1
      guard Timeline().scroll(pages: pages, afterEach: { most = max(most, heapBytes() - before) }) == pages else {
        return nil
      }
      return Double(most)
    }
  }
}

/// An endless list, with its rows in a store.
@MainActor private struct Timeline {
  struct Post: Identifiable, Equatable {
    let id: Int
    let text: String
  }

  static let pageSize = 100

  private let store = Store(with: Entities<Post>())
  private let pager: Pager<Int, Post, Int>

  init() {
    let cache = RowCache(\.self, in: store)
    pager = Pager(
      query: 0, rowLimit: 500, cache: cache, where: { _, _ in true }, sortedBy: { $0.id < $1.id }, in: store.lifetime,
      fetch: { Self.page(at: $1 ?? 0) })
    pager.rows.subscribe(in: store.lifetime) { _ in }
    waitFor { [pager] in await pager.refresh()?.wait() }
  }

  private static func page(at start: Int) -> Page<Post, Int> {
    let posts = (start..<start + pageSize).map { Post(id: $0, text: "The text of post number \($0)") }
    return Page(posts, next: start + pageSize, previous: start > 0 ? start - pageSize : nil)
  }

  /// Returns how many pages came whole, and within both limits.
  func scroll(pages: Int, afterEach: @escaping @MainActor () -> Void) -> Int {
    waitFor {
      var count = 0
      for _ in 0..<pages {
        let last = pager.rows.value.last?.id ?? 0
        await pager.loadMore()?.wait()
        let rows = pager.rows.value
        if rows.last?.id == last + Self.pageSize, rows.count <= 500, store.state.count <= 5_500 { count += 1 }
        afterEach()
      }
      return count
    } ?? 0
  }
}

import ReMVVM
import ReMVVMTesting
import TestSupport

struct Post: Identifiable, Equatable {
  let id: Int
  var likes = 0
}

/// A pager on a server that pages by offset. The server reads its rows when it is asked, and answers a second later.
@MainActor final class Feed {
  let clock = ManualClock()
  let lifetime: Lifetime
  var posts: [Post]
  /// The ids that the server counts in a page, but filters out of it.
  var hidden: Set<Int> = []
  /// Answers in place of the rows.
  var script: ((Int?) -> Page<Post, Int>)?
  var isDown = false
  private(set) var offsets: [Int?] = []
  private(set) lazy var pager = Pager(query: "all", in: lifetime) { [weak self] (_, offset: Int?) in
    try await self?.fetch(offset) ?? Page<Post, Int>([], next: nil)
  }

  init(count: Int, hiding hidden: some Sequence<Int> = []) {
    lifetime = Lifetime(clock: clock)
    posts = (0..<count).map { Post(id: $0) }
    self.hidden = Set(hidden)
    _ = pager
  }

  /// A feed whose first page, of three rows, has loaded.
  static func loaded(count: Int, hiding hidden: some Sequence<Int> = []) async -> Feed {
    let feed = Feed(count: count, hiding: hidden)
    await feed.answer()
    return feed
  }

  var ids: [Int] { pager.rows.value.map(\.id) }
  var status: PagerStatus { pager.status.value }

  func answer(pages: Int = 1) async {
    await clock.advance(by: .seconds(pages))
  }

  /// Deletes a row as an app does: on the server, and then in the pager.
  func delete(_ id: Int) {
    posts.removeAll { $0.id == id }
    pager.edit { $0.remove(id: id) }
  }

  func logStatuses() -> Log<PagerStatus> {
    let statuses = Log<PagerStatus>()
    pager.status.subscribe(in: lifetime, statuses.add)
    return statuses
  }

  private func fetch(_ offset: Int?) async throws -> Page<Post, Int> {
    offsets.append(offset)
    let start = offset ?? 0
    let items = posts.dropFirst(start).prefix(3).filter { !hidden.contains($0.id) }
    let page = script?(offset) ?? Page(items, next: start + 3 < posts.count ? start + 3 : nil)
    try? await clock.sleep(for: .seconds(1))
    if isDown { throw Oops() }
    return page
  }
}

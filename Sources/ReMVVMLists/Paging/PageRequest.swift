/// One request of a ``Pager``, which may fetch several pages. It does not retain the pager while it waits for one.
@MainActor final class PageRequest<Query: Equatable, Element: Identifiable & Equatable, Cursor> {
  typealias Pages = LoadedPages<Element, Cursor>

  enum Kind: Hashable {
    /// Replaces the rows.
    case first
    case more(ListEnd)
    /// Looks for rows that a deletion has made the loaded pages miss. It has no status.
    case mend
  }

  let kind: Kind
  let query: Query
  var work: Work?
  var edits: EditedRows<Element> = EditedRows()
  /// Tells the pager's storage what has been loaded.
  private(set) var didLoad: (@MainActor (Pages?, PagerState<Query, Element, Cursor>) -> Void)?
  /// The storage must keep these rows, which are yet to be published.
  private(set) var fetchedIDs: Set<Element.ID> = []

  private weak var owner: Pager<Query, Element, Cursor>?
  private var attempt: Work?

  init(_ kind: Kind, for query: Query, of pager: Pager<Query, Element, Cursor>) {
    self.kind = kind
    self.query = query
    owner = pager
  }

  /// It throws once the request must change nothing more.
  private var pager: Pager<Query, Element, Cursor> {
    get throws {
      guard let owner, !Task.isCancelled else { throw CancellationError() }
      return owner
    }
  }

  /// Abandons what is on its way, and begins again within the same `Work`.
  func restart() { attempt.take()?.cancel() }

  func perform(at site: CallSite) async throws {
    var failure: (any Error)?
    repeat {
      guard let scope = Work.currentScope, !Task.isCancelled else { return }
      failure = nil
      fetchedIDs = []
      attempt = Lifetime(scope).run(fileID: site.fileID, line: site.line) { [self] in
        let begin = try pager.storage?.beginRequest
        didLoad = try await begin?()
        switch kind {
        case .first: try await reload()
        case .more(let end): try await extend(end)
        case .mend: try await mend()
        }
      } catch: {
        failure = $0
      }
      attempt?.isExpendable = true
      await attempt?.wait()
    } while attempt == nil
    if let failure { throw failure }
  }

  private func fetch(_ cursor: Cursor?) async throws -> Page<Element, Cursor> {
    let fetch = try pager.fetch
    let page = try await fetch(query, cursor)
    try Task.checkCancellation()
    if didLoad != nil { fetchedIDs.formUnion(page.items.lazy.map(\.id)) }
    return page
  }

  /// Publishes nothing until it ends, so that the old rows and their cursors stay together.
  private func reload() async throws {
    var (cursor, page) = try await fetchFirstPage()
    // In a chat, the page with no cursor is the last, and the server may page only backwards.
    let end: ListEnd = cursor == nil && page.next == nil ? .previous : .next
    var place = try pager.readersPlace(towards: end)
    let limit = try pager.emptyPageLimit + (pager.keepsPlace ? pager.pages.entries.count : 0)
    var pages = Pages()
    for number in 1... {
      pages.add(page, from: cursor, at: end, uncheckedSince: end == .next ? try pager.lifetime.clock.now : nil)
      try pager.trim(&pages, at: end.opposite)
      let isCovered = place?.isCovered(after: page.items) ?? true
      let isEmpty = edits.applied(to: Array(pages.rows), shown: try pager.pages.rows).isEmpty
      cursor = pages.cursor(beyond: end)
      guard cursor != nil, isEmpty || !isCovered && number < limit else { break }
      guard number < limit else { throw EmptyPagesError() }
      page = try await fetch(cursor)
    }
    pages.rows = Entities(edits.replacing(try pager.pages.rows, with: Array(pages.rows), isLast: !pages.hasNext))
    try pager.publish(pages, from: self, isFinal: true)
  }

  private func fetchFirstPage() async throws -> (Cursor?, Page<Element, Cursor>) {
    let cursor = try pager.reloadCursor
    let page = try await fetch(cursor)
    // The reader has scrolled to the top of a list that begins elsewhere, and has left that page behind.
    guard cursor == nil, page.previous != nil, try pager.keepsPlace && pager.start == nil,
      try pager.pages.hasNext || page.next != nil, let top = try pager.pages.entries.first?.cursor
    else { return (cursor, page) }
    return (top, try await fetch(top))
  }

  /// Publishes the pages that it passes over, so that a retry goes on from there.
  private func extend(_ end: ListEnd) async throws {
    for _ in 0..<EmptyPagesError.limit {
      let cursor = try pager.pages.cursor(beyond: end)
      let page = try await fetch(cursor)
      let isChecked = try pager.shiftedEnds.contains(end)
      let seam = isChecked ? try await refetch(inwardsFrom: end) : []

      var pages = try pager.pages
      let shown = pages.rows
      pages.mend(with: try seam.map(remaining), at: end, beyond: page.items)
      let items = edits.applied(to: try remaining(page.items), shown: shown)
      let time = isChecked || end == .previous ? nil : try pager.lifetime.clock.now
      pages.add(Page(items, next: page.next, previous: page.previous), from: cursor, at: end, uncheckedSince: time)
      let isFinal = pages.rows.count > shown.count || pages.cursor(beyond: end) == nil
      try pager.trim(&pages, at: end.opposite)
      try pager.publish(pages, from: self, isFinal: isFinal)
      if isFinal { return }
    }
    throw EmptyPagesError()
  }

  private func mend() async throws {
    let seam = try await refetch(inwardsFrom: .next)
    var pages = try pager.pages
    pages.mend(with: try seam.map(remaining), at: .next, beyond: nil)
    try pager.publish(pages, from: self, isFinal: true)
  }

  /// Fetches loaded pages again until one has a known row, and no seam beyond it is in doubt. They come in list order.
  ///
  /// A cursor may count rows, and then a deletion moves rows up, out of the next page. Going against that direction, they
  /// move into a page that is fetched later, so none is missed however late the deletion reaches the server.
  private func refetch(inwardsFrom end: ListEnd) async throws -> [[Element]] {
    let entries = try pager.pages.entries
    let lastNeeded = end == .next ? entries.dropFirst().firstIndex(where: \.isInDoubt).map { $0 - 1 } : nil
    var pages: [[Element]] = []
    for index in end == .next ? entries.indices.reversed() : Array(entries.indices) {
      let items = try await fetch(entries[index].cursor).items
      pages.append(items)
      let known = try pager.pages.rows
      if index <= lastNeeded ?? index, items.contains(where: { known.contains(id: $0.id) }) { break }
    }
    return end == .next ? pages.reversed() : pages
  }

  private func remaining(_ items: [Element]) throws -> [Element] {
    let removed = try pager.removedIDs
    return items.filter { !removed.contains($0.id) }
  }
}

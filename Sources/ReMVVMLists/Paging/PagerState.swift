/// Everything that a ``Pager`` publishes. It is one value, so that its parts change in one update.
package struct PagerState<Query: Equatable, Element: Identifiable & Equatable, Cursor> {
  /// The most recently requested query. It replaces `query` only when its first page has loaded.
  var requestedQuery: Query
  /// The query that `pages` belong to.
  package var query: Query
  package var pages: LoadedPages<Element, Cursor> = LoadedPages()
  /// `.loaded` stands for `.empty` too, since that depends on the rows shown.
  var status: PagerStatus = .loading
  var previousStatus: PagerStatus = .loaded

  var showsRequestedQuery: Bool { pages.isLoaded && isUnchanged(query, requestedQuery) }

  func hasMore(at end: ListEnd) -> Bool { showsRequestedQuery && pages.cursor(beyond: end) != nil }

  subscript(statusAt end: ListEnd) -> PagerStatus {
    get { end == .next ? status : previousStatus }
    set { if end == .next { status = newValue } else { previousStatus = newValue } }
  }

  /// With no row to scroll to, a list would never ask for more. So the pager does, and is not empty yet.
  func status(isEmpty: Bool) -> PagerStatus {
    guard isEmpty, status == .loaded else { return status }
    if hasMore(at: .next) { return .loadingMore }
    return !hasMore(at: .previous) ? .empty : previousStatus == .loaded ? .loadingMore : previousStatus
  }
}

/// Keeps a pager's rows somewhere else, and says which to show.
@MainActor package struct PagerStorage<Query: Equatable, Element: Identifiable & Equatable, Cursor> {
  package typealias State = PagerState<Query, Element, Cursor>

  /// Whether it has rows to show before the first page has come.
  let showsSavedRows: Bool
  let rows: (_ state: CurrentValue<State>) -> CurrentValue<Entities<Element>>
  /// Called as a request begins. Its result is called with the pages that the request has kept, and the state after it.
  let beginRequest:
    @MainActor () async throws -> @MainActor (_ kept: LoadedPages<Element, Cursor>?, _ state: State) -> Void

  package init(
    showsSavedRows: Bool, rows: @escaping (CurrentValue<State>) -> CurrentValue<Entities<Element>>,
    beginRequest: @escaping @MainActor () async throws -> @MainActor (LoadedPages<Element, Cursor>?, State) -> Void
  ) {
    self.showsSavedRows = showsSavedRows
    self.rows = rows
    self.beginRequest = beginRequest
  }
}

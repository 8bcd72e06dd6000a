/// Everything that a ``Pager`` publishes. It is one value, so that its parts change in one update.
struct PagerState<Query: Equatable, Element: Identifiable, Cursor> {
  /// The most recently requested query. It replaces `query` only when its first page has loaded.
  var requestedQuery: Query
  /// The query that `rows` belong to.
  var query: Query
  var rows: Entities<Element> = Entities()
  var next: Cursor?
  var status: PagerStatus = .loading
  var hasLoaded: Bool = false

  var idleStatus: PagerStatus { rows.isEmpty ? .empty : .loaded }
  var showsRequestedQuery: Bool { hasLoaded && isUnchanged(query, requestedQuery) }
  var hasMore: Bool { showsRequestedQuery && next != nil }
  /// Whether there is no row to scroll to, so that a list would never ask for the page that follows.
  var needsNextPage: Bool { rows.isEmpty && hasMore }

  var statusAfterCancelling: PagerStatus {
    guard showsRequestedQuery else { return .failed(CancellationError()) }
    return needsNextPage ? .failedToLoadMore(CancellationError()) : idleStatus
  }
}

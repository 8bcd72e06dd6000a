/// A list that loads in pages.
///
///     let pager = Pager(query: "swift", in: lifetime) { (query, page: Int?) in
///       let found = try await api.search(query, page: page ?? 1)
///       return Page(found.items, next: found.nextPage)
///     }
///
/// At most one request is in progress, and the result of a request that was replaced is discarded. ``rows``, ``query``,
/// ``status`` and ``hasMore`` change in one consistent update. A repeated id keeps its first position and takes its
/// latest value.
///
/// A request goes on past pages that have a cursor but no row to add, so one `Work` may call `fetch` several times.
/// After 20 such pages in a row it fails with ``EmptyPagesError``, and a retry carries on from there.
///
/// Its requests run in the lifetime, which does not retain the pager. Store the pager in the screen's view model.
@MainActor public final class Pager<Query: Equatable, Element: Identifiable & Equatable, Cursor> {
  typealias State = PagerState<Query, Element, Cursor>
  typealias Request = PageRequest<Query, Element, Cursor>

  /// The rows shown. They stay until their replacements have loaded.
  public let rows: CurrentValue<Entities<Element>>
  /// The query that ``rows`` belong to, so that a title made from it always agrees with them.
  public let query: CurrentValue<Query>
  /// What it is doing, or how the last request ended.
  public let status: CurrentValue<PagerStatus>
  /// Whether another page follows ``rows``. It is `false` while a different query is loading, or has failed to load.
  public let hasMore: CurrentValue<Bool>

  let state: ValueSignal<State>
  let errors: PushSignal<any Error> = PushSignal()
  let lifetime: Lifetime
  let fetch: @MainActor (Query, Cursor?) async throws -> Page<Element, Cursor>
  let site: CallSite
  var request: Request?
  /// Where the last request gave up, if it was for a first page and met only empty ones.
  var resumeCursor: Cursor?
  /// The edit whose closure is running, and those made from inside it.
  var pendingEdits: [PendingEdit] = []

  /// Makes a pager, and starts loading `query`.
  ///
  /// - Parameters:
  ///   - query: The first query.
  ///   - lifetime: Cancels its requests when it ends. The pager then keeps its last values.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - fetch: Gets one page. The cursor is `nil` for the first page, and otherwise the last page's ``Page/next``.
  public init(
    query: Query, in lifetime: Lifetime, fileID: StaticString = #fileID, line: UInt = #line,
    fetch: @escaping @MainActor (_ query: Query, _ cursor: Cursor?) async throws -> Page<Element, Cursor>
  ) {
    // Use a separate handle to the same scope. Retaining the caller's object would stop a root lifetime from ending
    // when its owner releases it.
    self.lifetime = Lifetime(lifetime.scope)
    self.fetch = fetch
    site = CallSite(fileID, line)
    state = ValueSignal(State(requestedQuery: query, query: query))
    rows = state.select { $0.rows }
    self.query = state.select { $0.query }
    status = state.select { $0.status }
    hasMore = state.select { $0.hasMore }
    loadFirstPage(of: query)
  }

  /// The error of each request that fails, sent after ``status`` has been updated.
  public var failures: StreamSignal<any Error> { errors.stream }

  /// Switches to another query, and cancels the request in progress.
  ///
  /// Passing the same query again starts a new request only if its first page failed to load.
  ///
  /// - Returns: The request for the query's first page, or `nil` if none is needed.
  @discardableResult public func load(_ query: Query) -> Work? {
    guard isUnchanged(currentState.requestedQuery, query) else { return loadFirstPage(of: query) }
    if case .failed = currentState.status { return loadFirstPage(of: query, resumingAt: resumeCursor) }
    return request?.isForFirstPage == true ? refresh() : nil
  }

  /// Loads the first page of the most recently requested query, even if that query failed, and then replaces the rows.
  ///
  ///     list.refreshable { await pager.refresh()?.wait() }
  ///
  /// It cancels a request for a later page. If the first page is already loading, it returns that request, unless
  /// `joining` is `false`. Pass that after a write, which an older request's answer may not include. It then cancels any
  /// request in progress, and does not skip the empty pages that an earlier request gave up on.
  ///
  ///     try await api.add(post)
  ///     await pager.refresh(joining: false)?.wait()
  ///
  /// - Returns: The request, or `nil` once the lifetime has ended.
  @discardableResult public func refresh(joining: Bool = true) -> Work? {
    if joining, let request, request.isForFirstPage, !lifetime.isEnded { return request.work }
    return loadFirstPage(of: currentState.requestedQuery, resumingAt: joining ? resumeCursor : nil)
  }

  /// Loads and appends the next page. It is safe to call repeatedly while a list scrolls.
  ///
  /// - Returns: The request, or `nil` if there is no such page or a first page is loading.
  @discardableResult public func loadMore() -> Work? {
    guard request?.isForFirstPage != true, !lifetime.isEnded, currentState.hasMore else { return nil }
    return request?.work ?? loadNextPage(after: currentState)
  }
}

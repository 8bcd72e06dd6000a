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
/// Its requests run in the lifetime, which does not retain the pager. Store the pager in the screen's view model.
@MainActor public final class Pager<Query: Equatable, Element: Identifiable & Equatable, Cursor> {
  private struct ListState {
    /// The most recently requested query. It replaces `query` only when its first page has loaded.
    var requestedQuery: Query
    /// The query that `rows` belong to.
    var query: Query
    var rows = Entities<Element>()
    var next: Cursor?
    var status = PagerStatus.loading
    var hasLoaded = false

    var idleStatus: PagerStatus { rows.isEmpty ? .empty : .loaded }
    var showsRequestedQuery: Bool { hasLoaded && query == requestedQuery }
    var hasMore: Bool { showsRequestedQuery && next != nil }
  }

  /// The rows shown. They stay until their replacements have loaded.
  public let rows: CurrentValue<Entities<Element>>
  /// The query that ``rows`` belong to, so that a title made from it always agrees with them.
  public let query: CurrentValue<Query>
  /// What it is doing, or how the last request ended.
  public let status: CurrentValue<PagerStatus>
  /// Whether another page follows ``rows``. It is `false` while a different query is loading, or has failed to load.
  public let hasMore: CurrentValue<Bool>

  private let state: ValueSignal<ListState>
  private let errors = PushSignal<any Error>()
  private let lifetime: Lifetime
  private let fetch: @MainActor (Query, Cursor?) async throws -> Page<Element, Cursor>
  private let site: CallSite
  private var request: Work?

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
    state = ValueSignal(ListState(requestedQuery: query, query: query))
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
  @discardableResult
  public func load(_ query: Query) -> Work? {
    guard query == currentState.requestedQuery else { return loadFirstPage(of: query) }
    if case .failed = currentState.status { return loadFirstPage(of: query) }
    return isLoadingFirstPage ? refresh() : nil
  }

  /// Loads the first page of the most recently requested query, even if that query failed, and then replaces the rows.
  ///
  ///     .refreshable { await pager.refresh()?.wait() }
  ///
  /// It cancels a request for a later page. If the first page is already loading, it returns that request.
  ///
  /// - Returns: The request, or `nil` once the lifetime has ended.
  @discardableResult
  public func refresh() -> Work? {
    isLoadingFirstPage && !lifetime.isEnded ? request : loadFirstPage(of: currentState.requestedQuery)
  }

  /// Loads and appends the next page. It is safe to call repeatedly while a list scrolls.
  ///
  /// - Returns: The request, or `nil` if there is no such page or a first page is loading.
  @discardableResult
  public func loadMore() -> Work? {
    guard !isLoadingFirstPage, !lifetime.isEnded, currentState.hasMore else { return nil }
    return request ?? start(currentState.query, from: currentState.next, as: .loadingMore)
  }
}

extension Pager {
  private var currentState: ListState { state.readOnly.untrackedValue }
  private var isLoadingFirstPage: Bool { currentState.status == .loading || currentState.status == .refreshing }

  @discardableResult
  private func loadFirstPage(of query: Query) -> Work? {
    start(query, from: nil, as: currentState.hasLoaded && currentState.query == query ? .refreshing : .loading)
  }

  private func start(_ query: Query, from cursor: Cursor?, as status: PagerStatus) -> Work? {
    guard !lifetime.isEnded else { return nil }
    // Clear `request` before cancelling, so that `requestWasCancelled` ignores a request that is being replaced.
    let replaced = request.take()
    replaced?.cancel()
    let work = lifetime.run(fileID: site.fileID, line: site.line) { [fetch] in
      try await fetch(query, cursor)
    } then: { [weak self] page in
      self?.finishRequest { state in
        if cursor == nil { state.rows = Entities(page.items) } else { state.rows.append(contentsOf: page.items) }
        state = ListState(requestedQuery: query, query: query, rows: state.rows, next: page.next, hasLoaded: true)
        state.status = state.idleStatus
      }
    } catch: { [weak self] error in
      self?.finishRequest { $0.status = cursor == nil ? .failed(error) : .failedToLoadMore(error) }
      self?.errors.send(error)
    }
    request = work
    work.onCancel { [weak self] in self?.requestWasCancelled() }
    update { ($0.requestedQuery, $0.status) = (query, status) }
    return work
  }

  /// A caller may cancel the `Work` that was returned to it, and the status must not stay at loading.
  private func requestWasCancelled() {
    let wasCurrentRequest = request != nil
    request = nil
    guard wasCurrentRequest, !lifetime.isEnded else { return }
    update { $0.status = $0.showsRequestedQuery ? $0.idleStatus : .failed(CancellationError()) }
  }

  private func finishRequest(_ edit: (inout ListState) -> Void) {
    request = nil
    update(edit)
  }

  /// Publishes an edit. Call it only once the pager is consistent, because a subscriber may call back into the pager.
  private func update(_ edit: (inout ListState) -> Void) {
    var changed = currentState
    edit(&changed)
    state.value = changed
  }
}

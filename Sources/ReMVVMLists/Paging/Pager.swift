/// A list that loads in pages, from any row and in both directions.
///
///     let pager = Pager(query: "swift", in: lifetime) { (query, page: Int?) in
///       let found = try await api.search(query, page: page ?? 1)
///       return Page(found.items, next: found.nextPage)
///     }
///
/// Its values change in one consistent update, and the result of a request that was replaced is discarded. A repeated id
/// keeps its first position and takes its latest value.
///
/// A request goes on past pages that have a cursor but no row to add, so one `Work` may call `fetch` several times.
/// After 20 such pages in a row it fails with ``EmptyPagesError``.
///
/// It lives as long as you keep it or any of its values. The end of its lifetime releases `fetch`, which may capture `self`.
@MainActor public final class Pager<Query: Equatable, Element: Identifiable & Equatable, Cursor> {
  package typealias State = PagerState<Query, Element, Cursor>
  package typealias Fetch = @MainActor (Query, Cursor?) async throws -> Page<Element, Cursor>
  typealias Pages = LoadedPages<Element, Cursor>
  typealias Request = PageRequest<Query, Element, Cursor>

  struct Start {
    let cursor: Cursor?
    let keepsPlace: Bool
  }

  /// The values without a hold on the pager, for its own use.
  package struct Outputs {
    package let rows: CurrentValue<Entities<Element>>
    package let query: CurrentValue<Query>
    let status: CurrentValue<PagerStatus>
    let previousStatus: CurrentValue<PagerStatus>
    let hasMore: CurrentValue<Bool>
    let hasPrevious: CurrentValue<Bool>
  }

  /// The rows shown. They stay until their replacements have loaded.
  public var rows: CurrentValue<Entities<Element>> { outputs.rows.retaining(self) }
  /// The query that ``rows`` belong to, so that a title made from it always agrees with them.
  public var query: CurrentValue<Query> { outputs.query.retaining(self) }
  /// What it is doing, or how the last request ended, other than for a previous page.
  public var status: CurrentValue<PagerStatus> { outputs.status.retaining(self) }
  /// The same for the page before ``rows``: `.loaded`, `.loadingMore` or `.failedToLoadMore`.
  public var previousStatus: CurrentValue<PagerStatus> { outputs.previousStatus.retaining(self) }
  /// Whether another page follows ``rows``. It is `false` while a different query is loading, or has failed to load.
  public var hasMore: CurrentValue<Bool> { outputs.hasMore.retaining(self) }
  /// The same for a page before them.
  public var hasPrevious: CurrentValue<Bool> { outputs.hasPrevious.retaining(self) }

  let state: ValueSignal<State>
  package let outputs: Outputs
  let errors: PushSignal<any Error> = PushSignal()
  let lifetime: Lifetime
  private(set) var fetch: Fetch
  let storage: PagerStorage<Query, Element, Cursor>?
  let site: CallSite
  var rowLimit: Int?
  var requests: [Request.Kind: Request] = [:]

  /// Where the list is to start, until it has loaded from there.
  var start: Start?
  var lastShownID: Element.ID?
  var emptyPageLimit: Int = EmptyPagesError.limit
  /// Whether it has started over for an unusable cursor, and has loaded no further page since.
  var hasStartedOver: Bool = false

  /// The ends at which a write may have moved rows across the seam with the page beyond.
  var shiftedEnds: Set<ListEnd> = []
  /// When the last removal may reach the server.
  var writePeriod: ClosedRange<Duration>?
  /// What edits have removed since the last refresh. The server may still have them.
  var removedIDs: Set<Element.ID> = []
  /// The edit whose closure is running, and those made from inside it.
  var pendingEdits: [@MainActor (inout Entities<Element>) -> Void] = []

  /// Makes a pager, and starts loading `query`.
  ///
  /// - Parameters:
  ///   - query: The first query.
  ///   - cursor: The page to start with, if that is not the first.
  ///   - rowLimit: With more rows than this, it unloads the farthest pages, but keeps two. It needs ``Page/previous``.
  ///   - lifetime: Cancels its requests when it ends. The pager then keeps its last values.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - fetch: Gets one page. The cursor is `nil` for the first page. A cursor may be used more than once.
  public convenience init(
    query: Query, startingAt cursor: Cursor? = nil, rowLimit: Int? = nil, in lifetime: Lifetime,
    fileID: StaticString = #fileID, line: UInt = #line,
    fetch: @escaping @MainActor (_ query: Query, _ cursor: Cursor?) async throws -> Page<Element, Cursor>
  ) {
    self.init(
      query: query, cursor: cursor, rowLimit: rowLimit, storage: nil, in: lifetime, at: CallSite(fileID, line),
      fetch: fetch)
  }

  package init(
    query: Query, cursor: Cursor?, rowLimit: Int?, storage: PagerStorage<Query, Element, Cursor>?,
    in lifetime: Lifetime,
    at site: CallSite, fetch: @escaping Fetch
  ) {
    // Use a separate handle to the same scope. Retaining the caller's object would stop a root lifetime from ending
    // when its owner releases it.
    self.lifetime = Lifetime(lifetime.scope)
    self.fetch = fetch
    self.storage = storage
    self.rowLimit = rowLimit
    self.site = site
    state = ValueSignal(State(requestedQuery: query, query: query))
    let rows = storage?.rows(state.readOnly) ?? state.select { $0.pages.rows }
    outputs = Outputs(
      rows: rows, query: state.select { $0.query },
      status: combineLatest(state, rows).select { $0.status(isEmpty: $1.isEmpty) },
      previousStatus: state.select { $0.previousStatus }, hasMore: state.select { $0.hasMore(at: .next) },
      hasPrevious: state.select { $0.hasMore(at: .previous) })
    lifetime.onEnd { [weak self] in self?.releaseFetch() }
    loadFirstPage(of: query, at: cursor.map { Start(cursor: $0, keepsPlace: false) })
  }

  /// The error of each request that fails, sent after its status has been updated.
  public var failures: StreamSignal<any Error> { errors.stream }

  /// Switches to another query, and cancels the requests in progress.
  ///
  /// Passing the same query again starts a new request only if its first page failed to load.
  ///
  /// - Returns: The request for the query's first page, or `nil` if none is needed.
  @discardableResult public func load(_ query: Query) -> Work? {
    if case .failed = currentState.status { return loadFirstPage(of: query) }
    return isUnchanged(currentState.requestedQuery, query) ? requests[.first]?.work : loadFirstPage(of: query)
  }

  /// Replaces the rows with the page at `cursor`, or with the first. A timeline shows its saved rows until the first
  /// has come.
  @discardableResult public func jump(to cursor: Cursor?) -> Work? {
    loadFirstPage(of: currentState.requestedQuery, at: Start(cursor: cursor, keepsPlace: false))
  }

  /// Loads the rows again, as the server has them after this call, and then replaces them in one update.
  ///
  ///     list.refreshable { await pager.refresh()?.wait() }
  ///
  /// It keeps the reader's place: it loads up to a page past the row last given to ``didShow(_:)``, or else all the rows
  /// that were loaded. It gives that up after 20 pages of new rows. If the most recent query has not loaded, it retries
  /// that.
  ///
  /// - Returns: The request, which those who refresh meanwhile share, or `nil` once the lifetime has ended.
  @discardableResult public func refresh() -> Work? { loadFirstPage(of: currentState.requestedQuery) }

  /// Loads and appends the next page. It is safe to call repeatedly while a list scrolls.
  ///
  /// - Returns: The request, or `nil` if there is no such page or a first page is loading.
  @discardableResult public func loadMore() -> Work? { loadMore(at: .next) }

  /// The same for the page before the rows.
  @discardableResult public func loadPrevious() -> Work? { loadMore(at: .previous) }

  /// Call it as a row comes into view. That is the reader's place, and within five rows of an end it loads the page beyond.
  public func didShow(_ id: Element.ID) {
    let shown = outputs.rows.untrackedValue
    guard let position = shown.index(of: id) else { return }
    lastShownID = id
    if position < 5 { loadPrevious() }
    if position >= shown.count - 5 { loadMore() }
  }

  private func releaseFetch() { extendLifetime(exchange(&fetch, with: { _, _ in throw CancellationError() })) }
}

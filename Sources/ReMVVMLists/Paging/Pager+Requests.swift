// Invariants, which hold whenever the app's code can run:
//
// - Until the lifetime ends, a status is busy exactly while its request is in `requests`. Only those change the state.
// - A `.first` or a `.mend` request is the only one. The two `.more` requests may run side by side.
extension Pager {
  /// How long before or after an edit its write is taken to reach the server. It is `URLSession`'s timeout.
  private static var writeTime: Duration { .seconds(60) }

  var currentState: State { state.readOnly.untrackedValue }
  package var pages: LoadedPages<Element, Cursor> { currentState.pages }

  /// Whether its storage must keep a row. It needs none of those that it shows only until its first page has come.
  package func needsRow(_ id: Element.ID) -> Bool {
    pages.rows.contains(id: id) || pages.isLoaded && outputs.rows.untrackedValue.contains(id: id)
      || requests.values.contains { $0.fetchedIDs.contains(id) }
  }

  // MARK: Starting

  /// - Parameter start: Where to start. Without it, the pages that are loaded are loaded again.
  @discardableResult func loadFirstPage(of query: Query, at start: Start? = nil) -> Work? {
    guard !lifetime.isEnded else { return nil }
    var changed = currentState
    if start?.keepsPlace != true { hasStartedOver = false }
    if !isUnchanged(changed.requestedQuery, query) || start != nil {
      if start?.keepsPlace != true { lastShownID = nil }
      self.start = start
      emptyPageLimit = EmptyPagesError.limit
    }
    if let start, start.cursor == nil, !start.keepsPlace, storage?.showsSavedRows == true { changed.pages = Pages() }
    changed.requestedQuery = query
    changed.status = changed.showsRequestedQuery ? .refreshing : .loading
    changed.previousStatus = .loaded
    guard let request = requests[.first], isUnchanged(request.query, query) else {
      return begin(Request(.first, for: query, of: self), publishing: changed)
    }
    request.restart()
    request.edits = EditedRows()
    return request.work
  }

  @discardableResult func loadMore(at end: ListEnd) -> Work? {
    var changed = currentState
    guard requests[.first] == nil, !lifetime.isEnded, changed.hasMore(at: end) else { return nil }
    changed[statusAt: end] = .loadingMore
    return requests[.more(end)]?.work ?? begin(Request(.more(end), for: changed.query, of: self), publishing: changed)
  }

  /// Makes the requests that no list would ask for.
  package func catchUp() {
    guard requests.isEmpty, !lifetime.isEnded, currentState.showsRequestedQuery else { return }
    if currentState.status(isEmpty: outputs.rows.untrackedValue.isEmpty) == .loadingMore {
      loadMore(at: pages.hasNext ? .next : .previous)
    } else if pages.isInDoubt {
      begin(Request(.mend, for: currentState.query, of: self), publishing: currentState)
    }
  }

  @discardableResult private func begin(_ request: Request, publishing changed: State) -> Work {
    let work = lifetime.run(fileID: site.fileID, line: site.line) { [site] in
      try await request.perform(at: site)
    } catch: { [weak self] error in
      self?.fail(request, with: error)
    }
    request.work = work
    work.isExpendable = true
    work.onCancel { [weak self, weak request] in if let request { self?.didCancel(request) } }

    let replaced = takeRequests { request.kind == .first || $0 == .mend }
    requests[request.kind] = request
    state.value = changed
    for work in replaced { work.cancel() }
    return work
  }

  private func takeRequests(where isTaken: (Request.Kind) -> Bool) -> [Work] {
    [.first, .more(.previous), .more(.next), .mend].filter(isTaken).compactMap {
      requests.removeValue(forKey: $0)?.work
    }
  }

  /// Whether a first request should load the rows that are shown again.
  var keepsPlace: Bool { isUnchanged(currentState.query, currentState.requestedQuery) && start?.keepsPlace != false }

  /// Where a first request begins. A list that still has the page with no cursor at one end grows from there again.
  var reloadCursor: Cursor? {
    guard keepsPlace, start == nil else { return start?.cursor }
    return pages.hasPrevious && pages.entries.last?.cursor != nil ? pages.entries.first?.cursor : nil
  }

  func readersPlace(towards end: ListEnd) -> ReadersPlace<Element>? {
    guard keepsPlace else { return nil }
    return ReadersPlace(
      at: lastShownID, in: outputs.rows.untrackedValue, pageSizes: pages.entries.map(\.ids.count), towards: end)
  }

  // MARK: Outcomes

  func trim(_ pages: inout Pages, at end: ListEnd) {
    guard let rowLimit, !pages.trim(end, to: rowLimit) else { return }
    self.rowLimit = nil
    Misuse.report(
      "A pager cannot unload its far pages, since no cursor leads back to them.",
      remedy: "Give each `Page` both `next` and `previous`.", at: site)
  }

  func publish(_ pages: Pages, from request: Request, isFinal: Bool) {
    guard request === requests[request.kind] else { return }
    var changed = currentState
    let old = exchange(&changed.pages, with: pages)
    var outdated: [Work] = []
    switch request.kind {
    case .first:
      if !isUnchanged(changed.query, request.query) {
        shiftedEnds = []
        writePeriod = nil
      }
      changed.query = request.query
      changed.status = .loaded
      if let writePeriod { changed.pages.doubtSeams(after: [], loadedDuring: writePeriod) }
      removedIDs = []
      start = nil
      emptyPageLimit = EmptyPagesError.limit
    case .more(let end):
      if isFinal { changed[statusAt: end] = .loaded }
      hasStartedOver = false
      // The page that the other request is next to has been unloaded.
      if pages.entries.count <= old.entries.count, requests[.more(end.opposite)] != nil {
        outdated = takeRequests { $0 == .more(end.opposite) }
        changed[statusAt: end.opposite] = .loaded
      }
    case .mend: break
    }
    if isFinal { requests[request.kind] = nil }
    state.value = changed
    for work in outdated { work.cancel() }
    request.didLoad?(request.kind == .first ? nil : old, changed)
    // A row that stays on the screen is not reported again, though it may be near an end now.
    if request.kind == .first, let lastShownID { didShow(lastShownID) }
    catchUp()
  }

  private func fail(_ request: Request, with error: any Error) {
    guard request === requests[request.kind] else { return }
    requests[request.kind] = nil
    if error is UnusableCursorError, !exchange(&hasStartedOver, with: true) {
      loadFirstPage(of: request.query, at: Start(cursor: nil, keepsPlace: true))
      return
    }
    switch request.kind {
    case .first:
      if error is EmptyPagesError { emptyPageLimit += EmptyPagesError.limit }
      state.value.status = .failed(error)
    case .more(let end): state.value[statusAt: end] = .failedToLoadMore(error)
    case .mend: return  // The next page's request will do it.
    }
    errors.send(error)
  }

  /// A caller may cancel the `Work` that was returned to it, and the status must not stay at loading.
  private func didCancel(_ request: Request) {
    guard request === requests[request.kind] else { return }
    requests[request.kind] = nil
    guard !lifetime.isEnded, request.kind != .mend else { return }
    var changed = currentState
    if request.kind == .more(.previous) {
      changed.previousStatus = outputs.rows.untrackedValue.isEmpty ? .failedToLoadMore(CancellationError()) : .loaded
    } else if changed.showsRequestedQuery {
      let needsMore = outputs.rows.untrackedValue.isEmpty && changed.hasMore(at: .next)
      changed.status = needsMore ? .failedToLoadMore(CancellationError()) : .loaded
    } else {
      changed.status = .failed(CancellationError())
    }
    state.value = changed
  }

  // MARK: Writes

  /// Call when rows have left the server's list, or are about to. From then on, seams are checked: see `PageRequest`.
  package func noteRemoval(of ids: Set<Element.ID>) {
    var changed = currentState
    noteRemoval(of: ids, in: &changed.pages)
    state.value = changed
    catchUp()
  }

  func noteRemoval(of ids: Set<Element.ID>, in pages: inout Pages) {
    let now = lifetime.clock.now
    // An offset may count from either end.
    shiftedEnds = [.previous, .next]
    let period = now - Self.writeTime...now + Self.writeTime
    writePeriod = period
    pages.doubtSeams(after: ids, loadedDuring: period)
    requests[.mend]?.restart()
  }

  /// Call when a row has joined the server's list, which moves rows out of the page before those that are loaded.
  package func noteInsertion() {
    shiftedEnds.insert(.previous)
    // A storage's own rows are in no page, so only a refresh can unload them.
    guard let rowLimit, requests.isEmpty, currentState.status == .loaded else { return }
    if outputs.rows.untrackedValue.count > pages.rows.count + rowLimit { Origin.with(nil) { _ = refresh() } }
  }

  /// Forgets the rows, and cancels the requests.
  package func reset(loads: Bool) {
    let query = currentState.requestedQuery
    let old = takeRequests { _ in true }
    state.value = State(requestedQuery: query, query: query, status: loads ? .loading : .failed(CancellationError()))
    for work in old { work.cancel() }
    if loads { Origin.with(nil) { _ = loadFirstPage(of: query, at: start ?? Start(cursor: nil, keepsPlace: false)) } }
  }
}

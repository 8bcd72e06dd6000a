// Invariants, which hold whenever the app's code can run:
//
// - Until the lifetime ends, the status is busy exactly while there is a `request`. Only that request changes the state.
// - A request for a next page has a cursor, and it is the state's `next`. The pages that it passes over are published
//   as they arrive, so a retry, or an edit that corrects the cursor, starts from there.
// - A request for a first page publishes nothing until it ends, so the old rows and their cursor stay together.
// - The status is never `.empty` while a page follows.
extension Pager {
  var currentState: State { state.readOnly.untrackedValue }

  @discardableResult func loadFirstPage(of query: Query, resumingAt cursor: Cursor? = nil) -> Work? {
    var changed = currentState
    changed.requestedQuery = query
    changed.status = changed.showsRequestedQuery ? .refreshing : .loading
    return start(Request(for: query, isForFirstPage: true, cursor: cursor), publishing: changed)
  }

  /// Requests the page that follows the rows of `changed`, and publishes them in the same update as the status.
  @discardableResult func loadNextPage(after changed: State) -> Work? {
    var changed = changed
    changed.status = .loadingMore
    return start(Request(for: changed.query, isForFirstPage: false, cursor: changed.next), publishing: changed)
  }

  private func start(_ request: Request, publishing changed: State) -> Work? {
    guard !lifetime.isEnded else { return nil }
    let work = lifetime.run(fileID: site.fileID, line: site.line) { [weak self, fetch] in
      for _ in 0..<EmptyPagesError.limit {
        let page = try await fetch(request.query, request.beginFetch())
        try Task.checkCancellation()
        guard self?.passOver(page, in: request) == true else { return page }
        // A subscriber may have cancelled the request just now.
        try Task.checkCancellation()
      }
      throw EmptyPagesError()
    } then: { [weak self] page in
      self?.finish(request, with: page)
    } catch: { [weak self] error in
      self?.fail(request, with: error)
    }
    request.work = work
    work.isExpendable = true
    work.onCancel { [weak self, weak request] in if let request { self?.didCancel(request) } }

    let replaced = exchange(&self.request, with: request)
    resumeCursor = nil
    state.value = changed
    replaced?.work?.cancel()
    return work
  }

  /// Moves past a page that is outdated, or that has a cursor and no row to add. Returns `false` for any other.
  private func passOver(_ page: Page<Element, Cursor>, in request: Request) -> Bool {
    if request.isOutdated { return true }
    guard let next = page.next else { return false }
    let shown = currentState.rows
    let items = request.edits.applied(to: page.items, shown: shown)
    let addsRows = request.isForFirstPage ? !items.isEmpty : items.contains { shown[id: $0.id] == nil }
    if addsRows { return false }

    request.advance(to: next)
    if !request.isForFirstPage { state.value = adding(page, from: request) }
    return true
  }

  private func adding(_ page: Page<Element, Cursor>, from request: Request) -> State {
    var changed = currentState
    if request.isForFirstPage {
      changed.rows = Entities(request.edits.replacing(changed.rows, with: page))
    } else {
      changed.rows.upsert(contentsOf: request.edits.applied(to: page.items, shown: changed.rows))
    }
    changed.query = request.query
    changed.next = page.next
    changed.hasLoaded = true
    return changed
  }

  // MARK: Ending a request

  private func finish(_ request: Request, with page: Page<Element, Cursor>) {
    guard request === self.request else { return }
    let changed = adding(page, from: request)
    endRequest(as: changed.idleStatus, in: changed)
  }

  private func fail(_ request: Request, with error: any Error) {
    guard request === self.request else { return }
    if request.isForFirstPage, error is EmptyPagesError { resumeCursor = request.cursor }
    endRequest(as: request.isForFirstPage ? .failed(error) : .failedToLoadMore(error))
    errors.send(error)
  }

  /// A caller may cancel the `Work` that was returned to it, and the status must not stay at loading.
  private func didCancel(_ request: Request) {
    guard request === self.request else { return }
    if lifetime.isEnded { self.request = nil } else { endRequest(as: currentState.statusAfterCancelling) }
  }

  private func endRequest(as status: PagerStatus, in base: State? = nil) {
    var changed = base ?? currentState
    changed.status = status
    request = nil
    state.value = changed
  }
}

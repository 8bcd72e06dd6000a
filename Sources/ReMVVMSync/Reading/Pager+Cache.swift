extension Pager {
  /// Makes a timeline: it shows the cache's rows that belong to the query, in order, as far as it has loaded.
  ///
  ///     Pager(query: folderID, cache: cache, where: { $0.folderID == $1 }, sortedBy: { $0.date > $1.date }, in: lifetime) {
  ///       try await api.messages(in: $0, at: $1)
  ///     }
  ///
  /// So a row that a change or an event adds, moves or removes does so here too. Until the first page has come, it shows all
  /// such rows. A page removes from the cache those in its range that the server no longer lists. It refreshes by itself on
  /// reconnecting, on returning to the front, and when the outbox or a stream may have missed something.
  ///
  /// `isIncluded` and `areInOrder` must agree with the server. The other parameters are those of a plain pager.
  public convenience init(
    query: Query, startingAt cursor: Cursor? = nil, rowLimit: Int? = nil, cache: RowCache<Element>,
    where isIncluded: @escaping (Element, Query) -> Bool, sortedBy areInOrder: @escaping (Element, Element) -> Bool,
    in lifetime: Lifetime, fileID: StaticString = #fileID, line: UInt = #line,
    fetch: @escaping @MainActor (_ query: Query, _ cursor: Cursor?) async throws -> Page<Element, Cursor>
  ) {
    let site = CallSite(fileID, line)
    // However far the reader scrolls, these are what the next launch shows.
    var firstIDs: Set<Element.ID> = []
    cache.hold(in: lifetime) { firstIDs.contains($0) }
    let storage = PagerStorage<Query, Element, Cursor>(showsSavedRows: true) { state in
      cache.list.shown.filterRows(by: state.select { $0.query }, isIncluded).sortRows(areInOrder)
        .filterRows(by: state.select { LoadedRange($0.pages) }) { $1.contains($0, by: areInOrder) }
    } beginRequest: {
      try await cache.session.waitForLoad()
      let writes = cache.keepWrittenRows()
      return { kept, state in
        let (range, old) = (LoadedRange(state.pages), kept.map { LoadedRange($0) })
        // The pages say nothing of a row that has been written to meanwhile.
        let gone = cache.list.settledRows {
          isIncluded($0, state.query) && !state.pages.rows.contains(id: $0.id) && range.surrounds($0, by: areInOrder)
            && old?.contains($0, by: areInOrder) != true && !writes($0.id)
        }
        cache.remove(gone.map(\.id))
        cache.orderTies(as: state.pages.rows, by: areInOrder)
        if rowLimit != nil, state.pages.hasFirstPage { firstIDs = Set(state.pages.rows.map(\.id)) }
      }
    }
    self.init(query: query, cursor: cursor, rowLimit: rowLimit, storage: storage, in: lifetime, at: site) {
      query, cursor in
      try await cache.loadPage {
        let page = try await fetch(query, cursor)
        if let first = page.items.first, let last = page.items.last, areInOrder(last, first) {
          Misuse.report("A page's rows are not in the order of `sortedBy`.", remedy: "Make the two agree.", at: site)
          throw PageOrderError()
        }
        return page
      }
    }
    follow(cache, list: cache.list.confirmed.filterRows(by: outputs.query, isIncluded), in: lifetime)
  }

  /// Makes a pager for a list that only the server can order, such as search results. It shows the cache's copy of each row
  /// that it has loaded, for as long as there is one. In all else it is like a timeline.
  public convenience init(
    query: Query, startingAt cursor: Cursor? = nil, rowLimit: Int? = nil, cache: RowCache<Element>,
    in lifetime: Lifetime,
    fileID: StaticString = #fileID, line: UInt = #line,
    fetch: @escaping @MainActor (_ query: Query, _ cursor: Cursor?) async throws -> Page<Element, Cursor>
  ) {
    let storage = PagerStorage<Query, Element, Cursor>(showsSavedRows: false) { state in
      state.select { $0.pages.rows }.joinRows(cache.list.shown, on: \.id) { Slot(row: $1 ?? $0, isStored: $1 != nil) }
        .filterRows(\.isStored).mapRows(\.row)
    } beginRequest: {
      { _, _ in }
    }
    let site = CallSite(fileID, line)
    self.init(query: query, cursor: cursor, rowLimit: rowLimit, storage: storage, in: lifetime, at: site) {
      query, cursor in
      try await cache.loadPage { try await fetch(query, cursor) }
    }
    follow(cache, list: cache.list.confirmed, in: lifetime)
  }

  private func follow(_ cache: RowCache<Element>, list: CurrentValue<Entities<Element>>, in lifetime: Lifetime) {
    let session = cache.session
    cache.hold(in: lifetime) { [weak self] in self?.needsRow($0) == true }
    outputs.rows.select(\.isEmpty).subscribe(in: lifetime) { [weak self] _ in self?.catchUp() }

    var old = list.untrackedValue
    list.changes().skip(1).subscribe(in: lifetime) { [weak self] new, changes in
      let removed = Set(changes.removals.map { old[$0].id })
      old = new
      guard let self else { return }
      let isAbove = !removed.isEmpty && pages.hasPrevious && !session.isCaching
      if isAbove || removed.contains(where: pages.rows.contains(id:)) { noteRemoval(of: removed) }
      if !changes.inserts.isEmpty, !session.isCaching { noteInsertion() }
    }

    var login = session.login
    session.changes.subscribe(in: lifetime) { [weak self] in
      let old = exchange(&login, with: session.login)
      self?.reset(loads: login.begins(after: old))
    }
    let refresh: @MainActor () -> Void = { [weak self] in _ = Origin.with(nil) { self?.refresh() } }
    session.resets.subscribe(in: lifetime, refresh)
    session.clock.device.onReturn(in: lifetime) { _ in refresh() }
    cache.list.outbox?.doubtCount.skip(1).subscribe(in: lifetime) { if $0 > 0 { refresh() } }
  }
}

extension RowCache {
  /// Until the caller's work ends, keeps the rows that are written to. The result says whether a row is one of them.
  fileprivate func keepWrittenRows() -> @MainActor (Row.ID) -> Bool {
    guard let lifetime = Work.currentScope.map(Lifetime.init) else { return { _ in false } }
    var ids: Set<Row.ID> = []
    list.confirmed.changes().skip(1).subscribe(in: lifetime) { rows, changes in
      ids.formUnion(changes.inserts.map { rows[$0].id } + changes.updates.map(\.new.id))
    }
    hold(in: lifetime) { ids.contains($0) }
    return { ids.contains($0) }
  }

  /// A sort leaves ties in the cache's order, so this gives them the server's.
  fileprivate func orderTies(as rows: Entities<Row>, by areInOrder: (Row, Row) -> Bool) {
    let stored = list.confirmed.untrackedValue
    var runs: [[Row.ID]] = [[]]
    for (row, next) in zip(rows, rows.dropFirst()) where !areInOrder(row, next) {
      if runs[runs.count - 1].last != row.id { runs.append([row.id]) }
      runs[runs.count - 1].append(next.id)
    }
    runs.removeAll { $0.compactMap(stored.index(of:)) == $0.compactMap(stored.index(of:)).sorted() }
    guard !runs.isEmpty else { return }
    write("ordered ties") { stored in
      for row in runs.joined().compactMap({ stored.remove(id: $0) }) { stored.append(row) }
    }
  }

  fileprivate func loadPage<Cursor>(_ fetch: @MainActor () async throws -> Page<Row, Cursor>) async throws
    -> Page<Row, Cursor>
  {
    try await load(fetch) { $0.items.map { ($0.id, $0) } }
  }
}

private struct Slot<Row: Identifiable & Equatable>: Identifiable, Equatable {
  let row: Row
  let isStored: Bool

  var id: Row.ID { row.id }
}

private struct PageOrderError: Error {}

/// The part of a list's order that a pager has loaded. It is open at an end with no more pages.
private struct LoadedRange<Row: Identifiable & Equatable>: Equatable {
  let first: Row?
  let last: Row?

  init<Cursor>(_ pages: LoadedPages<Row, Cursor>) {
    first = pages.hasPrevious ? pages.rows.first : nil
    last = pages.hasNext ? pages.rows.last : nil
  }

  func contains(_ row: Row, by areInOrder: (Row, Row) -> Bool) -> Bool {
    first.map { areInOrder(row, $0) } != true && last.map { areInOrder($0, row) } != true
  }

  /// A row that ties with an end may be in the page beyond.
  func surrounds(_ row: Row, by areInOrder: (Row, Row) -> Bool) -> Bool {
    first.map { areInOrder($0, row) } != false && last.map { areInOrder(row, $0) } != false
  }
}

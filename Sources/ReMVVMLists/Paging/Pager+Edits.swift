extension Pager {
  /// Edits, inserts, moves or removes loaded rows, in one update and in O(log n) time for each row.
  ///
  ///     pager.edit { $0[id: post.id]?.isLiked = true }
  ///
  /// - A request that is in progress does not undo the edit. A later refresh shows what the server has.
  /// - A removal makes no page skip a row, whatever the cursor, and whether the server has it before the edit or after.
  ///   For that, each later page comes with a second request, for the page before it.
  /// - While a different query is loading, the edit is made to the rows shown, and that query's page is fetched again.
  /// - If no row is left and a page follows, that page is requested. A failure stays until it is retried.
  ///
  /// `body` is called at once and is not kept. An edit made from inside it runs when it returns, as part of the same
  /// update. Once the lifetime has ended, this does nothing. Rows that are in a store are edited by actions instead.
  public func edit(_ body: @escaping @MainActor (_ rows: inout Entities<Element>) -> Void) {
    guard !lifetime.isEnded else { return }
    guard storage == nil else {
      return Misuse.report("This pager's rows are in the store.", remedy: "Edit them with an action.", at: site)
    }
    pendingEdits.append(body)
    guard pendingEdits.count == 1 else { return }

    // The closures work on a copy, so they may read the pager and start requests. Only an edit changes the rows
    // synchronously, and those are queued, so the copy cannot fall behind.
    var rows = pages.rows
    var index = 0
    while index < pendingEdits.count {
      let body = pendingEdits[index]
      body(&rows)
      index += 1
    }
    let edits = exchange(&pendingEdits, with: [])
    if !lifetime.isEnded { publish(rows) }
    // Last, since the `deinit` of something that a closure captured may use the pager.
    extendLifetime(edits)
  }

  private func publish(_ rows: Entities<Element>) {
    var changed = currentState
    let old = exchange(&changed.pages.rows, with: rows)
    let changes = rows.changes(since: old)
    let removed = Set(changes.removals.map { old[$0].id })
    removedIDs.formUnion(removed)
    removedIDs.subtract(changes.inserts.map { rows[$0].id })
    // An edit that finds nothing may be about a row that has been unloaded.
    if !removed.isEmpty || changes.isEmpty && changed.pages.hasPrevious { noteRemoval(of: removed, in: &changed.pages) }
    if !changes.inserts.isEmpty { noteInsertion() }

    for request in requests.values {
      // A row that was added to one query, or removed from it, says nothing about another. Only the server can tell.
      if isUnchanged(request.query, changed.query) {
        request.edits.record(changes, from: old, to: rows)
      } else {
        request.restart()
      }
    }
    state.value = changed
    catchUp()
  }
}

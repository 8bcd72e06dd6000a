extension Pager {
  /// A call to `edit` that has not been published yet.
  struct PendingEdit {
    let correctsCursor: Bool
    let body: @MainActor (inout Entities<Element>, inout Cursor?) -> Void
  }

  /// Edits, inserts, moves or removes loaded rows, in one update and in O(log n) time for each row.
  ///
  ///     pager.edit { $0[id: post.id]?.isLiked = true }
  ///
  /// - A request that is in progress does not undo the edit. One that starts later shows what the server has.
  /// - While a different query is loading, the edit is made to the rows shown, and that query's page is fetched again.
  /// - ``status`` changes between `.empty` and `.loaded` to suit. If no row is left and a page follows, that page is
  ///   requested. A failure stays until it is retried.
  ///
  /// `body` is called at once and is not kept. An edit made from inside it runs when it returns, as part of the same
  /// update. Once the lifetime has ended, this does nothing.
  public func edit(_ body: @escaping @MainActor (_ rows: inout Entities<Element>) -> Void) {
    perform(PendingEdit(correctsCursor: false) { rows, _ in body(&rows) })
  }

  /// Edits the loaded rows, and corrects a cursor that counts them, such as an offset.
  ///
  ///     try await api.delete(id)
  ///     pager.edit { rows, offset in
  ///       if rows.remove(id: id) != nil { offset? -= 1 }
  ///     }
  ///
  /// The cursor is that of the next page, or `nil` if none follows. A page that is being fetched may have been counted
  /// before the write or after it, so it is discarded and fetched again, within the same `Work`. In all else this is
  /// like an edit of the rows alone.
  public func edit(_ body: @escaping @MainActor (_ rows: inout Entities<Element>, _ next: inout Cursor?) -> Void) {
    perform(PendingEdit(correctsCursor: true, body: body))
  }

  private func perform(_ edit: PendingEdit) {
    guard !lifetime.isEnded else { return }
    pendingEdits.append(edit)
    guard pendingEdits.count == 1 else { return }

    // The closures work on a copy, so they may read the pager and start requests. Only an edit changes the rows or the
    // cursor synchronously, and those are queued, so the copy cannot fall behind.
    var copy = currentState
    var index = 0
    while index < pendingEdits.count {
      let body = pendingEdits[index].body
      body(&copy.rows, &copy.next)
      index += 1
    }
    let edits = exchange(&pendingEdits, with: [])
    if !lifetime.isEnded {
      publish(copy.rows, next: copy.next, isCursorCorrected: edits.contains(where: \.correctsCursor))
    }
    // Last, since the `deinit` of something that a closure captured may use the pager.
    extendLifetime(edits)
  }

  private func publish(_ rows: Entities<Element>, next: Cursor?, isCursorCorrected: Bool) {
    var changed = currentState
    let oldRows = exchange(&changed.rows, with: rows)
    changed.next = next
    if isCursorCorrected { resumeCursor = nil }

    var abandoned: Work?
    if let request {
      // A row that was added to one query, or removed from it, says nothing about another. Only the server can tell.
      let isForShownQuery = isUnchanged(request.query, changed.query)
      if isForShownQuery { request.edits.record(from: oldRows, to: rows) }
      if isCursorCorrected || !isForShownQuery { request.restart(next: next) }
      if !request.isForFirstPage, next == nil { abandoned = self.request.take()?.work }
    }

    let isIdle = request == nil && changed.status.error == nil
    if isIdle, changed.needsNextPage {
      loadNextPage(after: changed)
      return
    }
    if isIdle { changed.status = changed.idleStatus }
    state.value = changed
    abandoned?.cancel()
  }
}

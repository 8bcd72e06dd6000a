extension CurrentValueProtocol {
  /// A view model for each row, updated at a cost proportional to what changed.
  ///
  ///     let rows = interactor.model.mapRows { PostRow($0, interactor: interactor) }
  ///
  /// `make` is called only for a model that is new or has changed, so it should depend on nothing else. The result
  /// notifies only when a view model, or their order, has changed. Keep it and share it, as with any derived selection.
  ///
  /// A view model must have its model's id. One that does not is reported as ``Misuse``, and left out.
  public func mapRows<Model: Equatable, Row: Equatable>(
    fileID: StaticString = #fileID, line: UInt = #line, _ make: @escaping @MainActor (Model) -> Row
  ) -> CurrentValue<Entities<Row>> where Value == Entities<Model>, Row.ID == Model.ID {
    var mapping = RowMapping(make: make, site: CallSite(fileID, line))
    return select { models in
      // Update a copy. `make` is the caller's code, and must not run during an exclusive access to `mapping`.
      var next = mapping
      next.update(to: models)
      mapping = next
      return next.rows
    }
  }

  /// A stream of the rows, each time with the changes that a table view must apply to show them.
  ///
  /// A subscriber's first value comes at once and inserts every row. After that, only real changes are sent. An update
  /// carries the old and the new row, for an animation.
  public func changes<Row: Equatable>() -> StreamSignal<(rows: Entities<Row>, changes: EntityChanges<Row>)>
  where Value == Entities<Row> {
    let stream = stream
    return AnySignal(over: stream.nesting) { sink in
      var shown: Entities<Row>?
      stream.connect(
        sink.receiving { rows in
          let old = exchange(&shown, with: rows)
          let changes = rows.changes(since: old ?? [])
          if old == nil || !changes.isEmpty { sink.send((rows, changes)) }
        })
    }
  }
}

/// The view models of a list, and the models that they were made from.
@MainActor private struct RowMapping<Model: Identifiable & Equatable, Row: Identifiable> where Row.ID == Model.ID {
  let make: @MainActor (Model) -> Row
  let site: CallSite
  var models = Entities<Model>()
  var rows = Entities<Row>()

  mutating func update(to new: Entities<Model>) {
    let old = exchange(&models, with: new)
    guard !old.isEmpty else {
      rows = Entities(new.compactMap(row))
      return
    }

    let changes = new.changes(since: old)
    for position in changes.removals { rows.remove(id: old[position].id) }
    // Once the moved rows are removed, the rest are in order. So inserting by ascending position puts each row straight
    // into its final place.
    let moved = changes.moves.map { (position: $0.to, row: rows.remove(id: old[$0.from].id)) }
    let insertions = moved + changes.inserts.map { (position: $0, row: row(for: new[$0])) }
    for case (let position, let row?) in insertions.sorted(by: { $0.position < $1.position }) {
      rows.insert(row, at: min(position, rows.count))
    }
    for update in changes.updates { rows[id: update.new.id] = row(for: update.new) }
  }

  private func row(for model: Model) -> Row? {
    let row = make(model)
    guard row.id != model.id else { return row }
    Misuse.report(
      "The \(Row.self) for the id \(model.id) has the id \(row.id), so it was left out.",
      remedy: "Give a row's view model its model's id.", at: site)
    return nil
  }
}

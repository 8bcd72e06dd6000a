extension CurrentValueProtocol {
  /// A view model for each row, updated at a cost proportional to what changed.
  ///
  ///     let rows = interactor.model.mapRows { PostRow($0, interactor: interactor) }
  ///
  /// `make` is called for a model that is new or has changed, and for all when something else that it reads has. The result
  /// notifies only when a view model, or their order, has changed. Keep it and share it, as with any derived selection.
  ///
  /// A view model must have its model's id. One that does not is reported as ``Misuse``, and left out.
  public func mapRows<Model: Equatable, Row: Equatable>(
    fileID: StaticString = #fileID, line: UInt = #line, _ make: @escaping (Model) -> Row
  ) -> CurrentValue<Entities<Row>> where Value == Entities<Model>, Row.ID == Model.ID {
    live { RowMapping(site: CallSite(fileID, line), make: make) }
  }
}

/// The output keeps the input's labels and ids, and so can share its index.
struct RowMapping<Model: Identifiable & Equatable, Row: Identifiable & Equatable>: RowOperator
where Row.ID == Model.ID {
  let site: CallSite
  var make: (Model) -> Row
  /// What the output was made from.
  var models = Entities<Model>()
  var output = Entities<Row>()

  mutating func rebuild(from new: Entities<Model>) {
    var builder = TreeNode.Builder()
    new.rows.forEachBox { label, model in if let row = reusedOrNewRow(for: model) { builder.append(row, label: label) }
    }
    models = new
    output = Entities(rows: RowTree(builder), labels: new.labels)
  }

  mutating func apply(_ difference: RowDifference, rows new: Entities<Model>) {
    // A model that has moved finds its row under its old label, which the edits below may give to another.
    var added: [RowBox<Row>?] = []
    for model in difference.added { added.append(reusedOrNewRow(for: new.box(model))) }
    for model in difference.removed { output.rows.remove(model.label) }
    for (model, row) in zip(difference.added, added) { set(row, for: model.label) }
    for (_, model) in difference.updated { set(newRow(for: new.box(model)), for: model.label) }
    models = new
    output.labels = new.labels
  }

  mutating func remakeRow(id: Model.ID) {
    if let (label, model) = models.find(id) { set(newRow(for: model), for: label) }
  }

  mutating func set(_ row: RowBox<Row>?, for label: UInt64) {
    if let row { output.rows.set(row, for: label) } else { output.rows.remove(label) }
  }

  func reusedOrNewRow(for model: RowBox<Model>) -> RowBox<Row>? {
    guard !models.isEmpty, let oldLabel = models.labelOfRow(equalTo: model) else { return newRow(for: model) }
    return output.rows[oldLabel]
  }

  func newRow(for model: RowBox<Model>) -> RowBox<Row>? {
    let row = make(model.element)
    guard row.id != model.element.id else { return RowBox(row) }
    Misuse.report(
      "The \(Row.self) for the id \(model.element.id) has the id \(row.id), so it was left out.",
      remedy: "Give a row's view model its model's id.", at: site)
    return nil
  }
}

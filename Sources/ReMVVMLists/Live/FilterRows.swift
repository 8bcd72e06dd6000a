extension CurrentValueProtocol {
  /// The rows that pass a test, in their order.
  ///
  ///     let unread = store.select(\.messages).filterRows { !$0.isRead }
  ///
  /// An edit tests only the rows that it changed. A change of any other current value or `@Observable` property that the
  /// test reads tests them all. The result notifies only when it has changed. Keep it and share it, as with any derived
  /// selection.
  public func filterRows<Element: Equatable>(
    _ isIncluded: @escaping (Element) -> Bool
  ) -> CurrentValue<Entities<Element>> where Value == Entities<Element> {
    live { RowFilter(isIncluded: isIncluded) }
  }

  /// The rows that pass a test which depends on another current value, such as a search text.
  ///
  ///     let found = messages.filterRows(by: searchText) { message, text in message.subject.contains(text) }
  ///
  /// A new query tests every row once, unless it is `Equatable` and equals the last. A change to both the rows and the
  /// query makes one update.
  public func filterRows<Element: Equatable, Query>(
    by query: some CurrentValueProtocol<Query>, _ isIncluded: @escaping (Element, Query) -> Bool
  ) -> CurrentValue<Entities<Element>> where Value == Entities<Element> {
    live(following: query.readOnly) { query in RowFilter { isIncluded($0, query) } }
  }
}

/// The output keeps the input's labels, and so can share its index.
package struct RowFilter<Element: Identifiable & Equatable>: RowOperator {
  let isIncluded: (Element) -> Bool
  package private(set) var output: Entities<Element> = Entities()

  package init(isIncluded: @escaping (Element) -> Bool) {
    self.isIncluded = isIncluded
  }

  package mutating func rebuild(from rows: Entities<Element>) {
    var builder = TreeNode.Builder()
    rows.rows.forEachBox { [isIncluded] label, box in if isIncluded(box.element) { builder.append(box, label: label) } }
    output = Entities(RowTree(builder), outOf: rows, after: Entities())
  }

  /// For a caller that has a quicker way to test all the rows. `verdicts` has one for each.
  package mutating func rebuild(from rows: Entities<Element>, verdicts: [Bool]) {
    output = Entities(RowTree(rows.rows.root.rows(marked: verdicts)), outOf: rows, after: Entities())
  }

  package mutating func apply(_ difference: RowDifference, rows: Entities<Element>) {
    apply(difference, rows: rows) { [isIncluded] in isIncluded(rows.element($0)) }
  }

  package mutating func apply(
    _ difference: RowDifference, rows: Entities<Element>, verdict: (RowDifference.Row) -> Bool
  ) {
    let old = output
    for row in difference.removed { exclude(row.label) }
    for row in difference.changed {
      if verdict(row) { output.rows.set(rows.box(row), for: row.label) } else { exclude(row.label) }
    }
    output = Entities(output.rows, outOf: rows, after: old)
  }

  /// Looks first, because a removal copies its path even if it finds nothing.
  mutating func exclude(_ label: UInt64) {
    if output.rows[label] != nil { output.rows.remove(label) }
  }
}

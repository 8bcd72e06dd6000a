/// One stage of a live list: it keeps an output in step with a collection, given the rows that changed.
///
/// `apply` must leave the same output as `rebuild` would. It must not call the app's closures on an old row to learn what
/// to undo, because a closure that reads the clock may answer differently now.
@MainActor protocol RowOperator {
  associatedtype Element: Identifiable & Equatable
  associatedtype Output: Equatable

  var output: Output { get }

  /// Computes the output in one pass.
  mutating func rebuild(from rows: Entities<Element>)

  /// Updates the output for the difference between the last rows and `rows`.
  mutating func apply(_ difference: RowDifference, rows: Entities<Element>)
}

/// The incremental mechanism of every live list: it finds which rows have changed, and notifies an operator.
///
/// It compares with the rows that it saw last, and so needs no log of edits. That makes it right for any source, and
/// however many changes it has missed while nobody was reading.
///
/// It is changed in place while the app's closures run. That is safe, because the graph never starts a node's computation
/// from inside itself.
@MainActor struct LiveRows<Operator: RowOperator> {
  var rowOperator: Operator
  var seen: Entities<Operator.Element>?

  mutating func update(to rows: Entities<Operator.Element>) -> Operator.Output {
    // One changed row costs about as much as eight in a single pass.
    let limit = 8 + rows.count / 8
    if let old = exchange(&seen, with: rows), let difference = rows.difference(since: old, limit: limit) {
      rowOperator.apply(difference, rows: rows)
    } else {
      rowOperator.rebuild(from: rows)
    }
    return rowOperator.output
  }
}

extension CurrentValueProtocol {
  func live<Operator: RowOperator>(_ rowOperator: Operator) -> CurrentValue<Operator.Output>
  where Value == Entities<Operator.Element> {
    var live = LiveRows(rowOperator: rowOperator)
    return select { live.update(to: $0) }
  }

  /// Starts again with a new operator whenever `parameter` changes.
  func live<Parameter, Operator: RowOperator>(
    following parameter: CurrentValue<Parameter>, _ makeOperator: @escaping @MainActor (Parameter) -> Operator
  ) -> CurrentValue<Operator.Output> where Value == Entities<Operator.Element> {
    var current = parameter.untrackedValue
    var live = LiveRows(rowOperator: makeOperator(current))
    return select(withChangesOf: parameter) { rows, new in
      // A `map` of a store's state notifies on every action, and must not turn each edit into a pass.
      if let new, !isKnownEqual(exchange(&current, with: new), new) { live = LiveRows(rowOperator: makeOperator(new)) }
      return live.update(to: rows)
    }
  }
}

/// Whether two values are `Equatable`, and equal.
func isKnownEqual<Value>(_ left: Value, _ right: Value) -> Bool { (left as? any Equatable)?.isEqual(to: right) == true }

extension Equatable {
  package func isEqual(to other: Any) -> Bool { self == other as? Self }
}

/// One stage of a live list: it keeps an output in step with a collection, given the rows that changed.
///
/// `apply` must leave the same output as `rebuild` would. It must not call the app's closures on an old row to learn what
/// to undo, because a closure that reads the clock may answer differently now.
package protocol RowOperator {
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
package struct LiveRows<Operator: RowOperator> {
  package var rowOperator: Operator
  private var seen: Entities<Operator.Element>?

  package init(rowOperator: Operator) {
    self.rowOperator = rowOperator
  }

  package mutating func update(to rows: Entities<Operator.Element>) -> Operator.Output {
    // One changed row costs about as much as eight in a single pass.
    let limit = 8 + rows.count / 8
    if let old = exchange(&seen, with: rows), let difference = rows.difference(since: old, limit: limit),
      !rows.hasNaNID(among: difference.removed)
    {
      rowOperator.apply(difference, rows: rows)
    } else {
      rowOperator.rebuild(from: rows)
    }
    return rowOperator.output
  }
}

/// A stage with a second input, which it too follows incrementally.
package protocol RowStage {
  associatedtype Element: Identifiable & Equatable
  associatedtype Parameter
  associatedtype Output: Equatable

  mutating func update(to rows: Entities<Element>, with parameter: Parameter) -> Output
}

extension CurrentValueProtocol {
  /// Starts again with a new stage whenever something that the app's closures have read changes.
  package func live<Stage: RowStage>(
    with parameter: CurrentValue<Stage.Parameter>, _ makeStage: @escaping @MainActor () -> Stage
  ) -> CurrentValue<Stage.Output> where Value == Entities<Stage.Element> {
    combineLatest(self, parameter).select(size: \.0.count) {
      var stage = makeStage()
      return { stage.update(to: $0.0, with: $0.1) }
    }
  }

  /// Starts again with a new operator whenever something that the app's closures have read changes.
  func live<Operator: RowOperator>(_ makeOperator: @escaping @MainActor () -> Operator) -> CurrentValue<Operator.Output>
  where Value == Entities<Operator.Element> {
    select(size: \.count) {
      var live = LiveRows(rowOperator: makeOperator())
      return { live.update(to: $0) }
    }
  }

  /// Also starts again whenever `parameter` changes.
  func live<Parameter, Operator: RowOperator>(
    following parameter: CurrentValue<Parameter>, _ makeOperator: @escaping @MainActor (Parameter) -> Operator
  ) -> CurrentValue<Operator.Output> where Value == Entities<Operator.Element> {
    var current = parameter.untrackedValue
    var changeCount = 0
    // A `map` of a store's state notifies on every action, and must not turn each edit into a pass.
    let changes = parameter.select { new in
      if !isKnownEqual(exchange(&current, with: new), new) { changeCount += 1 }
      return changeCount
    }
    return live {
      _ = changes.value
      return makeOperator(current)
    }
  }
}

extension Entities {
  /// A row whose id is NaN, as a group's may be, could not be found to be removed.
  fileprivate func hasNaNID(among rows: [RowDifference.Row]) -> Bool { rows.contains { box($0).id != box($0).id } }
}

/// Whether two values are `Equatable`, and the same.
func isKnownEqual<Value>(_ old: Value, _ new: Value) -> Bool {
  (old as? any Equatable)?.isEqual(to: new) == true && StoredValues.areSame(old, new)
}

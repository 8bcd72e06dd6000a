extension CurrentValueProtocol {
  /// Makes the next operator do its long passes off the main actor: its first build, a new order, a large change.
  ///
  ///     let newestFirst = messages.inBackground().sortRows { $0.date > $1.date }
  ///
  /// Meanwhile the result keeps its last value, or is empty, and ``isBuilding`` is true. Otherwise a small edit shows
  /// at once, and so does any change to a list of up to 1,000 rows.
  public func inBackground<Element>() -> BackgroundRows<Element> where Value == Entities<Element> {
    BackgroundRows(rows: readOnly)
  }

  /// Whether it is behind, because something that it is made from is being built in the background. It can be observed.
  public var isBuilding: Bool { readOnly.ancestors(of: BuildStatus.self).contains { $0.value.isBuilding } }
}

/// The live operators, for rows and closures that can leave the main actor. Each gives the same result as its namesake.
@MainActor public struct BackgroundRows<Element: Identifiable & Equatable & Sendable> {
  package let rows: CurrentValue<Entities<Element>>

  /// The rows that pass a test.
  public func filterRows(_ isIncluded: @escaping @Sendable (Element) -> Bool) -> CurrentValue<Entities<Element>> {
    live { RowFilter(isIncluded: isIncluded) }
  }

  /// The rows that pass a test which depends on another current value.
  public func filterRows<Query: Equatable & Sendable>(
    by query: some CurrentValueProtocol<Query>, _ isIncluded: @escaping @Sendable (Element, Query) -> Bool
  ) -> CurrentValue<Entities<Element>> {
    live(following: query.readOnly) { query in RowFilter { isIncluded($0, query) } }
  }

  /// The rows in order.
  public func sortRows(_ areInIncreasingOrder: @escaping @Sendable (Element, Element) -> Bool) -> CurrentValue<
    Entities<Element>
  > {
    live { RowSort(precedes: areInIncreasingOrder) }
  }

  /// The rows in an order that depends on another current value.
  public func sortRows<Order: Equatable & Sendable>(
    by order: some CurrentValueProtocol<Order>,
    _ areInIncreasingOrder: @escaping @Sendable (Element, Element, Order) -> Bool
  ) -> CurrentValue<Entities<Element>> {
    live(following: order.readOnly) { order in RowSort { areInIncreasingOrder($0, $1, order) } }
  }

  /// A view model for each row, which must have its id.
  public func mapRows<Row: Equatable & Sendable>(
    fileID: StaticString = #fileID, line: UInt = #line, _ make: @escaping @Sendable (Element) -> Row
  ) -> CurrentValue<Entities<Row>> where Row.ID == Element.ID {
    live { RowMapping(site: CallSite(fileID, line), make: make) }
  }

  /// Each row, combined with the row of another collection that it refers to.
  public func joinRows<Other: Equatable & Sendable, Row: Equatable & Sendable>(
    _ others: some CurrentValueProtocol<Entities<Other>>, on reference: @escaping @Sendable (Element) -> Other.ID?,
    fileID: StaticString = #fileID, line: UInt = #line, _ combine: @escaping @Sendable (Element, Other?) -> Row
  ) -> CurrentValue<Entities<Row>> where Row.ID == Element.ID {
    live(with: others.readOnly) { JoinStage(on: reference, at: CallSite(fileID, line), combine: combine) }
  }

  /// The rows in groups that share a key.
  public func groupRows<Key: Hashable & Sendable>(_ key: @escaping @Sendable (Element) -> Key) -> CurrentValue<
    Entities<RowGroup<Key, Element>>
  > {
    live { RowGrouping(key: key) }
  }

  /// The rows in groups, where a row may be in several or in none.
  public func groupRowsByEach<Keys: Sequence & SendableMetatype>(_ keys: @escaping @Sendable (Element) -> Keys)
    -> CurrentValue<Entities<RowGroup<Keys.Element, Element>>> where Keys.Element: Hashable & Comparable & Sendable
  {
    live { RowTagging(keys: keys) }
  }

  /// How many rows have each key.
  public func countRows<Key: Hashable & Sendable>(_ key: @escaping @Sendable (Element) -> Key) -> CurrentValue<
    [Key: Int]
  > {
    live { RowSums(key: key) { _ in 1 } }
  }

  private func live<Operator: RowOperator & SendableMetatype>(_ make: @escaping @Sendable () -> Operator)
    -> CurrentValue<Operator.Output>
  where Operator.Element == Element, Operator.Output: Sendable {
    live(following: .constant(true)) { _ in make() }
  }

  private func live<Parameter: Equatable & Sendable, Operator: RowOperator & SendableMetatype>(
    following parameter: CurrentValue<Parameter>, _ make: @escaping @Sendable (Parameter) -> Operator
  ) -> CurrentValue<Operator.Output> where Operator.Element == Element, Operator.Output: Sendable {
    live(with: parameter) { RestartingStage(make: make) }
  }

  /// `makeStage` is `Sendable`, so a stage can hold nothing that belongs to the main actor.
  package func live<Stage: RowStage>(
    with parameter: CurrentValue<Stage.Parameter>, _ makeStage: @escaping @Sendable () -> Stage
  )
    -> CurrentValue<Stage.Output>
  where Stage.Element == Element, Stage.Parameter: Equatable & Sendable, Stage.Output: Sendable {
    let stage = BackgroundStage(makeStage)
    return combineLatest(rows, parameter, stage.passCount)
      .map { [unowned source = rows.node] in stage.update(to: $0.0, with: $0.1, from: source) }
      .withBuildStatus()
  }
}

/// Starts again with a new operator for each new parameter.
private struct RestartingStage<Parameter: Equatable, Operator: RowOperator>: RowStage {
  let make: (Parameter) -> Operator
  var parameter: Parameter?
  var live: LiveRows<Operator>?

  mutating func update(to rows: Entities<Operator.Element>, with parameter: Parameter) -> Operator.Output {
    if !isUnchanged(exchange(&self.parameter, with: parameter), parameter) { live = nil }
    var current = live.take() ?? LiveRows(rowOperator: make(parameter))
    defer { live = current }
    return current.update(to: rows)
  }
}

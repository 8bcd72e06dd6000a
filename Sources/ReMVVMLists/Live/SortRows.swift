extension CurrentValueProtocol {
  /// The rows in order. Those that tie keep the order that they have here.
  ///
  ///     let newestFirst = messages.sortRows { $0.date > $1.date }
  ///
  /// An edit makes O(log n) comparisons for each row that it changed. The result notifies only when it has changed. Rows
  /// that cannot be ordered, as by `<` with a NaN, may misorder others while they are there, but never lose one.
  public func sortRows<Element: Equatable>(
    _ areInIncreasingOrder: @escaping (Element, Element) -> Bool
  ) -> CurrentValue<Entities<Element>> where Value == Entities<Element> {
    live { RowSort(precedes: areInIncreasingOrder) }
  }

  /// The rows in ascending order of a property. Those that tie keep the order that they have here.
  public func sortRows<Element: Equatable>(by key: KeyPath<Element, some Comparable>) -> CurrentValue<Entities<Element>>
  where Value == Entities<Element> {
    sortRows { $0[keyPath: key] < $1[keyPath: key] }
  }

  /// A key path needs its label.
  @available(*, unavailable, message: "Write `sortRows(by: \\.key)`.")
  public func sortRows<Element, Key>(_ key: KeyPath<Element, Key>) -> CurrentValue<Value>
  where Value == Entities<Element> {
    readOnly
  }

  /// The rows in an order that depends on another current value, such as the column that the user has chosen.
  ///
  ///     let sorted = messages.sortRows(by: isAscending) { a, b, isAscending in
  ///       isAscending ? a.date < b.date : a.date > b.date
  ///     }
  ///
  /// A new order sorts the rows once, unless it is `Equatable` and equals the last.
  public func sortRows<Element: Equatable, Order>(
    by order: some CurrentValueProtocol<Order>,
    _ areInIncreasingOrder: @escaping (Element, Element, Order) -> Bool
  ) -> CurrentValue<Entities<Element>> where Value == Entities<Element> {
    live(following: order.readOnly) { order in RowSort { areInIncreasingOrder($0, $1, order) } }
  }
}

/// A row is always found by its id, and the comparison only chooses where to insert it. So no comparison can lose one.
///
/// Invariant: each row may come before the next. That can be kept whatever the comparison says, and it means sorted as
/// soon as the comparison is consistent, as when the last NaN has gone. A binary search keeps it by itself, so only the rows
/// that an edit or a removal makes neighbours have to be checked.
@MainActor struct RowSort<Element: Identifiable & Equatable>: RowOperator {
  let precedes: (Element, Element) -> Bool
  var output: Entities<Element> = Entities()

  mutating func rebuild(from rows: Entities<Element>) {
    output = rows
    output.sort(by: precedes)
  }

  mutating func apply(_ difference: RowDifference, rows: Entities<Element>) {
    // Every row that is out of place leaves first, so that the searches run over rows that are in order.
    var unplaced = difference.added.map(rows.box)
    let gaps = difference.removed.compactMap { output.index(of: rows.box($0).id) }.sorted()
    for position in gaps.reversed() { output.remove(at: position) }
    for (offset, gap) in gaps.enumerated().reversed() { close(gap: gap - offset, in: rows, evictingTo: &unplaced) }

    for (_, row) in difference.updated {
      let box = rows.box(row)
      // A row that is not there has been evicted, with its new value.
      guard let label = output.find(box.id)?.label else { continue }
      let position = output.rows.rank(of: label)
      output.rows.set(box, for: label)
      if isOrdered(at: position, in: rows), isOrdered(at: position + 1, in: rows) { continue }
      output.remove(label: label, hash: Entities<Element>.hash(box.id))
      unplaced.append(box)
      close(gap: position, in: rows, evictingTo: &unplaced)
    }

    for box in unplaced {
      let position = output.rows.firstRank { mayPrecede(box.element, $0, in: rows) }
      output.add(box, at: position, hash: Entities<Element>.hash(box.id))
    }
  }

  /// Evicts the rows after a gap until one may follow the row before it.
  private mutating func close(gap: Int, in rows: Entities<Element>, evictingTo unplaced: inout [RowBox<Element>]) {
    while !isOrdered(at: gap, in: rows) {
      if let current = rows.find(output.remove(at: gap).id) { unplaced.append(current.box) }
    }
  }

  /// Whether the row at `position` may follow the one before it, if there are both.
  private func isOrdered(at position: Int, in rows: Entities<Element>) -> Bool {
    guard position > 0, position < output.count else { return true }
    return mayPrecede(output.rows.element(at: position - 1), output.rows.element(at: position), in: rows)
  }

  /// A tie is decided by the order in `rows`.
  private func mayPrecede(_ first: Element, _ second: Element, in rows: Entities<Element>) -> Bool {
    if precedes(first, second) { return true }
    return !precedes(second, first) && rows.find(first.id)?.label ?? 0 < rows.find(second.id)?.label ?? 0
  }
}

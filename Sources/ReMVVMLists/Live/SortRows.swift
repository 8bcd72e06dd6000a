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
struct RowSort<Element: Identifiable & Equatable>: RowOperator {
  let precedes: (Element, Element) -> Bool
  var output: Entities<Element> = Entities()

  mutating func rebuild(from rows: Entities<Element>) {
    output = rows
    output.sort(by: precedes)
  }

  mutating func apply(_ difference: RowDifference, rows: Entities<Element>) {
    let order = RowOrder(precedes, tiesAsIn: rows)
    // Every row that is out of place leaves first, so that the searches run over rows that are in order.
    var unplaced = difference.added.map(rows.box)
    if !difference.removed.isEmpty {
      let gaps = difference.removed.compactMap { output.index(of: rows.box($0).id) }.sorted()
      for position in gaps.reversed() { output.remove(at: position) }
      for (offset, gap) in gaps.enumerated().reversed() { unplaced += close(gap: gap - offset, by: order, in: rows) }
    }

    for (_, row) in difference.updated {
      let box = rows.box(row)
      let hash = Entities<Element>.hash(box.id)
      // A row that is not there has been evicted, with its new value.
      guard let label = output.find(box.id, hash: hash)?.label else { continue }
      let position = output.rows.rank(of: label)
      if order.allows(box, inPlaceOf: position, in: output.rows.root, count: output.count) {
        output.rows.set(box, for: label)
      } else {
        output.remove(label: label, hash: hash)
        unplaced += [box] + close(gap: position, by: order, in: rows)
      }
    }

    for box in unplaced {
      let position = output.rows.root.firstRank { order.mayPrecede(box, $0) }
      output.add(box, at: position, hash: Entities<Element>.hash(box.id))
    }
  }

  /// Evicts the rows after a gap until one may follow the row before it, and returns them as they are in `rows`.
  private mutating func close(gap: Int, by order: RowOrder, in rows: Entities<Element>) -> [RowBox<Element>] {
    var evicted: [RowBox<Element>] = []
    while gap > 0, gap < output.count, !order.mayPrecede(output.rows.root[rank: gap - 1], output.rows.root[rank: gap]) {
      if let current = rows.find(output.remove(at: gap).id) { evicted.append(current.box) }
    }
    return evicted
  }
}

/// Compares boxes. It does not know the type of the rows, since generic code that is not specialised pays for each call.
private struct RowOrder {
  let mayPrecede: (AnyObject, AnyObject) -> Bool

  init<Element>(_ precedes: @escaping (Element, Element) -> Bool, tiesAsIn rows: Entities<Element>) {
    func label(_ box: RowBox<Element>) -> UInt64 { rows.find(box.id)?.label ?? 0 }
    mayPrecede = { first, second in
      let first = RowTree<Element>.box(first)
      let second = RowTree<Element>.box(second)
      if precedes(first.element, second.element) { return true }
      return !precedes(second.element, first.element) && label(first) < label(second)
    }
  }

  func allows(_ row: AnyObject, inPlaceOf rank: Int, in root: TreeNode, count: Int) -> Bool {
    (rank == 0 || mayPrecede(root[rank: rank - 1], row)) && (rank + 1 == count || mayPrecede(row, root[rank: rank + 1]))
  }
}

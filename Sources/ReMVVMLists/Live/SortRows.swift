extension CurrentValueProtocol {
  /// The rows in order. Those that tie keep the order that they have here.
  ///
  ///     let newestFirst = messages.sortRows { $0.date > $1.date }
  ///
  /// An edit makes O(log n) comparisons for each row that it changed. The result notifies only when it has changed. A
  /// comparison that is inconsistent, as `<` is for NaN, may misorder rows, but never loses one or stops the program.
  public func sortRows<Element: Equatable>(
    _ areInIncreasingOrder: @escaping (Element, Element) -> Bool
  ) -> CurrentValue<Entities<Element>> where Value == Entities<Element> {
    live(RowSort(precedes: areInIncreasingOrder))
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
@MainActor struct RowSort<Element: Identifiable & Equatable>: RowOperator {
  let precedes: (Element, Element) -> Bool
  var output: Entities<Element> = Entities()

  mutating func rebuild(from rows: Entities<Element>) {
    output = rows
    output.sort(by: precedes)
  }

  mutating func apply(_ difference: RowDifference, rows: Entities<Element>) {
    // Every row that is out of place leaves first, so that the searches run over rows that are in order.
    var unplaced = difference.added
    for row in difference.removed { output.remove(id: rows.box(row).id) }
    for (old, new) in difference.updated {
      if precedes(rows.element(old), rows.element(new)) || precedes(rows.element(new), rows.element(old)) {
        output.remove(id: rows.box(new).id)
        unplaced.append(new)
      } else {
        output.insert(rows.box(new), at: output.count)  // Its id is present, so it is replaced in place.
      }
    }
    for row in unplaced {
      let position = output.rows.firstRank { [precedes] other in
        if precedes(rows.element(row), other) { return true }
        return !precedes(other, rows.element(row)) && row.label < rows.find(other.id)?.label ?? 0
      }
      output.add(rows.box(row), at: position, hash: Entities<Element>.hash(rows.box(row).id))
    }
  }
}

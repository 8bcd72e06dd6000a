extension CurrentValueProtocol {
  /// The first `count` rows, or all of them if there are fewer. A negative count gives none.
  ///
  ///     let topTen = players.sortRows { $0.score > $1.score }.firstRows(10)
  ///
  /// An edit takes it O(log n) time, however large `count` is. It notifies only when those rows have changed.
  public func firstRows<Element: Equatable>(_ count: Int) -> CurrentValue<Entities<Element>>
  where Value == Entities<Element> {
    firstRows(CurrentValue.constant(count))
  }

  /// The first rows, as many as another current value says, for a list with a "Show more" button.
  public func firstRows<Element: Equatable>(_ count: some CurrentValueProtocol<Int>) -> CurrentValue<Entities<Element>>
  where Value == Entities<Element> {
    var last = Entities<Element>()
    return combineLatest(self, count).select { rows, count in
      // It shares all but one path with the input.
      last = Entities(rows.rows.prefix(count), outOf: rows, after: last)
      return last
    }
  }
}

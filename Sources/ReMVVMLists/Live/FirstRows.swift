extension CurrentValueProtocol {
  /// The first `count` rows, or all of them if there are fewer. A negative count gives none.
  ///
  ///     let topTen = players.sortRows { $0.score > $1.score }.firstRows(10)
  ///
  /// An edit takes it O(log n) time, however large `count` is. It notifies only when those rows have changed.
  public func firstRows<Element: Equatable>(_ count: Int) -> CurrentValue<Entities<Element>>
  where Value == Entities<Element> {
    select { $0.firstRows(count) }
  }

  /// The first rows, as many as another current value says, for a list with a "Show more" button.
  public func firstRows<Element: Equatable>(_ count: some CurrentValueProtocol<Int>) -> CurrentValue<Entities<Element>>
  where Value == Entities<Element> {
    combineLatest(self, count).select { $0.firstRows($1) }
  }
}

extension Entities {
  /// It shares all but one path with this collection, so it needs no state to be incremental.
  func firstRows(_ count: Int) -> Entities { Entities(rows: rows.prefix(count), labels: labels) }
}

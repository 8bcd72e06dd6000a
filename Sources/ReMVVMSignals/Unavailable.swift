// Likely mistakes. None can be called: each makes the compiler say what to write instead.

extension CurrentValueProtocol where Value: Sequence {
  /// A signal's `filter` is given each whole list, not its rows.
  @available(
    *, unavailable,
    message:
      "`filter` on a signal is given the whole list. For rows, write `filterRows { … }` or `select { $0.filter { … } }`."
  )
  @_disfavoredOverload public func filter(_ isIncluded: (Value.Element) -> Bool) -> CurrentValue<Value> { readOnly }

  /// A signal's `map` is given each whole list, not its rows.
  @available(
    *, unavailable,
    message: "`map` on a signal is given the whole list. For rows, write `mapRows { … }` or `select { $0.map { … } }`."
  )
  @_disfavoredOverload public func map<Row>(_ transform: (Value.Element) -> Row) -> CurrentValue<[Row]> {
    .constant([])
  }
}

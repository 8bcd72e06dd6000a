// A key path passes for a closure, but not for a main-actor one in a module whose default isolation is the main actor.

extension CurrentValueProtocol {
  /// The rows whose `property` is true, in their order.
  @inlinable
  public func filterRows<Element: Equatable>(_ property: KeyPath<Element, Bool>) -> CurrentValue<Entities<Element>>
  where Value == Entities<Element> {
    filterRows { $0[keyPath: property] }
  }

  /// The rows in groups that share a property, in the order of their first rows.
  @inlinable
  public func groupRows<Element: Equatable, Key: Hashable>(
    _ key: KeyPath<Element, Key>
  ) -> CurrentValue<Entities<RowGroup<Key, Element>>> where Value == Entities<Element> {
    groupRows { $0[keyPath: key] }
  }

  /// How many rows have each value of a property.
  @inlinable
  public func countRows<Element: Equatable, Key: Hashable>(_ key: KeyPath<Element, Key>) -> CurrentValue<[Key: Int]>
  where Value == Entities<Element> {
    countRows { $0[keyPath: key] }
  }

  /// The sum of a property over all the rows.
  @inlinable
  public func sumRows<Element: Equatable, Amount: AdditiveArithmetic>(
    _ amount: KeyPath<Element, Amount>
  ) -> CurrentValue<Amount> where Value == Entities<Element> {
    sumRows { $0[keyPath: amount] }
  }

  /// The sum of one property for each value of another.
  @inlinable
  public func sumRows<Element: Equatable, Key: Hashable, Amount: AdditiveArithmetic>(
    per key: KeyPath<Element, Key>, of amount: KeyPath<Element, Amount>
  ) -> CurrentValue<[Key: Amount]> where Value == Entities<Element> {
    sumRows(per: { $0[keyPath: key] }, of: { $0[keyPath: amount] })
  }

  /// Each row, combined with the row of another collection whose id is in one of its properties.
  @inlinable
  public func joinRows<Element: Equatable, Other: Equatable, Row: Equatable>(
    _ others: some CurrentValueProtocol<Entities<Other>>, on reference: KeyPath<Element, Other.ID>,
    fileID: StaticString = #fileID, line: UInt = #line, _ combine: @escaping @MainActor (Element, Other?) -> Row
  ) -> CurrentValue<Entities<Row>> where Value == Entities<Element>, Row.ID == Element.ID {
    joinRows(others, on: { $0[keyPath: reference] }, fileID: fileID, line: line, combine)
  }

  /// Each row, combined with the row of another collection whose id is in one of its optional properties.
  @inlinable
  public func joinRows<Element: Equatable, Other: Equatable, Row: Equatable>(
    _ others: some CurrentValueProtocol<Entities<Other>>, on reference: KeyPath<Element, Other.ID?>,
    fileID: StaticString = #fileID, line: UInt = #line, _ combine: @escaping @MainActor (Element, Other?) -> Row
  ) -> CurrentValue<Entities<Row>> where Value == Entities<Element>, Row.ID == Element.ID {
    joinRows(others, on: { $0[keyPath: reference] }, fileID: fileID, line: line, combine)
  }
}

extension CurrentValueProtocol {
  /// How many rows have each key. A key that no row has is left out.
  ///
  ///     let unreadByFolder = messages.filterRows { !$0.isRead }.countRows { $0.folderID }
  ///
  /// It notifies only when a count has changed. That copies the dictionary, so it suits keys that are few beside the
  /// rows. For the number of all the rows, `select(\.count)`.
  public func countRows<Element: Equatable, Key: Hashable>(
    _ key: @escaping (Element) -> Key
  ) -> CurrentValue<[Key: Int]> where Value == Entities<Element> {
    sumRows(per: key, of: { _ in 1 })
  }

  /// The sum of an amount over all the rows, or zero if there are none.
  ///
  ///     let total = expenses.sumRows { $0.amount }
  ///
  /// Nothing is ever subtracted. So rounding errors do not build up over edits, and an infinity or a NaN leaves with its
  /// row. The amounts are not added in the rows' order, so a floating-point sum may differ from `reduce` in its last digits.
  public func sumRows<Element: Equatable, Amount: AdditiveArithmetic>(
    _ amount: @escaping (Element) -> Amount
  ) -> CurrentValue<Amount> where Value == Entities<Element> {
    sumRows(per: { _ in true }, of: amount).select { $0[true] ?? .zero }
  }

  /// The sum of an amount for each key. A key that no row has is left out.
  ///
  ///     let spending = expenses.sumRows(per: \.category, of: \.amount)
  ///
  /// It is as exact as a sum of all the rows, and costs what `countRows` does.
  public func sumRows<Element: Equatable, Key: Hashable, Amount: AdditiveArithmetic>(
    per key: @escaping (Element) -> Key, of amount: @escaping (Element) -> Amount
  ) -> CurrentValue<[Key: Amount]> where Value == Entities<Element> {
    live { RowSums(key: key, amount: amount) }
  }
}

@MainActor struct RowSums<Element: Identifiable & Equatable, Key: Hashable, Amount: AdditiveArithmetic>: RowOperator {
  let key: (Element) -> Key
  let amount: (Element) -> Amount
  var sums: [RowKey<Key>: SumTree<Amount>] = [:]
  /// Where each row's amount is in `sums`.
  var places: [Element.ID: (key: RowKey<Key>, slot: Int)] = [:]
  var output: [Key: Amount] = [:]

  mutating func rebuild(from rows: Entities<Element>) {
    self = RowSums(key: key, amount: amount, places: Dictionary(minimumCapacity: rows.count))
    for element in rows { add(element.id, key: RowKey(value: key(element)), amount: amount(element)) }
    for key in sums.keys { publish(key) }
  }

  mutating func apply(_ difference: RowDifference, rows: Entities<Element>) {
    // A row that has only moved keeps its slot, or the sum could round differently.
    for row in difference.removed where !rows.contains(id: rows.box(row).id) { remove(rows.box(row).id) }
    // The old amounts all leave before a new one comes, or a sum could overflow on the way to one that fits.
    var arrivals: [(id: Element.ID, key: RowKey<Key>, amount: Amount)] = []
    for row in difference.changed {
      let element = rows.element(row)
      let new = (id: element.id, key: RowKey(value: key(element)), amount: amount(element))
      if let place = places[new.id], isUnchanged(place.key.value, new.key.value),
        sums[new.key]?[place.slot] == new.amount
      {
        continue
      }
      remove(new.id)
      arrivals.append(new)
    }
    for (id, key, amount) in arrivals {
      add(id, key: key, amount: amount)
      publish(key)
    }
  }

  mutating func add(_ id: Element.ID, key: RowKey<Key>, amount: Amount) {
    places[id] = (key, sums[key, default: SumTree()].insert(amount))
  }

  mutating func remove(_ id: Element.ID) {
    guard let (key, slot) = places.removeValue(forKey: id) else { return }
    sums[key]?.remove(at: slot)
    if sums[key]?.isEmpty == true { sums[key] = nil }
    publish(key)
  }

  /// Writes only what differs, because any write copies the output.
  mutating func publish(_ key: RowKey<Key>) {
    let sum = sums[key]?.total
    if let index = output.index(forKey: key.value) {
      // A dictionary would keep the key that it has, though this one may be newer in what `==` ignores.
      if isUnchanged(output.keys[index], key.value), let sum {
        if output.values[index] != sum { output.values[index] = sum }
        return
      }
      output.remove(at: index)
    } else if key.holdsNaN {
      output = output.filter { RowKey(value: $0.key) != key }
    }
    output[key.value] = sum
  }
}

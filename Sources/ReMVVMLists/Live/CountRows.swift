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

struct RowSums<Element: Identifiable & Equatable, Key: Hashable, Amount: AdditiveArithmetic>: RowOperator {
  /// The amounts of the rows that share a key.
  final class Sum {
    /// That of the newest row, which may differ from the others' in what `==` ignores.
    var key: Key
    var amounts: SumTree<Amount> = SumTree()

    init(key: Key) {
      self.key = key
    }
  }

  let key: (Element) -> Key
  let amount: (Element) -> Amount
  var sums: [RowKey<Key>: Sum] = [:]
  /// Where each row's amount is.
  var places: [Element.ID: (sum: Sum, slot: Int)] = [:]
  var output: [Key: Amount] = [:]

  mutating func rebuild(from rows: Entities<Element>) {
    self = RowSums(key: key, amount: amount, places: Dictionary(minimumCapacity: rows.count))
    for element in rows { _ = add(element.id, key: key(element), amount: amount(element)) }
    for sum in sums.values { publish(sum) }
  }

  mutating func apply(_ difference: RowDifference, rows: Entities<Element>) {
    // A row that has only moved keeps its slot, or the sum could round differently.
    for row in difference.removed where !rows.contains(id: rows.box(row).id) { remove(rows.box(row).id) }
    // The old amounts all leave before a new one comes, or a sum could overflow on the way to one that fits.
    var arrivals: [(inout RowSums) -> Void] = []
    for row in difference.changed {
      let id = rows.box(row).id
      let key = key(rows.element(row))
      let amount = amount(rows.element(row))
      if let (sum, slot) = places[id], isUnchanged(sum.key, key), sum.amounts[slot] == amount { continue }
      remove(id)
      arrivals.append { $0.publish($0.add(id, key: key, amount: amount)) }
    }
    for arrive in arrivals { arrive(&self) }
  }

  mutating func add(_ id: Element.ID, key: Key, amount: Amount) -> Sum {
    let sum = sums[RowKey(value: key)] ?? Sum(key: key)
    if sum.amounts.isEmpty { sums[RowKey(value: key)] = sum }
    sum.key = key
    places[id] = (sum, sum.amounts.insert(amount))
    return sum
  }

  mutating func remove(_ id: Element.ID) {
    guard let (sum, slot) = places.removeValue(forKey: id) else { return }
    sum.amounts.remove(at: slot)
    if sum.amounts.isEmpty { sums[RowKey(value: sum.key)] = nil }
    publish(sum)
  }

  /// Writes only what differs, because any write copies the output.
  mutating func publish(_ sum: Sum) {
    if let index = output.index(forKey: sum.key) {
      if !sum.amounts.isEmpty, isUnchanged(output.keys[index], sum.key) {
        if output.values[index] != sum.amounts.total { output.values[index] = sum.amounts.total }
        return
      }
      output.remove(at: index)
    } else if sum.key != sum.key {
      output = output.filter { RowKey(value: $0.key) != RowKey(value: sum.key) }
    }
    if !sum.amounts.isEmpty { output[sum.key] = sum.amounts.total }
  }
}

extension CurrentValueProtocol {
  /// The rows in groups, where a row may be in several or in none, as with tags.
  ///
  ///     let byPerson = messages.groupRowsByEach { [$0.senderID, 0] }
  ///
  /// Each group keeps the order of its rows, and the groups are in ascending order of their keys. None is empty. An edit
  /// changes only the groups that its rows leave, enter or lie in.
  public func groupRowsByEach<Element: Equatable, Keys: Sequence>(
    _ keys: @escaping (Element) -> Keys
  ) -> CurrentValue<Entities<RowGroup<Keys.Element, Element>>>
  where Value == Entities<Element>, Keys.Element: Hashable & Comparable {
    live { RowTagging(keys: keys) }
  }
}

/// A row keeps the input's label in each of its groups.
struct RowTagging<Element: Identifiable & Equatable, Keys: Sequence>: RowOperator
where Keys.Element: Hashable & Comparable {
  typealias Key = Keys.Element

  let keys: (Element) -> Keys
  var keysByID: [Element.ID: Set<Key>] = [:]
  var output: Entities<RowGroup<Key, Element>> = Entities()

  mutating func rebuild(from rows: Entities<Element>) {
    keysByID = [:]
    var builders: [Key: TreeNode.Builder] = [:]
    rows.rows.forEachBox { label, box in
      for key in noteKeys(of: box.element) { builders[key, default: .init()].append(box, label: label) }
    }
    let sorted = builders.sorted { $0.key < $1.key }
    output = Entities(sorted.map { RowGroup(id: $0.key, rows: Entities(indexing: RowTree($0.value))) })
  }

  mutating func apply(_ difference: RowDifference, rows: Entities<Element>) {
    for id in difference.removed.map({ rows.box($0).id }) { remove(id, from: keysByID.removeValue(forKey: id) ?? []) }
    for row in difference.changed {
      let box = rows.box(row)
      let old = keysByID[box.id] ?? []
      let new = noteKeys(of: box.element)
      remove(box.id, from: old.subtracting(new))
      for key in new.intersection(old) { output[id: key]?.rows.rows.set(box, for: row.label) }
      for key in new.subtracting(old) {
        if !output.contains(id: key) {
          let position = output.rows.root.firstRank { key < RowTree<RowGroup<Key, Element>>.box($0).id }
          output.insert(RowGroup(id: key, rows: []), at: position)
        }
        output[id: key]?.rows.add(box, label: row.label, hash: Entities<Element>.hash(box.id))
      }
    }
  }

  /// A NaN is no key.
  private mutating func noteKeys(of element: Element) -> Set<Key> {
    let found = Set(keys(element).lazy.filter { $0 == $0 })
    keysByID[element.id] = found.isEmpty ? nil : found
    return found
  }

  private mutating func remove(_ id: Element.ID, from keys: Set<Key>) {
    for key in keys {
      output[id: key]?.rows.remove(id: id)
      if output[id: key]?.rows.isEmpty == true { output.remove(id: key) }
    }
  }
}

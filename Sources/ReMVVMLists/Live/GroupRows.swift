extension CurrentValueProtocol {
  /// The rows in groups that share a key, such as the sections of a table.
  ///
  ///     let days = messages.sortRows { $0.date > $1.date }.groupRows { calendar.startOfDay(for: $0.date) }
  ///
  /// Each group keeps the order of its rows, and the groups are in the order of their first rows. None is empty. An edit
  /// changes only the groups that its rows leave, enter or lie in, so `select(id:)` follows one group.
  public func groupRows<Element: Equatable, Key: Hashable>(
    _ key: @escaping (Element) -> Key
  ) -> CurrentValue<Entities<RowGroup<Key, Element>>> where Value == Entities<Element> {
    live { RowGrouping(key: key) }
  }

  /// The rows in groups by a key that depends on another current value, such as the calendar or the user's choice.
  ///
  /// A new value groups the rows once, unless it is `Equatable` and equals the last.
  public func groupRows<Element: Equatable, Grouping, Key: Hashable>(
    by grouping: some CurrentValueProtocol<Grouping>, _ key: @escaping (Element, Grouping) -> Key
  ) -> CurrentValue<Entities<RowGroup<Key, Element>>> where Value == Entities<Element> {
    live(following: grouping.readOnly) { grouping in RowGrouping { key($0, grouping) } }
  }

  /// The rows of one group, or none while there is no such group. It costs what `select(id:)` does.
  ///
  ///     let inbox = messages.groupRows(\.folderID).rows(in: 1)
  public func rows<Key, Element: Equatable>(in key: Key) -> CurrentValue<Entities<Element>>
  where Value == Entities<RowGroup<Key, Element>> {
    select(id: key).select { $0?.rows ?? [] }
  }

  /// The rows of the group that another current value names, such as the folder that is open.
  public func rows<Key, Element: Equatable>(in key: some CurrentValueProtocol<Key>) -> CurrentValue<Entities<Element>>
  where Value == Entities<RowGroup<Key, Element>> {
    combineLatest(self, key).select { $0[id: $1]?.rows ?? [] }
  }
}

/// A row keeps the input's label, and a group has the label of its first row. That puts both in order with no search.
struct RowGrouping<Element: Identifiable & Equatable, Key: Hashable>: RowOperator {
  typealias Group = RowGroup<Key, Element>

  let key: (Element) -> Key
  var keys: [Element.ID: RowKey<Key>] = [:]
  var output: Entities<Group> = Entities()
  /// The groups that `apply` has taken out of the output. They go back last, since one may take another's label.
  var editing: [RowKey<Key>: Entities<Element>] = [:]

  mutating func rebuild(from rows: Entities<Element>) {
    keys = Dictionary(minimumCapacity: rows.count)
    output = []
    var builders: [RowKey<Key>: TreeNode.Builder] = [:]
    rows.rows.forEachBox { label, box in
      let key = RowKey(value: key(box.element))
      keys[box.element.id] = key
      builders[key, default: .init()].append(box, label: label)
    }
    for (key, builder) in builders { putBack(Entities(indexing: RowTree(builder)), as: key) }
  }

  mutating func apply(_ difference: RowDifference, rows: Entities<Element>) {
    for row in difference.removed {
      let id = rows.box(row).id
      if let oldKey = keys.removeValue(forKey: id) { self[group: oldKey].remove(id: id) }
    }
    for row in difference.changed {
      let id = rows.box(row).id
      let key = RowKey(value: key(rows.element(row)))
      let oldKey = keys.updateValue(key, forKey: id)
      if oldKey == key {
        self[group: key].rows.set(rows.box(row), for: row.label)
      } else {
        if let oldKey { self[group: oldKey].remove(id: id) }
        self[group: key].add(rows.box(row), label: row.label, hash: Entities<Element>.hash(id))
      }
    }
    for (key, rows) in exchange(&editing, with: [:]) { putBack(rows, as: key) }
  }

  subscript(group key: RowKey<Key>) -> Entities<Element> {
    get { editing[key] ?? [] }
    _modify {
      var rows = editing.removeValue(forKey: key) ?? takeOut(key)?.rows ?? []
      defer { editing[key] = rows }
      yield &rows
    }
  }

  mutating func takeOut(_ key: RowKey<Key>) -> Group? {
    guard key.holdsNaN else { return output.remove(id: key.value) }
    return output.firstIndex { RowKey(value: $0.id) == key }.map { output.remove(at: $0) }
  }

  mutating func putBack(_ rows: Entities<Element>, as key: RowKey<Key>) {
    guard !rows.isEmpty else { return }
    let group = RowBox(Group(id: key.value, rows: rows))
    output.add(group, label: rows.rows.label(at: 0), hash: Entities<Group>.hash(key.value))
  }
}

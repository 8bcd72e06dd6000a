/// A snapshot that recorded changes are applied to. A change costs about the same however large its collection is.
///
/// A collection is indexed when a change first reaches into it, and stays so for the changes that follow.
final class EditableSnapshot: Identifiable {
  /// The value before any change inside it. Once `list` or `keyed` is set, that is what holds the current contents.
  private var original: Snapshot
  /// An array would shift its tail at each insertion.
  private var list: Entities<EditableSnapshot>?
  private var keyed: [String: EditableSnapshot]?

  init(_ snapshot: Snapshot) {
    original = snapshot
  }

  /// The current value. Keys keep their order unless one was added, and then they are sorted as a dictionary's are.
  var snapshot: Snapshot {
    if let list { return Snapshot(list: list.map(\.snapshot)) }
    guard let keyed else { return original }
    var keys = original.keys.filter { keyed[$0] != nil }
    if keys.count < keyed.count { keys = keyed.keys.sorted() }
    return Snapshot(original.text, keys: keys, values: keys.compactMap { keyed[$0]?.snapshot })
  }

  /// Makes `change`, or returns `false` if it does not fit.
  func apply(_ change: Change) -> Bool {
    if change.old != nil, let new = change.new {
      guard let node = node(at: change.path) else { return false }
      node.original = new
      node.list = nil
      node.keyed = nil
      return true
    }
    guard let last = change.path.last, let owner = node(at: change.path.dropLast()) else { return false }
    let exists = owner.child(at: last) != nil
    switch (last, change.new.map(EditableSnapshot.init)) {
    case (.index(let index), let new?) where index >= 0 && index <= owner.list?.count ?? -1:
      owner.list?.insert(new, at: index)
    case (.key(let key), let new?) where owner.keyed != nil && !exists: owner.keyed?[key] = new
    case (.index(let index), nil) where exists && change.old != nil: owner.list?.remove(at: index)
    case (.key(let key), nil) where exists && change.old != nil: owner.keyed?[key] = nil
    default: return false
    }
    return true
  }

  private func node(at path: some Sequence<Change.PathComponent>) -> EditableSnapshot? {
    path.reduce(self as EditableSnapshot?) { $0?.child(at: $1) }
  }

  private func child(at component: Change.PathComponent) -> EditableSnapshot? {
    if original.kind == .list, list == nil { list = Entities(original.children.map(EditableSnapshot.init)) }
    if original.kind == .keyed, keyed == nil {
      keyed = Dictionary(uniqueKeysWithValues: zip(original.keys, original.children.map(EditableSnapshot.init)))
    }
    return switch component {
    case .index(let index): list?.indices.contains(index) == true ? list?[index] : nil
    case .key(let key): keyed?[key]
    }
  }
}

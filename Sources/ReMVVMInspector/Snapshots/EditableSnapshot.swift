/// A snapshot that recorded changes are applied to. A change costs about the same however large its collection is.
///
/// A collection is indexed when a change first reaches into it, and stays so for the changes that follow.
final class EditableSnapshot {
  private enum Children {
    case list(IndexedList<EditableSnapshot>)
    case keyed(KeyedChildren)
  }

  /// A class, so that editing it does not copy the dictionary out of the enum.
  private final class KeyedChildren {
    var values: [String: EditableSnapshot]

    init(_ values: [String: EditableSnapshot]) {
      self.values = values
    }
  }

  /// The value before any change inside it. Once `children` is set, that is what holds the current contents.
  private var original: Snapshot
  private var children: Children?

  init(_ snapshot: Snapshot) {
    original = snapshot
  }

  /// The current value. Keys keep their order unless one was added, and then they are sorted as a dictionary's are.
  var snapshot: Snapshot {
    switch children {
    case nil:
      return original
    case .list(let list):
      return Snapshot(list: list.all.map(\.snapshot))
    case .keyed(let keyed):
      var keys = original.keys.filter { keyed.values[$0] != nil }
      if keys.count < keyed.values.count { keys = keyed.values.keys.sorted() }
      return Snapshot(original.text, keys: keys, values: keys.compactMap { keyed.values[$0]?.snapshot })
    }
  }

  /// Makes `change`, or returns `false` if it does not fit.
  func apply(_ change: Change) -> Bool {
    switch (change.old, change.new) {
    case (.some, let new?):
      guard let node = node(at: change.path) else { return false }
      (node.original, node.children) = (new, nil)
      return true
    case (nil, let new?):
      return change.path.last.flatMap { node(at: change.path.dropLast())?.insert(new, at: $0) } == true
    case (.some, nil):
      return change.path.last.flatMap { node(at: change.path.dropLast())?.remove(at: $0) } == true
    case (nil, nil):
      return false
    }
  }

  private func node(at path: some Sequence<Change.PathComponent>) -> EditableSnapshot? {
    path.reduce(self as EditableSnapshot?) { $0?.child(at: $1) }
  }

  private func child(at component: Change.PathComponent) -> EditableSnapshot? {
    switch (indexedChildren(), component) {
    case (.list(let list), .index(let index)) where (0..<list.count).contains(index): list[index]
    case (.keyed(let keyed), .key(let key)): keyed.values[key]
    default: nil
    }
  }

  private func insert(_ child: Snapshot, at component: Change.PathComponent) -> Bool {
    switch (indexedChildren(), component) {
    case (.list(let list), .index(let index)) where (0...list.count).contains(index):
      list.insert(EditableSnapshot(child), at: index)
    case (.keyed(let keyed), .key(let key)) where keyed.values[key] == nil:
      keyed.values[key] = EditableSnapshot(child)
    default:
      return false
    }
    return true
  }

  private func remove(at component: Change.PathComponent) -> Bool {
    switch (indexedChildren(), component) {
    case (.list(let list), .index(let index)) where (0..<list.count).contains(index):
      list.remove(at: index)
      return true
    case (.keyed(let keyed), .key(let key)):
      return keyed.values.removeValue(forKey: key) != nil
    default:
      return false
    }
  }

  /// `nil` for a leaf.
  private func indexedChildren() -> Children? {
    guard children == nil, original.kind != .leaf else { return children }
    let nodes = original.children.map(EditableSnapshot.init)
    children =
      original.kind == .list
      ? .list(IndexedList(nodes)) : .keyed(KeyedChildren(Dictionary(uniqueKeysWithValues: zip(original.keys, nodes))))
    return children
  }
}

extension Entities {
  /// Rows that are ready to be joined with others. Several threads can make these at once.
  package struct Part {
    package private(set) var ids: [Element.ID] = []
    fileprivate var entries: [(box: AnyObject, hash: UInt64)] = []

    package init(_ rows: [Element]) {
      ids.reserveCapacity(rows.count)
      entries.reserveCapacity(rows.count)
      for index in rows.indices {
        let box = Box(rows[index])
        let id = box.id
        entries.append((box, Entities.hash(id)))
        ids.append(id)
      }
    }

    package var rows: [Element] { entries.map { RowTree.box($0.box).element } }
  }

  /// Fails if an id is repeated.
  package init?(joining parts: [Part]) {
    var builder = TreeNode.Builder()
    var pairs = LabelIndex.Leaf()
    pairs.reserveCapacity(parts.reduce(0) { $0 + $1.entries.count })
    for part in parts {
      for (box, hash) in part.entries {
        let label = Self.firstLabel + UInt64(builder.count) * Self.spacing
        builder.append(box, label: label)
        pairs.append((hash: hash, label: label))
      }
    }
    self.init(rows: RowTree(builder), labels: LabelIndex(pairs))
    if labels.hasCollisions, Set(ids).count < count { return nil }
  }
}

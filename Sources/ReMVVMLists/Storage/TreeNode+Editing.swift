// Each method here is called on a unique node, and makes unique the nodes under it that it changes.
extension TreeNode {
  /// Adds a row to the tree under `root`, or replaces the one that has its label. Returns whether it was added.
  @usableFromInline static func set(_ box: AnyObject, for label: UInt64, under root: inout TreeNode) -> Bool {
    var isAdded = false
    if let sibling = root.set(Slot(label: label, child: box), isLastNode: true, isAdded: &isAdded) {
      let parent = make(height: root.height + 1)
      parent.append(root.slotInParent)
      parent.append(sibling.slotInParent)
      root = parent
    }
    return isAdded
  }

  /// Removes and returns the row with a label, if there is one.
  @usableFromInline static func remove(_ label: UInt64, under root: inout TreeNode) -> Slot? {
    let row = root.remove(label)
    root = root.withoutSingleParents
    return row
  }

  /// The leaf that holds a label, and its slot there.
  @usableFromInline func uniqueLeaf(for label: UInt64) -> (leaf: TreeNode, slot: Int)? {
    let slot = slot(for: label)
    if height > 0 { return withUniqueNode(at: slot) { $0.uniqueLeaf(for: label) } }
    return slot < size && self.label(at: slot) == label ? (self, slot) : nil
  }

  /// Gives new labels, in order, to the rows in a range of ranks. They must keep their order among all the rows.
  @usableFromInline func relabel(_ ranks: Range<Int>, _ newLabel: (UInt64, AnyObject) -> UInt64) {
    var start = 0
    for slot in 0..<size {
      let count = count(at: slot)
      defer { start += count }
      guard ranks.overlaps(start..<start + count) else { continue }
      if height == 0 {
        let old = label(at: slot)
        set(label: withChild(at: slot, as: AnyObject.self) { newLabel(old, $0) }, count: 1, at: slot)
      } else {
        withUniqueNode(at: slot) { $0.relabel(ranks.lowerBound - start..<ranks.upperBound - start, newLabel) }
        updateSlot(slot)
      }
    }
  }

  /// Returns the new node that follows this one, if this one had to be split.
  private func set(_ row: consuming Slot, isLastNode: Bool, isAdded: inout Bool) -> TreeNode? {
    let row = row
    let slot = slot(for: row.label)
    if height > 0 {
      let isLastChild = isLastNode && slot == size - 1
      let sibling = withUniqueNode(at: slot) { $0.set(row, isLastNode: isLastChild, isAdded: &isAdded) }
      updateSlot(slot)
      return sibling.flatMap { insertSplitting($0.slotInParent, at: slot + 1, isLastNode: isLastNode) }
    }
    if slot < size, label(at: slot) == row.label {
      _ = replaceChild(at: slot, with: row.child)
      return nil
    }
    isAdded = true
    return insertSplitting(
      row, at: slot < size && label(at: slot) < row.label ? slot + 1 : slot, isLastNode: isLastNode)
  }

  private func insertSplitting(_ new: Slot, at slot: Int, isLastNode: Bool) -> TreeNode? {
    guard size == Self.slotCapacity else {
      insert(new, at: slot)
      return nil
    }
    // A list that grows at its end would otherwise leave every node half empty.
    let kept = isLastNode && slot == size ? size : size / 2
    let sibling = Self.make(height: height)
    while size > kept { sibling.append(remove(at: kept)) }
    if slot < kept { insert(new, at: slot) } else { sibling.insert(new, at: slot - kept) }
    return sibling
  }

  private func remove(_ label: UInt64) -> Slot? {
    let slot = slot(for: label)
    guard height > 0 else { return slot < size && self.label(at: slot) == label ? remove(at: slot) : nil }
    let (row, childSize) = withUniqueNode(at: slot) { ($0.remove(label), $0.size) }
    if childSize == 0 {
      remove(at: slot)
    } else {
      updateSlot(slot)
      if childSize < Self.slotCapacity / 2, !mergeChildren(at: slot) { _ = mergeChildren(at: slot - 1) }
    }
    return row
  }

  /// Makes one node of the child at `slot` and the next, if both exist and they fit.
  private func mergeChildren(at slot: Int) -> Bool {
    guard slot >= 0, slot + 1 < size else { return false }
    guard withNode(at: slot, \.size) + withNode(at: slot + 1, \.size) <= Self.slotCapacity else { return false }
    withUniqueNode(at: slot) { merged in
      withNode(at: slot + 1) { next in for index in 0..<next.size { merged.append(next[index]) } }
    }
    remove(at: slot + 1)
    updateSlot(slot)
    return true
  }

  private func updateSlot(_ slot: Int) {
    withNode(at: slot) { set(label: $0.label(at: 0), count: $0.rank(ofSlot: $0.size), at: slot) }
  }

  // MARK: Making trees

  /// Makes a tree in linear time from rows that come in order.
  @usableFromInline struct Builder {
    private var leaves: [TreeNode] = []
    @usableFromInline private(set) var count: Int = 0

    @usableFromInline init() {}

    @usableFromInline var root: TreeNode { .root(over: leaves) }

    @usableFromInline mutating func append(_ box: AnyObject, label: UInt64) {
      if count.isMultiple(of: slotCapacity) { leaves.append(make(height: 0)) }
      leaves[leaves.count - 1].append(Slot(label: label, child: box))
      count += 1
    }
  }

  /// The rows at the ranks that are marked.
  func rows(marked marks: [Bool]) -> Builder {
    var builder = Builder()
    func prefetch(under node: TreeNode, from start: Int) {
      node.forEachSlot(marked: marks, from: start) { slot, rank in
        if node.height == 0 {
          node.prefetchChild(at: slot)
        } else {
          node.withNode(at: slot) { prefetch(under: $0, from: rank) }
        }
      }
    }
    func visit(_ node: TreeNode, from start: Int) {
      if node.height == 2 { prefetch(under: node, from: start) }
      node.forEachSlot(marked: marks, from: start) { slot, rank in
        if node.height > 0 {
          node.withNode(at: slot) { visit($0, from: rank) }
        } else if let box = node[slot].child {
          builder.append(box, label: node.label(at: slot))
        }
      }
    }
    visit(self, from: 0)
    return builder
  }

  @inline(__always) private func forEachSlot(
    marked marks: [Bool], from start: Int, _ body: (_ slot: Int, _ rank: Int) -> Void
  ) {
    var rank = start
    for slot in 0..<size {
      if (rank..<rank + count(at: slot)).contains(where: { marks[$0] }) { body(slot, rank) }
      rank += count(at: slot)
    }
  }

  /// The root of a tree with these nodes, which are of one height, in order and not empty.
  private static func root(over nodes: [TreeNode]) -> TreeNode {
    guard nodes.count > 1 else { return nodes.first ?? empty }
    return root(
      over: stride(from: 0, to: nodes.count, by: slotCapacity).map { start in
        let parent = make(height: nodes[0].height + 1)
        for node in nodes[start...].prefix(slotCapacity) { parent.append(node.slotInParent) }
        return parent
      })
  }

  /// The root of a tree with the first rows of this one. It shares all but its last path.
  @usableFromInline func root(keepingFirst count: Int) -> TreeNode { prefix(count).withoutSingleParents }

  private func prefix(_ count: Int) -> TreeNode {
    let prefix = Self.make(height: height)
    var remaining = count
    for slot in 0..<size where remaining > 0 {
      let isWhole = self.count(at: slot) <= remaining
      prefix.append(isWhole ? self[slot] : withNode(at: slot) { $0.prefix(remaining).slotInParent })
      remaining -= self.count(at: slot)
    }
    return prefix
  }

  private var withoutSingleParents: TreeNode {
    if size == 0 { return Self.empty }
    return height > 0 && size == 1 ? withNode(at: 0, \.withoutSingleParents) : self
  }
}

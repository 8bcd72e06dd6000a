extension RowTree {
  @inlinable func makeIterator() -> Iterator { Iterator(self) }

  /// Visits the rows in order without retaining their boxes, for a pass that keeps few of them.
  @inlinable @inline(__always) func lendEach(_ visit: (UInt64, Box) -> Void) {
    var iterator = makeIterator()
    while iterator.next(visit) != nil {}
  }

  /// Gives the rows in order, at O(1) for each, and allocates nothing.
  @usableFromInline struct Iterator: IteratorProtocol {
    @usableFromInline let tree: RowTree
    /// The next row is at `slot` of `leaf`, unless that is past its end. The next leaf is likewise in `parent`.
    @usableFromInline var leaf = TreeNode.empty
    @usableFromInline var slot = 0
    @usableFromInline var parent = TreeNode.empty
    @usableFromInline var parentSlot = 0
    /// The rank of the next leaf's first row.
    @usableFromInline var nextRank = 0

    @inlinable init(_ tree: RowTree) {
      self.tree = tree
    }

    @inlinable mutating func next() -> (label: UInt64, box: Box)? { next { ($0, $1) } }

    /// Lends the next row, which saves retaining its box.
    @inlinable @inline(__always) mutating func next<Result>(_ read: (UInt64, Box) -> Result) -> Result? {
      guard slot < leaf.size || moveToNextLeaf() else { return nil }
      defer { slot &+= 1 }
      let label = leaf.label(at: slot)
      return leaf.withChild(at: slot, as: Box.self) { read(label, $0) }
    }

    @inlinable mutating func moveToNextLeaf() -> Bool {
      guard nextRank < tree.count else { return false }
      if parentSlot == parent.size { (parent, parentSlot) = tree.root.locate(rank: nextRank, height: 1) }
      leaf = parent.height == 0 ? parent : parent.withNode(at: parentSlot) { $0 }
      (slot, parentSlot, nextRank) = (0, parentSlot + 1, nextRank + leaf.size)
      return true
    }
  }
}

// Safe: it only reads nodes, which its own copy of the tree keeps from being changed.
extension RowTree.Iterator: @unchecked Sendable where Element: Sendable {}

extension RowTree {
  /// Makes a tree in linear time from rows that come in order.
  @usableFromInline struct Builder {
    @usableFromInline var leaves: [TreeNode] = []
    /// The last of `leaves`, while `count` leaves room in it.
    @usableFromInline var leaf = TreeNode.empty
    @usableFromInline var count = 0

    @inlinable init() {}

    @inlinable mutating func append(_ box: Box, label: UInt64) {
      if count.isMultiple(of: TreeNode.slotCapacity) {
        leaf = .make(height: 0)
        leaves.append(leaf)
      }
      leaf.append(.init(label: label, child: box))
      count += 1
    }

    @inlinable consuming func finish() -> RowTree {
      var tree = RowTree()
      (tree.root, tree.count) = (.root(over: leaves), count)
      return tree
    }
  }
}

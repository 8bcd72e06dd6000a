extension TreeNode {
  /// The last slot whose label is at most `label`, or else the first.
  @inline(__always) func slot(for label: UInt64) -> Int {
    // Counting has no branch to mispredict.
    var slot = 0
    for later in 1..<max(size, 1) { slot &+= self.label(at: later) <= label ? 1 : 0 }
    return slot
  }

  /// How many rows lie before a slot.
  @inlinable func rank(ofSlot slot: Int) -> Int {
    var rank = 0
    for earlier in 0..<slot { rank &+= count(at: earlier) }
    return rank
  }

  /// This node, as its parent lists it. It must not be empty.
  var slotInParent: Slot { Slot(label: label(at: 0), count: rank(ofSlot: size), child: self) }

  @usableFromInline func row(for label: UInt64) -> AnyObject? {
    let slot = slot(for: label)
    if height > 0 { return withNode(at: slot) { $0.row(for: label) } }
    return slot < size && self.label(at: slot) == label ? self[slot].child : nil
  }

  /// How many rows have a label less than `label`.
  @usableFromInline func rank(of label: UInt64) -> Int {
    let slot = slot(for: label)
    if height > 0 { return rank(ofSlot: slot) + withNode(at: slot) { $0.rank(of: label) } }
    return slot < size && self.label(at: slot) < label ? slot + 1 : slot
  }

  /// The node of a height that holds the row at `rank`, and the slot in it that does.
  @usableFromInline func locate(rank: Int, height target: Int = 0) -> (node: TreeNode, slot: Int) {
    var (rank, slot) = (rank, 0)
    while rank >= count(at: slot) {
      rank &-= count(at: slot)
      slot &+= 1
    }
    if height <= target { return (self, slot) }
    return withNode(at: slot) { $0.locate(rank: rank, height: target) }
  }

  /// The rank of the first row that passes a test, by binary search. If the test is not false and then true along the
  /// rows, the result is still some rank in `0...count`.
  @usableFromInline func firstRank(where passes: (AnyObject) -> Bool) -> Int {
    var (lower, upper) = (height == 0 ? 0 : 1, size)
    while lower < upper {
      let middle = (lower + upper) / 2
      if firstRow(at: middle, passes) { upper = middle } else { lower = middle + 1 }
    }
    guard height > 0 else { return lower }
    return rank(ofSlot: lower - 1) + withNode(at: lower - 1) { $0.firstRank(where: passes) }
  }

  private func firstRow(at slot: Int, _ passes: (AnyObject) -> Bool) -> Bool {
    if height == 0 { return withChild(at: slot, as: AnyObject.self, passes) }
    return withNode(at: slot) { $0.firstRow(at: 0, passes) }
  }
}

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

  /// The leaf that holds the row at `rank`, and the slot in it that does.
  @usableFromInline func locate(rank: Int) -> (leaf: TreeNode, slot: Int) {
    var rank = rank
    var slot = 0
    while rank >= count(at: slot) {
      rank &-= count(at: slot)
      slot &+= 1
    }
    return height == 0 ? (self, slot) : withNode(at: slot) { $0.locate(rank: rank) }
  }

  subscript(rank rank: Int) -> AnyObject {
    let (leaf, slot) = locate(rank: rank)
    return leaf.withChild(at: slot, as: AnyObject.self) { $0 }
  }

  /// Visits the rows in order, without retaining them.
  @usableFromInline func forEachRow(_ visit: (UInt64, AnyObject) -> Void) {
    for slot in 0..<size {
      if height > 0 {
        withNode(at: slot) { $0.forEachRow(visit) }
      } else {
        withChild(at: slot, as: AnyObject.self) { visit(label(at: slot), $0) }
      }
    }
  }

  /// The rows in a stable order, or `nil` if they are in that order already.
  @usableFromInline func rowsIfUnsorted(by precedes: (AnyObject, AnyObject) throws -> Bool) rethrows -> [AnyObject]? {
    // Retaining two rows for each comparison would cost more than the sort. Safe: this node outlives the references.
    defer { extendLifetime(self) }
    var rows: [Unmanaged<AnyObject>] = []
    forEachRow { rows.append(.passUnretained($1)) }
    let sorted = try rows.sorted { left, right in
      try left.withoutRetaining { left in try right.withoutRetaining { try precedes(left, $0) } }
    }
    return rows.elementsEqual(sorted) { $0.toOpaque() == $1.toOpaque() } ? nil : sorted.map { $0.takeUnretainedValue() }
  }

  /// The rank of the first row that passes a test, by binary search. If the test is not false and then true along the
  /// rows, the result is still some rank in `0...count`.
  @usableFromInline func firstRank(where passes: (AnyObject) -> Bool) -> Int {
    var lower = height == 0 ? 0 : 1
    var upper = size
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

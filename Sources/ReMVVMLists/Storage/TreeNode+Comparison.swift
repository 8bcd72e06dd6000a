extension TreeNode {
  /// How many rows of each tree lie before some label.
  @usableFromInline typealias Ranks = (old: Int, new: Int)
  /// Is given a label with its old and its new row, or `nil` for a missing one, and returns whether to go on.
  @usableFromInline typealias Visitor = (UInt64, AnyObject?, AnyObject?, Ranks) -> Bool

  /// Visits, in order, the labels whose rows are not the same object, and returns `false` if `visit` stopped it.
  ///
  /// It skips the nodes that the trees share, even under different parents, and allocates nothing.
  @usableFromInline static func compare(_ old: TreeNode, _ new: TreeNode, _ visit: Visitor) -> Bool {
    old === new || compare(old, new, in: 0..<UInt64.max, from: (0, 0), visit)
  }

  /// Compares the rows in `labels`, which is where the ranges that the two nodes cover overlap.
  private static func compare(
    _ old: TreeNode, _ new: TreeNode, in labels: Range<UInt64>, from start: Ranks, _ visit: Visitor
  ) -> Bool {
    guard var slots = old.differingSlots(from: new) else {
      return max(old.height, new.height) > 0
        ? compareBranches(old, new, in: labels, from: start, visit)
        : compareLeaves(old, new, in: labels, from: start, visit)
    }
    // This is the usual case after an edit: each child covers the same labels in both nodes.
    while slots != 0 {
      let slot = slots.trailingZeroBitCount
      slots &= slots &- 1
      let goesOn: Bool
      if old.height == 0 {
        goesOn = visit(old.label(at: slot), old[slot].child, new[slot].child, (start.old &+ slot, start.new &+ slot))
      } else {
        let lower = slot == 0 ? labels.lowerBound : old.label(at: slot)
        let upper = slot == old.size - 1 ? labels.upperBound : old.label(at: slot + 1)
        let ranks = (start.old &+ old.rank(ofSlot: slot), start.new &+ new.rank(ofSlot: slot))
        goesOn = old.withNode(at: slot) { oldChild in
          new.withNode(at: slot) { compare(oldChild, $0, in: lower..<upper, from: ranks, visit) }
        }
      }
      guard goesOn else { return false }
    }
    return true
  }

  /// Cuts `labels` wherever a child of either node starts, so that each piece lies in one child of each, and compares
  /// those. If the heights differ, the lower node stands for its own child.
  ///
  /// No cut falls among the rows of a shared node, since it is whole in both trees. So it meets itself, and is skipped.
  private static func compareBranches(
    _ old: TreeNode, _ new: TreeNode, in labels: Range<UInt64>, from start: Ranks, _ visit: Visitor
  ) -> Bool {
    let height = max(old.height, new.height)
    var left = ChildCursor(size: old.height == height ? old.size : 0, rank: start.old)
    var right = ChildCursor(size: new.height == height ? new.size : 0, rank: start.new)
    var lower = labels.lowerBound
    while lower < labels.upperBound {
      let upper = min(left.advance(to: lower, in: old), right.advance(to: lower, in: new), labels.upperBound)
      let goesOn = left.withChild(of: old) { oldChild in
        right.withChild(of: new) { newChild in
          oldChild === newChild || compare(oldChild, newChild, in: lower..<upper, from: (left.rank, right.rank), visit)
        }
      }
      guard goesOn else { return false }
      lower = upper
    }
    return true
  }

  private static func compareLeaves(
    _ old: TreeNode, _ new: TreeNode, in labels: Range<UInt64>, from start: Ranks, _ visit: Visitor
  ) -> Bool {
    var left = 0
    var right = 0
    while true {
      let oldLabel = left < old.size ? old.label(at: left) : .max
      let newLabel = right < new.size ? new.label(at: right) : .max
      let label = min(oldLabel, newLabel)
      guard label < labels.upperBound else { return true }
      let before = oldLabel == label ? old[left].child : nil
      let after = newLabel == label ? new[right].child : nil
      let ranks = (start.old &+ left, start.new &+ right)
      if before !== after, label >= labels.lowerBound, !visit(label, before, after, ranks) { return false }
      if before != nil { left &+= 1 }
      if after != nil { right &+= 1 }
    }
  }
}

/// A place among a node's children. With a size of zero, it stays at the node itself.
private struct ChildCursor {
  let size: Int
  var rank: Int
  var slot: Int = 0

  /// Moves to the child that covers `label`, and returns the label at which the next one starts.
  @inline(__always) mutating func advance(to label: UInt64, in node: TreeNode) -> UInt64 {
    while slot &+ 1 < size {
      let next = node.label(at: slot &+ 1)
      if next > label { return next }
      rank &+= node.count(at: slot)
      slot &+= 1
    }
    return .max
  }

  @inline(__always) func withChild(of node: TreeNode, _ body: (TreeNode) -> Bool) -> Bool {
    size == 0 ? body(node) : node.withNode(at: slot, body)
  }
}

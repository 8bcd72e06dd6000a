extension Trie where Value: Identifiable & Equatable {
  /// How many entries of each tree a comparison has passed.
  @usableFromInline typealias Ranks = (old: Int, new: Int)
  /// Receives the old and the new value for a key, with `nil` for a missing one, and returns whether to continue.
  @usableFromInline typealias Visitor = (Value?, Value?, Ranks) -> Bool

  /// Visits, in order, the keys whose values differ, and returns `false` if `visit` stopped it early.
  ///
  /// Skips the nodes that the trees share, and allocates nothing.
  @inlinable
  @discardableResult
  static func compare(_ old: Trie, _ new: Trie, _ visit: Visitor) -> Bool {
    var ranks = (old: 0, new: 0)
    return compare(old, new, &ranks, visit)
  }

  @inlinable
  static func compare(_ old: Trie, _ new: Trie, _ ranks: inout Ranks, _ visit: Visitor) -> Bool {
    if old.identity == new.identity {
      ranks = (ranks.old + old.count, ranks.new + new.count)
      return true
    }
    switch (old.node, new.node) {
    case (_, .leaf(let entries)):
      return old.compare(with: entries, &ranks, visit)
    case (.leaf(let entries), _):
      var flipped = (old: ranks.new, new: ranks.old)
      ranks = (ranks.old + old.count, ranks.new + new.count)
      return new.compare(with: entries, &flipped) { visit($1, $0, ($2.new, $2.old)) }
    case (.branch(let oldChildren), .branch(let newChildren)):
      if old.digits == new.digits, old.shift == new.shift, old.covers(new.prefix) {
        return compare(oldChildren, newChildren, &ranks, visit)
      }
      // The shapes differ, so pair the children by the highest digit at which either branch splits or their prefixes
      // differ. A missing child is compared as an empty tree.
      let shift = max(old.shift, new.shift, shift(separating: old.prefix, new.prefix))
      let (oldDigits, newDigits) = (old.digits(at: shift), new.digits(at: shift))
      var (oldSlot, newSlot) = (0, 0)
      for bit in 0..<16 where (oldDigits | newDigits) >> bit & 1 != 0 {
        var (oldChild, newChild) = (Trie(), Trie())
        if oldDigits >> bit & 1 != 0 {
          oldChild = old.shift == shift ? oldChildren[oldSlot] : old
          oldSlot += 1
        }
        if newDigits >> bit & 1 != 0 {
          newChild = new.shift == shift ? newChildren[newSlot] : new
          newSlot += 1
        }
        guard compare(oldChild, newChild, &ranks, visit) else { return false }
      }
      return true
    }
  }

  /// The common case, two branches of the same shape, in which a shared child is skipped without being retained.
  @inlinable
  static func compare(_ old: Children, _ new: Children, _ ranks: inout Ranks, _ visit: Visitor) -> Bool {
    var slot = 0
    while true {
      let shared = skipShared(old, new, from: &slot)
      ranks = (ranks.old + shared, ranks.new + shared)
      guard slot < old.count else { return true }
      guard compare(old[slot], new[slot], &ranks, visit) else { return false }
      slot += 1
    }
  }

  /// Moves `slot` past the children that two branches of the same shape share, and returns how many entries they hold.
  @inlinable
  static func skipShared(_ old: Children, _ new: Children, from slot: inout Int) -> Int {
    var shared = 0
    for next in slot..<min(old.count, new.count) {
      guard old[next].identity == new[next].identity else { break }
      shared &+= old[next].count
      slot = next &+ 1
    }
    return shared
  }

  /// How many entries are the same in two leaves, counting from a slot of each.
  @inlinable
  static func countSame(_ old: Leaf, from oldSlot: Int, _ new: Leaf, from newSlot: Int) -> Int {
    // Safe: the reads stay within both leaves. Buffer pointers let the rows be compared without being copied.
    old.withUnsafeBufferPointer { old in
      new.withUnsafeBufferPointer { new in
        let limit = min(old.count - oldSlot, new.count - newSlot)
        for offset in 0..<limit {
          let (left, right) = (oldSlot &+ offset, newSlot &+ offset)
          guard old[left].key == new[right].key, old[left].value.id == new[right].value.id,
            old[left].value == new[right].value
          else { return offset }
        }
        return limit
      }
    }
  }

  /// A branch's digits at a bit offset. A branch that splits at a lower offset is treated as its own only child.
  @inlinable
  func digits(at offset: UInt8) -> UInt16 { shift == offset ? digits : Self.digit(of: prefix, at: offset) }

  @inlinable
  func compare(with new: Leaf, _ ranks: inout Ranks, _ visit: Visitor) -> Bool {
    let end = ranks.new + new.count
    var next = 0
    guard merge(with: new, from: &next, &ranks, visit) else { return false }
    for slot in next..<new.count where !visit(nil, new[slot].value, (ranks.old, ranks.new + slot - next)) {
      return false
    }
    ranks.new = end
    return true
  }

  /// Compares this tree with the entries of `new` from `next` on, up to this tree's last key, and advances `next`.
  @inlinable
  func merge(with new: Leaf, from next: inout Int, _ ranks: inout Ranks, _ visit: Visitor) -> Bool {
    switch node {
    case .branch(let children):
      return children.allSatisfy { $0.merge(with: new, from: &next, &ranks, visit) }
    case .leaf(let old):
      var slot = 0
      while true {
        let same = Self.countSame(old, from: slot, new, from: next)
        (slot, next, ranks) = (slot + same, next + same, (ranks.old + same, ranks.new + same))
        guard slot < old.count else { return true }
        let inOld = next == new.count || old[slot].key <= new[next].key
        let inNew = next < new.count && new[next].key <= old[slot].key
        guard visit(inOld ? old[slot].value : nil, inNew ? new[next].value : nil, ranks) else { return false }
        if inOld { (slot, ranks.old) = (slot + 1, ranks.old + 1) }
        if inNew { (next, ranks.new) = (next + 1, ranks.new + 1) }
      }
    }
  }
}

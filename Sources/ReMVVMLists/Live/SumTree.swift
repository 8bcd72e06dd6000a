/// Amounts in numbered slots, whose total is kept by addition alone, in O(log n) time for each change.
///
/// `nodes` is a complete binary tree in heap order: node 1 is the total, and node `n` is the sum of `2n` and `2n + 1`. Its
/// second half is the slots. A free slot holds zero.
@usableFromInline
struct SumTree<Amount: AdditiveArithmetic> {
  @usableFromInline var nodes: [Amount] = [.zero, .zero]
  /// How many slots have ever been used.
  @usableFromInline var usedCount = 0
  @usableFromInline var freeSlots: [Int] = []

  @inlinable
  init() {}

  @inlinable
  var total: Amount { nodes[1] }

  @inlinable
  var isEmpty: Bool { freeSlots.count == usedCount }

  @inlinable
  var capacity: Int { nodes.count / 2 }

  @inlinable
  subscript(slot: Int) -> Amount { nodes[capacity + slot] }

  /// Returns the slot that the amount is given.
  @inlinable
  mutating func insert(_ amount: Amount) -> Int {
    let slot = freeSlots.popLast() ?? exchange(&usedCount, with: usedCount + 1)
    if slot == capacity {
      let zeros = repeatElement(Amount.zero, count: capacity)
      nodes = nodes + nodes[capacity...] + zeros
      for node in (1..<capacity).reversed() { add(childrenOf: node) }
    }
    set(amount, at: slot)
    return slot
  }

  @inlinable
  mutating func remove(at slot: Int) {
    set(.zero, at: slot)
    freeSlots.append(slot)
  }

  @inlinable
  mutating func set(_ amount: Amount, at slot: Int) {
    var node = capacity + slot
    nodes[node] = amount
    while node > 1 {
      node /= 2
      add(childrenOf: node)
    }
  }

  @inlinable
  mutating func add(childrenOf node: Int) {
    nodes[node] = nodes[2 * node] + nodes[2 * node + 1]
  }
}

/// Amounts in numbered slots, whose total is kept by addition alone, in O(log n) time for each change.
///
/// `nodes` is a complete binary tree in heap order: node 1 is the total, and node `n` is the sum of `2n` and `2n + 1`. Its
/// second half is the slots. A free slot holds zero.
struct SumTree<Amount: AdditiveArithmetic> {
  var nodes: [Amount] = [.zero, .zero]
  /// How many slots have ever been used.
  var usedCount: Int = 0
  var freeSlots: [Int] = []

  var total: Amount { nodes[1] }

  var isEmpty: Bool { freeSlots.count == usedCount }

  var capacity: Int { nodes.count / 2 }

  subscript(slot: Int) -> Amount { nodes[capacity + slot] }

  /// Returns the slot that the amount is given.
  mutating func insert(_ amount: Amount) -> Int {
    let slot = freeSlots.popLast() ?? exchange(&usedCount, with: usedCount + 1)
    if slot == capacity {
      nodes = nodes + nodes[capacity...] + repeatElement(.zero, count: capacity)
      for node in (1..<capacity).reversed() { add(childrenOf: node) }
    }
    set(amount, at: slot)
    return slot
  }

  mutating func remove(at slot: Int) {
    set(.zero, at: slot)
    freeSlots.append(slot)
  }

  mutating func set(_ amount: Amount, at slot: Int) {
    var node = capacity + slot
    nodes[node] = amount
    while node > 1 {
      node /= 2
      add(childrenOf: node)
    }
  }

  @inline(__always) mutating func add(childrenOf node: Int) {
    nodes[node] = nodes[2 * node] + nodes[2 * node + 1]
  }
}

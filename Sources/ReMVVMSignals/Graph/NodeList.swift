/// Distinct nodes, in the order they came. Joining and leaving take constant time, amortised.
@MainActor final class NodeList {
  /// With gaps where nodes have left, but never one at the end.
  private(set) var slots: [Node?] = []
  private var positions: [ObjectIdentifier: Int] = [:]
  private(set) var count: Int = 0
  private var cursor: Int = 0

  var isEmpty: Bool { count == 0 }

  func insert(_ node: Node) {
    guard positions[ObjectIdentifier(node)] == nil else { return }
    positions[ObjectIdentifier(node)] = slots.count
    slots.append(node)
    count += 1
  }

  func remove(_ node: Node) {
    guard let position = positions.removeValue(forKey: ObjectIdentifier(node)) else { return }
    count -= 1
    slots[position] = nil
    while case .some(nil) = slots.last { slots.removeLast() }
    if count * 2 < slots.count { for case let remaining? in removeAll() { insert(remaining) } }
  }

  func removeAll() -> [Node?] {
    positions = [:]
    count = 0
    return exchange(&slots, with: [])
  }

  /// Gives each node in turn, round and round.
  func nextInRotation() -> Node? {
    guard !isEmpty else { return nil }
    repeat { cursor = (cursor + 1) % slots.count } while slots[cursor] == nil
    return slots[cursor]
  }
}

/// The nodes that are attached to one node, in the order they came. Joining and leaving take constant time, amortised.
@MainActor final class Dependents {
  /// With gaps where nodes have left, but never one at the end.
  ///
  /// Unchecked for the `rows` benchmarks. Safe: a node that leaves is still retained by the caller.
  @exclusivity(unchecked) private(set) var slots: [Node?] = []
  private var positions: [ObjectIdentifier: Int] = [:]

  /// The dependent that selects rows from the node, if there is one.
  var rowIndex: Node?
  /// The `Graph.epoch` at which a subscriber or a live tracker was last found downstream.
  var usedAt = Graph.Counter.min
  private var visitedAt = Graph.Counter.min

  var isEmpty: Bool { slots.isEmpty }
  var last: Node? { slots.last ?? nil }

  /// Returns `true` once in each `Graph.epoch`.
  func markVisited() -> Bool {
    exchange(&visitedAt, with: Graph.epoch) != Graph.epoch
  }

  func insert(_ node: Node) {
    guard positions[ObjectIdentifier(node)] == nil else { return }
    positions[ObjectIdentifier(node)] = slots.count
    slots.append(node)
  }

  func remove(_ node: Node) {
    guard let position = positions.removeValue(forKey: ObjectIdentifier(node)) else { return }
    slots[position] = nil
    while case .some(nil) = slots.last { slots.removeLast() }
    guard positions.count * 2 < slots.count else { return }
    positions = [:]
    for case let remaining? in exchange(&slots, with: []) { insert(remaining) }
  }
}

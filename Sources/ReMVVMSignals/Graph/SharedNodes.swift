/// The selections of one node by key, held weakly, so that equal selections are one node while anyone uses them.
///
/// Each node retains its own key. A key path retains its subscripts' arguments, which must not outlive the selection.
@MainActor @usableFromInline final class SharedNodes {
  private struct WeakNode {
    weak var node: Node?
  }

  private var nodesByHash: [Int: [WeakNode]] = [:]
  private var insertionsUntilSweep = 16

  @usableFromInline init() {}

  @usableFromInline func node(for key: AnyKeyPath) -> Node? {
    let hash = key.hashValue
    for candidate in nodesByHash[hash] ?? [] {
      if let node = candidate.node, node.sharedKey == key { return node }
    }
    return nil
  }

  @usableFromInline func insert(_ node: Node, for key: AnyKeyPath) {
    let hash = key.hashValue
    node.sharedKey = key
    let others = (nodesByHash[hash] ?? []).filter { $0.node != nil }
    nodesByHash[hash] = others + [WeakNode(node: node)]

    // Key paths with subscripts are unbounded in number.
    insertionsUntilSweep -= 1
    guard insertionsUntilSweep == 0 else { return }
    let all = nodesByHash
    nodesByHash = all.filter { $0.value.contains { $0.node != nil } }
    insertionsUntilSweep = max(16, nodesByHash.count)
  }
}

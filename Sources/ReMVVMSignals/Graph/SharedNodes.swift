/// The selections of one node by key, held weakly, so that equal selections are one node while anyone uses them.
///
/// Each node retains its own key. A key path retains its subscripts' arguments, which must not outlive the selection.
@MainActor final class SharedNodes {
  /// The key of the node that owns this object, among the selections of its input.
  let key: AnyKeyPath?
  private var nodesByHash: [Int: [Weak<Node>]] = [:]

  init(key: AnyKeyPath? = nil) {
    self.key = key
  }

  func node(for key: AnyKeyPath) -> Node? {
    nodesByHash[key.hashValue]?.lazy.compactMap(\.object).first { $0.shared?.key == key }
  }

  func insert(_ node: Node, for key: AnyKeyPath) {
    // Key paths with subscripts are unbounded in number.
    nodesByHash.sweepIfFull { $0.contains { $0.object != nil } }
    let others = nodesByHash[key.hashValue]?.filter { $0.object != nil } ?? []
    nodesByHash[key.hashValue] = others + [Weak(node)]
  }
}

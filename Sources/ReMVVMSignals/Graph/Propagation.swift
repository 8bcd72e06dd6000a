/// Pushes a source's change through the attached nodes: depth first, and dependents in the order they were attached.
///
/// A node is busy while its closure runs, and a source while its store is committing. User code that runs meanwhile may
/// change another source, which starts a second propagation. If that reaches a busy node, or one downstream of it, it
/// postpones the node. Every propagation, commit and read ends by trying the postponed nodes again.
@MainActor @usableFromInline enum Propagation {
  /// Unchecked for the `rows` benchmarks. Safe: it is only appended to, or moved out whole.
  @exclusivity(unchecked) private static var postponed: [Node?] = []

  /// Propagates the change, and then makes its deliveries unless others are in progress.
  @usableFromInline static func start(from source: Node) {
    Graph.holdingDeliveries {
      guard Graph.countChange() else { return }
      queueNotifications(of: source)
      visit(source.allDependents)
      visitPostponed()
    }
    TrackedNodes.sweep()
  }

  static func postpone(_ node: Node) {
    guard !node.status.isPostponed else { return }
    node.status.isPostponed = true
    postponed.append(node)
  }

  @usableFromInline static func resumePostponed() {
    guard !postponed.isEmpty else { return }
    // A read may have marked them as up to date, though a source upstream is still committing.
    Graph.epoch += 1
    Graph.holdingDeliveries(during: visitPostponed)
  }

  private static func visitPostponed() {
    while !postponed.isEmpty {
      let epoch = Graph.epoch
      let nodes = exchange(&postponed, with: [])
      for node in nodes { node?.status.isPostponed = false }
      visit(nodes)
      // Unless a source has changed again, what is left is waiting for an outer call.
      guard Graph.epoch != epoch, Graph.countChange() else { break }
    }
  }

  /// Finishes the visit of a node that has just been computed, unless it has dependents.
  @usableFromInline static func finishIfLeaf(_ node: Node) -> Bool {
    guard !node.hasDependents else { return false }
    if node.status.hasPendingChange { queueNotifications(of: node) }
    return true
  }

  private static func visit(_ first: [Node?]) {
    var (nodes, index) = (first, 0)
    var unfinished: [(nodes: [Node?], index: Int)] = []
    while true {
      while index < nodes.count {
        // Safe: `nodes` retains it, and is used again below. Retaining it here would cost more than the check itself.
        let next = nodes[index].map(Unmanaged.passUnretained)
        index += 1
        guard next?.withoutRetaining({ update($0) }) == true, let node = nodes[index - 1] else { continue }
        queueNotifications(of: node)
        let dependents = node.dependentsAffectedByChange()
        guard !dependents.isEmpty else { continue }
        if index < nodes.count { unfinished.append((nodes, index)) }
        (nodes, index) = (dependents, 0)
      }
      guard let outer = unfinished.popLast() else { return }
      (nodes, index) = outer
    }
  }

  /// Brings a node up to date if anyone still needs it, and says whether its dependents are to be visited.
  @inline(__always) private static func update(_ node: Node) -> Bool {
    if !node.status.hasSubscribers, !TrackedNodes.isEmpty {
      if node.hasLostAllHandles { node.invalidateAllDownstream() } else { node.detachIfUnused() }
    }
    guard node.status.isAttached else { return false }
    if node.status.mayBeGuarded, !node.status.hasSubscribers, !node.status.isTracked, !node.isUpToDate {
      // It is not computed here. Each dependent is visited, and pulls it if it still needs it.
      return node.dependents?.markVisited() ?? false
    }
    if node.refresh(for: .propagating) { return node.status.hasPendingChange }
    postpone(node)
    return false
  }

  private static func queueNotifications(of node: Node) {
    node.status.hasPendingChange = false
    if node.status.hasSubscribers { node.enqueueDelivery() }
    if node.status.isTracked { node.invalidateTrackers() }
  }
}

/// Pushes a source's change through the attached nodes: depth first, and dependents in the order they were attached.
/// It collects the deliveries, and queues them together when it has finished.
///
/// A node is busy while its closure runs, and a source while its store is committing. User code that runs meanwhile may
/// change another source, which starts a second propagation. If that reaches a busy node, or one downstream of it, it
/// postpones the node. Every propagation, commit and read ends by trying the postponed nodes again.
@MainActor struct Propagation {
  private var deliveries: [Delivery] = []

  /// Propagates the change, and then makes its deliveries unless others are in progress.
  static func start(from source: Node) {
    run { if Graph.countChange() { $0.visit(source: source) } }
    Node.sweepTracked()
  }

  /// The same for sources that have changed together.
  static func start(from sources: [Node]) {
    run { if Graph.countChange() { for source in sources { $0.visit(source: source) } } }
    Node.sweepTracked()
  }

  static func resumePostponed() {
    guard !Graph.postponed.isEmpty else { return }
    // A read may have marked them as up to date, though a source upstream is still committing.
    Graph.epoch += 1
    run { _ in }
  }

  private static func run(_ begin: @MainActor (inout Propagation) -> Void) {
    Graph.holdingDeliveries {
      var propagation = Propagation()
      begin(&propagation)
      propagation.visitPostponed()
      Delivery.enqueue(propagation.deliveries)
    }
  }

  private mutating func visit(source: Node) {
    queueNotifications(of: source)
    visit(source.allDependents)
  }

  private mutating func visitPostponed() {
    while !Graph.postponed.isEmpty {
      let epoch = Graph.epoch
      visit(Graph.postponed.removeAll())
      // Unless a source has changed again, what is left is waiting for an outer call.
      guard Graph.epoch != epoch, Graph.countChange() else { break }
    }
  }

  private mutating func visit(_ first: [Node?]) {
    var nodes = first
    var index = 0
    var unfinished: [(nodes: [Node?], index: Int)] = []
    while true {
      while index < nodes.count {
        index += 1
        // Safe: `nodes` retains it, and is used again below. Retaining it here would cost more than the check does.
        let next = nodes[index - 1].map(Unmanaged.passUnretained)
        guard next?.withoutRetaining({ Self.update($0) }) == true, let node = nodes[index - 1] else { continue }
        queueNotifications(of: node)
        let dependents = node.dependentsAffectedByChange()
        guard !dependents.isEmpty else { continue }
        if index < nodes.count { unfinished.append((nodes, index)) }
        nodes = dependents
        index = 0
      }
      guard let outer = unfinished.popLast() else { return }
      nodes = outer.nodes
      index = outer.index
    }
  }

  /// Brings a node up to date if anyone still needs it, and says whether its dependents are to be visited.
  @inline(__always) private static func update(_ node: Node) -> Bool {
    if !node.hasSubscribers, !Graph.tracked.isEmpty {
      node.detachIfUnused()
    }
    guard node.isAttached else { return false }
    if node.mayBeGuarded, !node.hasSubscribers, !node.isTracked, !node.isUpToDate {
      // It is not computed here. Each dependent is visited, and pulls it if it still needs it.
      return node.dependents.map { exchange(&$0.visitedAt, with: Graph.epoch) != Graph.epoch } ?? false
    }
    if node.refresh(for: .propagating) { return node.attachment == .changed }
    Graph.postponed.insert(node)
    return false
  }

  private mutating func queueNotifications(of node: Node) {
    if node.attachment == .changed { node.attachment = .attached }
    if node.hasSubscribers, let delivery = node.makeDelivery() {
      delivery.joinEarlierDeliveries()
      deliveries.append(delivery)
    }
    if node.isTracked { node.invalidateTrackers() }
  }
}

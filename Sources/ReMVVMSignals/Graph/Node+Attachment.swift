extension Node {
  private var shouldBeAttached: Bool { !isFrozen && (hasSubscribers || isTracked || hasDependents) }

  /// Attaches or detaches this node, and then those upstream of it. Refresh a node before attaching it.
  final func updateAttachment() {
    guard isAttached != shouldBeAttached else { return }
    var constants: [Node] = []
    var pending = [self]
    while let node = pending.popLast() {
      guard node.isAttached != node.shouldBeAttached else { continue }
      node.attachment = node.isAttached ? .detached : .attached
      if node.isAttached { node.link(upstream: &pending) } else { node.unlink(upstream: &pending) }
      guard node.isAttached, !node.inputs.isEmpty else { continue }
      if node.hasOnlyFrozenInputs { constants.append(node) }
      // Then a closure upstream is still running, and nothing else would push its result here.
      if !node.isUpToDate { Graph.postponed.insert(node) }
    }
    // Freezing reaches only attached nodes, so those that were just attached have yet to learn of it.
    for node in constants where !node.isFrozen { node.freeze() }
  }

  private var hasOnlyFrozenInputs: Bool { inputs.allSatisfy(\.isFrozen) }

  final func add(dependent: Node) {
    if dependents == nil { dependents = Dependents() }
    dependents?.nodes.insert(dependent)
  }

  final func remove(dependent: Node) {
    dependents?.nodes.remove(dependent)
    if dependents?.nodes.isEmpty == true { dependents = nil }
  }

  /// Declares that the value will never change again, nor will any that follows only from such values.
  ///
  /// Frozen nodes detach. That breaks the retain cycles between inputs and their dependents.
  final func freeze() {
    var frozen: [(node: Node, wasAttached: Bool)] = [(self, isAttached)]
    attachment = .frozen
    while let (node, wasAttached) = frozen.popLast() {
      for case let dependent? in node.allDependents where !dependent.isFrozen && dependent.hasOnlyFrozenInputs {
        frozen.append((dependent, true))
        dependent.attachment = .frozen
      }
      var upstream: [Node] = []
      if wasAttached { node.unlink(upstream: &upstream) }
      for input in upstream { input.updateAttachment() }
      node.stopTracking()
    }
  }

  /// Freezes a source whose owner is being deallocated, perhaps on another thread.
  package nonisolated final func freezeLater() {
    AppClock.current.later { [weak self] in self?.freeze() }
  }
}

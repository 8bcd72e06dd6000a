extension Node {
  private var shouldBeAttached: Bool {
    !status.isFrozen && (status.hasSubscribers || status.isTracked || hasDependents)
  }

  /// Attaches or detaches this node, and then those upstream of it. Refresh a node before attaching it.
  @usableFromInline final func updateAttachment() {
    guard status.isAttached != shouldBeAttached else { return }
    var upstream: [Node] = []
    var constants: [Node] = []
    var next: Node? = self
    while let node = next {
      if node.status.isAttached != node.shouldBeAttached {
        node.status.isAttached.toggle()
        node.status.hasPendingChange = false
        if node.status.isAttached { node.link(upstream: &upstream) } else { node.unlink(upstream: &upstream) }
        if node.status.isAttached, !node.inputs.isEmpty {
          if node.hasOnlyFrozenInputs { constants.append(node) }
          // Then a closure upstream is still running, and nothing else would push its result here.
          if !node.isUpToDate { Propagation.postpone(node) }
        }
      }
      next = upstream.popLast()
    }
    // Freezing reaches only attached nodes, so those that were just attached have yet to learn of it.
    for node in constants where !node.status.isFrozen { node.freeze() }
  }

  private var hasOnlyFrozenInputs: Bool {
    for input in inputs where !input.status.isFrozen { return false }
    return true
  }

  final func add(dependent: Node) {
    if dependents == nil { dependents = Dependents() }
    dependents?.insert(dependent)
  }

  final func remove(dependent: Node) {
    guard let dependents else { return }
    dependents.remove(dependent)
    if dependents.isEmpty { self.dependents = nil }
  }

  /// Declares that the value will never change again, nor will any that follows only from such values.
  ///
  /// Frozen nodes detach. That breaks the retain cycles between inputs and their dependents.
  final func freeze() {
    status.isFrozen = true
    var pending = [self]
    while let node = pending.popLast() {
      for case let dependent? in node.allDependents
      where !dependent.status.isFrozen && dependent.hasOnlyFrozenInputs {
        dependent.status.isFrozen = true
        pending.append(dependent)
      }
      node.stopTracking()
    }
  }

  /// Freezes a source whose owner is being deallocated, perhaps on another thread.
  package nonisolated final func freezeLater() {
    Task { @MainActor [weak self] in self?.freeze() }
  }
}

// Observation never says that a tracker has ended, as one does when another property fires it or its view goes away. We
// can only ask a proxy whether it is still tracked. We ask at two moments:
//
// - Before a node is recomputed for a change, so that an unused node costs no time: `detachIfUnused()`.
// - A few nodes at a time, so that one whose inputs never change is still deallocated: `TrackedNodes.sweep()`.

extension Node {
  /// Records a read. If Observation is tracking it, the node is attached until it changes or the tracking ends.
  @usableFromInline final func track() {
    guard !status.isFrozen else { return }
    if let recorder = ReadRecorder.current { return recorder.add(self) }
    guard !ObservationProxy.isReadHidden else { return }
    guard changesWithEveryInput else { return trackItself() }
    guard ObservationProxy.isTrackingReads else { return }

    var visited: Set<ObjectIdentifier> = []
    var pending = inputs
    while let node = pending.popLast() {
      guard visited.insert(ObjectIdentifier(node)).inserted, !node.status.isFrozen else { continue }
      if node.changesWithEveryInput { pending += node.inputs } else { node.trackItself() }
    }
  }

  private func trackItself() {
    if let observationProxy {
      observationProxy.access()
      guard observationProxy.isTracked else { return }
    } else {
      guard let proxy = ObservationProxy.accessNew() else { return }
      observationProxy = proxy
      // The node may be a temporary of the view's.
      if inputs.isEmpty { proxy.keepUntilLaterTurn() }
    }
    guard !status.isTracked else { return }
    status.isTracked = true
    updateAttachment()
    // A source is attached to nothing, and the list would retain it.
    guard !inputs.isEmpty, status.isTracked else { return }
    TrackedNodes.insert(self)
    TrackedNodes.sweep()
  }

  final func stopTracking() {
    status.isTracked = false
    TrackedNodes.remove(self)
    updateAttachment()
  }

  /// Queues the notification of Observation's trackers. Each fires only once, so that ends the tracking.
  final func invalidateTrackers() {
    if let observationProxy, observationProxy.isTracked { Graph.enqueue { observationProxy.notifyTrackers() } }
    stopTracking()
  }

  /// Makes the views that read this node, or any downstream of it, read again, so that these nodes can be deallocated.
  final func invalidateAllDownstream() {
    for node in selfAndAllDownstream where node.status.isTracked { node.invalidateTrackers() }
  }

  /// This node, and the attached nodes that its changes can reach.
  final var selfAndAllDownstream: [Node] {
    var visited: Set<ObjectIdentifier> = []
    var nodes = [self]
    var index = 0
    while index < nodes.count {
      for case let dependent? in nodes[index].allDependents where visited.insert(ObjectIdentifier(dependent)).inserted {
        nodes.append(dependent)
      }
      index += 1
    }
    return nodes
  }

  /// Looks downstream until it finds one subscriber or live tracker, and detaches the dead ends that it meets first.
  final func detachIfUnused() {
    var path: [Node] = []
    var next: Node? = self
    while let node = next {
      if node.status.isTracked, node.observationProxy?.isTracked != true { node.stopTracking() }
      if node.status.hasSubscribers || node.status.isTracked || node.dependents?.usedAt == Graph.epoch {
        for node in path { node.dependents?.usedAt = Graph.epoch }
        return
      }
      if let dependent = node.anyDependent {
        path.append(node)
        next = dependent
      } else {
        node.updateAttachment()
        next = path.popLast()
      }
    }
  }
}

/// The derived nodes that are attached for Observation's sake.
@MainActor enum TrackedNodes {
  /// Each node's proxy holds its position here.
  ///
  /// Unchecked for the `rows` benchmarks. Safe: a node that is removed is still retained by the caller.
  @exclusivity(unchecked) private static var nodes: [Node] = []
  private static var sweepPosition = 0

  static var isEmpty: Bool { nodes.isEmpty }

  static func insert(_ node: Node) {
    node.observationProxy?.position = nodes.count
    nodes.append(node)
  }

  static func remove(_ node: Node) {
    guard let position = node.observationProxy?.position.take() else { return }
    let last = nodes.removeLast()
    guard last !== node else { return }
    nodes[position] = last
    last.observationProxy?.position = position
  }

  /// Goes on round the list, detaching the nodes that are no longer tracked, until it has passed a few that still are.
  static func sweep() {
    var liveCount = 0
    while liveCount < min(4, nodes.count) {
      if sweepPosition >= nodes.count { sweepPosition = 0 }
      let node = nodes[sweepPosition]
      if node.observationProxy?.isTracked == true {
        liveCount += 1
        sweepPosition += 1
      } else {
        node.stopTracking()
      }
    }
  }
}

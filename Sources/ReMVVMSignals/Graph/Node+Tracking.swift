// Observation never says that a tracker has ended, as one does when another property fires it or its view goes away. We
// can only ask a proxy whether it is still tracked. We ask at two moments:
//
// - Before a node is recomputed for a change, so that an unused node costs no time: `detachIfUnused()`.
// - A few nodes at a time, so that one whose inputs never change is still deallocated: `sweepTracked()`.

extension Node {
  /// Records a read. If Observation is tracking it, the node is attached until it changes or the tracking ends.
  @usableFromInline package final func track() {
    guard !isFrozen else { return }
    if let recorder = Graph.reader.recorder { return recorder.note(self) }
    guard !ObservationProxy.isReadHidden else { return }
    var node = self
    while node.changesWithEveryInput, node.inputs.count == 1 { node = node.inputs[0] }
    if node.changesWithEveryInput { node.trackInputs() } else if !node.isFrozen { node.trackItself() }
  }

  /// It does not first ask whether anyone is tracking. That takes a new proxy, which a view would keep for every read.
  private func trackInputs() {
    var visited: Set<ObjectIdentifier> = []
    var pending = inputs
    while let node = pending.popLast() {
      guard visited.insert(ObjectIdentifier(node)).inserted, !node.isFrozen else { continue }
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
    guard !isTracked else { return }
    isTracked = true
    updateAttachment()
    // A source is attached to nothing, and the list would retain it.
    guard !inputs.isEmpty, isTracked else { return }
    Graph.tracked.insert(self)
    Self.sweepTracked()
  }

  final func stopTracking() {
    isTracked = false
    Graph.tracked.remove(self)
    updateAttachment()
  }

  /// Queues the notification of Observation's trackers. Each fires only once, so that ends the tracking.
  final func invalidateTrackers() {
    if let observationProxy, observationProxy.isTracked { Graph.enqueue { observationProxy.notifyTrackers() } }
    stopTracking()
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
    guard !hasLostAllHandles else {
      // The views that read this node, or any downstream of it, read again, so that these nodes can be deallocated.
      for node in selfAndAllDownstream where node.isTracked { node.invalidateTrackers() }
      return
    }
    // A list's rows are two steps away, and finding one subscribed needs no path.
    if let near = anyDependent, near.hasSubscribers || near.anyDependent?.hasSubscribers == true { return }
    var path: [Node] = []
    var next: Node? = self
    while let node = next {
      if node.isTracked, node.observationProxy?.isTracked != true { node.stopTracking() }
      if node.hasSubscribers || node.isTracked || node.dependents?.usedAt == Graph.epoch {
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

  /// Goes on round the tracked nodes, detaching those that no longer are, until it has passed a few that still are.
  static func sweepTracked() {
    var liveCount = 0
    while liveCount < min(4, Graph.tracked.count), let node = Graph.tracked.nextInRotation() {
      if node.observationProxy?.isTracked == true { liveCount += 1 } else { node.stopTracking() }
    }
  }
}

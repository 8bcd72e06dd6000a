/// The value of a closure, whose inputs are whatever the closure last read, in that order.
///
/// The current values that it reads are ordinary inputs. All its `@Observable` properties are one more, `edits`, which
/// comes first.
///
/// The closure may guard a read, as in `isEmpty.value ? nil : first.value`, so an input must not be computed until
/// those before it are known to be unchanged. `Node+Refresh` stops at the first input that has changed, and
/// `Propagation` leaves inputs to be pulled: see `Status.mayBeGuarded`.
@MainActor final class ObservingNode<Value>: ValueNode<Value> {
  private let read: @MainActor () -> Value
  private let finishComputing: @MainActor (ValueNode<Value>, Value) -> Void
  private let edits = ObservedEdits()

  init(_ read: @escaping @MainActor () -> Value, store: @escaping @MainActor (ValueNode<Value>, Value) -> Void) {
    self.read = read
    finishComputing = store
    var nodes: [Node] = []
    let epoch = Graph.epoch
    super.init(inputs: [edits]) { [edits] in edits.track { ReadRecorder.record(into: &nodes, read) } }
    status.hasDynamicInputs = true
    follow(nodes, readSince: epoch)
  }

  /// Views track its inputs, as if they had run the closure. So a view that has gone retains nothing of the closure's.
  override var changesWithEveryInput: Bool { true }

  override func recompute() {
    var nodes: [Node] = []
    let epoch = Graph.epoch
    let new = edits.track { ReadRecorder.record(into: &nodes, read) }
    let old = follow(nodes.filter { !wouldFormCycle(with: $0) }, readSince: epoch)
    defer { extendLifetime(old) }
    let outdated = inputs.filter { !$0.isUpToDate }
    guard !Node.contains(inOrUpstreamOf: outdated, where: { $0.status.phase == .computing }) else {
      return discardResultAndRunLater()
    }
    if status.isAttached, !old.elementsEqual(inputs, by: ===) { ensurePropagation(despiteDropping: old) }
    finishComputing(self, new)
  }

  /// A new input was still being computed, so the closure was given its old value.
  private func discardResultAndRunLater() {
    didCompute(hasChanged: false)
    status.computedAt = .min
    Graph.epoch += 1
    if status.isAttached { Propagation.postpone(self) }
  }

  /// Returns the old inputs.
  @discardableResult private func follow(_ nodes: [Node], readSince epoch: Graph.Counter) -> [Node] {
    // Inputs that were recomputed as the closure read them are no reason to run it again, unless a source has changed.
    if Graph.epoch == epoch { status.computedAt = Graph.version }
    var pending = nodes
    while let node = pending.popLast() {
      guard !node.status.mayBeGuarded else { continue }
      node.status.mayBeGuarded = true
      pending += node.inputs
    }
    return replaceInputs(with: [edits] + nodes)
  }

  /// A read may recompute this node before a change has been propagated to it. If that run drops the input that the change
  /// would have come through, subscribers would never be notified. So the node arranges a visit of its own, at the same time.
  private func ensurePropagation(despiteDropping old: [Node]) {
    if Node.contains(inOrUpstreamOf: old, where: { ($0 as? ObservedEdits)?.isPropagationDue == true }) {
      edits.schedulePropagation()
    } else {
      Propagation.postpone(self)
    }
  }

  private func wouldFormCycle(with input: Node) -> Bool {
    // Nothing downstream of a node can be brought up to date while that is computing.
    guard !input.isUpToDate, Node.contains(inOrUpstreamOf: [input], where: { $0 === self }) else { return false }
    Misuse.report(
      "A `CurrentValue(observing:)` of \(Value.self) reads itself, so it was given its previous value.",
      remedy: "Read only values that do not depend on it.", at: CallSite(#fileID, #line))
    return true
  }
}

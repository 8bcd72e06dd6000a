/// The value of a closure, whose inputs are whatever the closure last read, in that order.
///
/// The current values that it reads are ordinary inputs. All its `@Observable` properties are one more, `edits`, which
/// comes first.
///
/// The closure may guard a read, as in `isEmpty.value ? nil : first.value`, so an input must not be computed until
/// those before it are known to be unchanged. `Node+Refresh` stops at the first input that has changed, and
/// `Propagation` leaves inputs to be pulled: see `mayBeGuarded`.
@MainActor final class ObservingNode<Value>: ValueNode<Value> {
  private let read: @MainActor () -> Value
  private let finishComputing: @MainActor (ValueNode<Value>, Value) -> Void
  private let edits: ObservedEdits = ObservedEdits(inputs: [])

  init(_ read: @escaping @MainActor () -> Value, store: @escaping @MainActor (ValueNode<Value>, Value) -> Void) {
    self.read = read
    finishComputing = store
    let nodes = NodeList()
    let epoch = Graph.epoch
    super.init(inputs: [edits]) { [edits] in edits.track(read, into: nodes) }
    follow(nodes.slots.compactMap { $0 }, readSince: epoch)
  }

  override var hasDynamicInputs: Bool { true }

  /// Views track its inputs, as if they had run the closure. So a view that has gone retains nothing of the closure's.
  override var changesWithEveryInput: Bool { true }

  override func recompute() {
    let nodes = NodeList()
    let epoch = Graph.epoch
    let new = edits.track(read, into: nodes)
    let old = follow(nodes.slots.compactMap { $0 }.filter { !wouldFormCycle(with: $0) }, readSince: epoch)
    defer { extendLifetime(old) }
    let outdated = inputs.filter { !$0.isUpToDate }
    guard !Node.contains(inOrUpstreamOf: outdated, where: { $0.phase == .computing }) else {
      return discardResultAndRunLater()
    }
    if isAttached, !old.elementsEqual(inputs, by: ===) { ensurePropagation(despiteDropping: old) }
    finishComputing(self, new)
  }

  /// A new input was still being computed, so the closure was given its old value.
  private func discardResultAndRunLater() {
    didCompute(hasChanged: false)
    computedAt = .min
    Graph.epoch += 1
    if isAttached { Graph.postponed.insert(self) }
  }

  /// Returns the old inputs.
  @discardableResult private func follow(_ nodes: [Node], readSince epoch: Graph.Counter) -> [Node] {
    // Inputs that were recomputed as the closure read them are no reason to run it again, unless a source has changed.
    if Graph.epoch == epoch { computedAt = Graph.version }
    var pending = nodes
    while let node = pending.popLast() {
      guard !node.mayBeGuarded else { continue }
      node.mayBeGuarded = true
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
      Graph.postponed.insert(self)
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

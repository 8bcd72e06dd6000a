import Observation

/// Makes whatever the closure of a `DerivedNode` reads an input of that node.
///
/// The node's inputs are, in this order: the closure's arguments, which never change; `edits`, which stands for all the
/// `@Observable` properties that it has read; and the current values that it has read, in the order of reading. A closure
/// that reads only its arguments has neither of the last two, and pays next to nothing.
///
/// The closure may guard a read, as in `isEmpty.value ? nil : first.value`, so an input must not be computed until
/// those before it are known to be unchanged. `Node+Refresh` stops at the first input that has changed, and
/// `Propagation` leaves inputs to be pulled: see `mayBeGuarded`.
///
/// An incremental closure, as of a live list, builds on its earlier runs, and so depends on what any of them has read.
/// When some of that changes, it has to start afresh.
@MainActor @usableFromInline final class ClosureReads {
  let argumentCount: Int
  /// How many runs may add to what earlier ones have read, before one has to start afresh. Each keeps some memory.
  var incrementalLimit: Int?
  /// Whether the run in progress may not build on earlier ones.
  private(set) var isFreshRun: Bool = true

  private(set) var edits: ObservedEdits?
  /// The current values that the run in progress has read.
  private var nodes: NodeList?
  /// Those of the runs since the last fresh one, and of the closures that ran inside them.
  private var cancellers: [TrackerCanceller] = []
  private var incrementCount: Int = 0
  /// The node's `computedAt` as the last run ended.
  private var lastRunAt: Graph.Counter = .min
  /// `Graph.version` and `Graph.epoch` as the run in progress began.
  private var start: (version: Graph.Counter, epoch: Graph.Counter) = (0, 0)

  @usableFromInline init(argumentCount: Int) {
    self.argumentCount = argumentCount
    if argumentCount == 0 { edits = ObservedEdits(inputs: []) }
  }

  func note(_ node: Node) {
    if nodes == nil { nodes = NodeList() }
    nodes?.insert(node)
  }

  /// Whether the first `count` inputs, which are up to date, show that the closure may not read the others again.
  func mayDropInputs(of node: Node, after count: Int) -> Bool {
    if count > argumentCount { return node.inputs[count - 1].changedAt > node.computedAt }
    guard count == argumentCount, incrementalLimit == nil else { return false }
    return node.inputs[..<count].contains { $0.changedAt > node.computedAt }
  }

  // MARK: Running

  /// - Parameter inputs: The node's, or none for its first run.
  @usableFromInline func run<Value>(_ closure: () -> Value, with inputs: [Node]) -> Value {
    begin(with: inputs)
    let outer = Graph.reader
    var reader = Reader(closure: self, isInsideView: outer.isInsideView, duplicate: outer.duplicate)
    if edits != nil, outer.closure == nil { reader.isInsideView = ObservationProxy.isTrackingReads }
    // An enclosing tracker sees every access too. Cancelling would refresh its view, perhaps again and again.
    let canceller = edits == nil || reader.isInsideView ? nil : TrackerCanceller()
    defer { if edits != nil { keep(canceller, sharingWith: outer.closure) } }
    // Observation asks for `onChange` only if something was accessed.
    return withObservationTracking(
      {
        canceller?.access()
        return reader.read(closure)
      }, onChange: makeOnChange())
  }

  private func begin(with inputs: [Node]) {
    start = (Graph.version, Graph.epoch)
    isFreshRun = inputs.isEmpty || incrementCount >= incrementalLimit ?? 0
    guard inputs.count > argumentCount else { return }
    if inputs[argumentCount...].contains(where: { $0.changedAt > lastRunAt }) { isFreshRun = true }
    guard isFreshRun else { return }
    incrementCount = 0
    edits?.willRunAfresh()
    extendLifetime(exchange(&cancellers, with: []))
  }

  private func makeOnChange() -> @Sendable () -> Void {
    let edits = edits ?? ObservedEdits(inputs: [])
    self.edits = edits
    incrementCount += 1
    return edits.makeOnChange()
  }

  /// The tracker of an enclosing closure has seen the cancellers too, and must not be fired while it is still needed.
  private func keep(_ canceller: TrackerCanceller?, sharingWith outer: ClosureReads?) {
    if let canceller { cancellers.append(canceller) }
    outer?.cancellers += cancellers
  }

  // MARK: After a run

  /// Gives `node` the inputs that the run has read, and then calls `store`, unless the result has to be discarded.
  ///
  /// `store` is told whether the run has only repeated the last one, in case that was too early. See `ObservedEdits`.
  @usableFromInline func finishRun(of node: Node, store: (_ isRepeat: Bool) -> Void) {
    guard edits != nil || nodes != nil || node.inputs.count > argumentCount else {
      lastRunAt = node.computedAt
      return store(false)
    }
    let old = follow(takeReadNodes(of: node), in: node)
    defer { extendLifetime(old) }
    let outdated = node.inputs.filter { !$0.isUpToDate }
    guard !Node.contains(inOrUpstreamOf: outdated, where: { $0.phase == .computing }) else {
      return discardResultAndRunLater(node)
    }
    if node.isAttached, !old.elementsEqual(node.inputs, by: ===) { ensurePropagation(to: node, despiteDropping: old) }
    let previous = exchange(&lastRunAt, with: node.computedAt)
    store(edits?.wasMarkedForRepeat == true && node.inputs.allSatisfy { $0 === edits || $0.changedAt <= previous })
  }

  @usableFromInline func finishFirstRun(of node: Node) {
    node.computedAt = start.version
    node.checkedAt = .min
    if edits != nil || nodes != nil { _ = follow(takeReadNodes(of: node), in: node) }
    lastRunAt = node.computedAt
  }

  private func takeReadNodes(of node: Node) -> [Node] {
    let read = (nodes.take()?.slots ?? []).compactMap { $0 }.filter { !isOwnEffect($0) && !formsCycle($0, with: node) }
    guard !isFreshRun else { return read }
    let earlier = node.inputs[argumentCount...].filter { $0 !== edits }
    let known = read.isEmpty ? [] : Set(earlier.map(ObjectIdentifier.init))
    let added = read.filter { !known.contains(ObjectIdentifier($0)) }
    if !added.isEmpty { incrementCount += 1 }
    return earlier + added
  }

  /// Returns the old inputs.
  private func follow(_ read: [Node], in node: Node) -> [Node] {
    // Inputs that were recomputed as the closure read them are no reason to run it again, unless a source has changed.
    if Graph.epoch == start.epoch { node.computedAt = Graph.version }
    var pending = read
    while let input = pending.popLast() {
      guard !input.mayBeGuarded else { continue }
      input.mayBeGuarded = true
      pending += input.inputs
    }
    return node.replaceInputs(with: node.inputs[..<argumentCount] + (edits.map { [$0] } ?? []) + read)
  }

  /// A new input was still being computed, so the closure was given its old value.
  private func discardResultAndRunLater(_ node: Node) {
    node.didCompute(hasChanged: false)
    node.computedAt = .min
    lastRunAt = .min
    Graph.epoch += 1
    if node.isAttached { Graph.postponed.insert(node) }
  }

  /// A read may recompute a node before a change has been propagated to it. If that run drops the input that the change
  /// would have come through, subscribers would never be notified. So the node arranges a visit of its own, at the same
  /// time.
  private func ensurePropagation(to node: Node, despiteDropping old: [Node]) {
    guard Node.contains(inOrUpstreamOf: old, where: { ($0 as? ObservedEdits)?.isPropagationDue == true }) else {
      return Graph.postponed.insert(node)
    }
    let edits = edits ?? ObservedEdits(inputs: [])
    if self.edits == nil {
      self.edits = edits
      _ = follow(Array(node.inputs[argumentCount...]), in: node)
    }
    edits.schedulePropagation()
  }

  /// Whether the closure has itself changed `input`, as `calls.value += 1` does. Following that would never end.
  private func isOwnEffect(_ input: Node) -> Bool {
    argumentCount > 0 && Graph.epoch != start.epoch
      && Node.contains(inOrUpstreamOf: [input]) { $0.inputs.isEmpty && $0.changedAt > start.version }
  }

  private func formsCycle(_ input: Node, with node: Node) -> Bool {
    // Nothing downstream of a node can be brought up to date while that is computing.
    guard !input.isUpToDate, Node.contains(inOrUpstreamOf: [input], where: { $0 === node }) else { return false }
    Misuse.report(
      "A current value reads itself, so its closure was given the previous value.",
      remedy: "Read only values that do not depend on it.", at: CallSite(#fileID, #line))
    return true
  }
}

/// A current value's place in the graph, whatever its type.
///
/// Values are pulled and changes are pushed. Each part has a file:
///
/// - `Node+Refresh`: a read recomputes what is stale, inputs first, so no reader sees an old value beside a new one.
/// - `Node+Attachment`: a node is attached to its inputs only while someone needs to be notified of its changes.
/// - `Node+Tracking`: which nodes Observation is tracking.
/// - `Propagation`: a source's change is pushed through the attached nodes, which queue their deliveries.
/// - `Delivery`: the queued values are given to subscribers.
///
/// Invariants:
///
/// 1. The graph has no cycles. Inputs exist before their node and never change, except for what a closure reads.
///    `ClosureReads` refuses one that depends on its node.
/// 2. A node is stale exactly if an input's `changedAt` is later than its `computedAt`. Only a stale node is recomputed,
///    so a closure runs at most once for each change of its inputs, however many paths lead to it.
/// 3. If `checkedAt` is at least `Graph.epoch`, neither the node nor anything upstream of it is stale.
/// 4. A node is attached exactly if it is not frozen, and has a subscriber, a dependent or a tracker. Only an attached
///    node is retained by its inputs, or costs time when they change.
/// 5. An attached node that has changed stays `.changed` until propagation reaches it, even if a read was first.
/// 6. A closure, an `==` or a `deinit` may call anything. So none runs during an access to a node's property, and an old
///    value is released only once its node is consistent again.
/// 7. A graph may be as deep as the user's data, so nothing is recursive, not even deallocation. The exception is a
///    chain of closures that read one another's results.
///
/// Swift never specialises an override in a generic class, so the hot ones call a closure that an inlinable initialiser
/// made.
@MainActor @usableFromInline package class Node {
  enum Phase {
    case idle
    /// Its closure is running.
    case computing
    /// A reducer is changing this source's value in place.
    case editing
    /// This source has a new value that can be read, but that no subscriber may be given yet.
    case committing
  }

  enum Attachment {
    case detached
    case attached
    /// Attached, with a change that has not been passed on.
    case changed
    /// Detached, and never to change again.
    case frozen
  }

  // Is its value up to date?

  /// The `Graph.version` at which the value last changed.
  final var changedAt: Graph.Counter = 0
  /// The `Graph.version` at which the last computation began.
  final var computedAt: Graph.Counter
  /// The `Graph.epoch` at which the node was last known to be up to date. An idle source always is.
  final var checkedAt: Graph.Counter

  // Who needs to know when it changes?

  /// Unchecked for `slices`. Safe: a subscriber is retained by its scope while it is removed.
  @exclusivity(unchecked) final var subscribers: SubscriberList<Subscriber> = SubscriberList()
  final var attachment: Attachment = .detached
  final var phase: Phase = .idle
  /// Whether Observation was tracking it when that was last checked.
  final var isTracked: Bool = false
  /// Whether a closure has ever read it, or a node downstream of it. That closure may not want it computed.
  final var mayBeGuarded: Bool = false
  /// The newest delivery, until it has finished.
  final var lastDelivery: Delivery?
  /// `nil` while there are none, which is true of most nodes.
  final var dependents: Dependents?

  /// Safe from any thread: off the main actor, only its last owner uses it.
  /// Subclasses must not retain an input that has inputs of its own in any other way.
  /// Unchecked for `slices`. Safe: the old inputs are moved out before they are released.
  @exclusivity(unchecked) @usableFromInline nonisolated(unsafe) private(set) final var inputs: [Node]
  /// `nil` until Observation first tracks the node.
  final var observationProxy: ObservationProxy?
  /// `nil` unless it is a shared selection, or has some.
  private(set) final var shared: SharedNodes?

  @usableFromInline init(inputs: [Node]) {
    self.inputs = inputs
    computedAt = Graph.version
    checkedAt = inputs.isEmpty ? .max : .min
  }

  final var isAttached: Bool { attachment == .attached || attachment == .changed }
  final var isFrozen: Bool { attachment == .frozen }
  final var hasSubscribers: Bool { subscribers.count > 0 }

  deinit {
    releaseWithoutRecursion(exchange(&inputs, with: [])) { $0.inputs }
  }

  /// Changes the inputs, which must have just been read, and returns the old ones for the caller to release.
  @discardableResult final func replaceInputs(with new: [Node]) -> [Node] {
    let old = exchange(&inputs, with: new)
    guard isAttached, !old.elementsEqual(new, by: ===) else { return old }

    // The new ones are attached first, so that whatever is upstream of both stays attached.
    for input in new { input.add(dependent: self) }
    for input in new { input.updateAttachment() }
    let kept = Set(new.map(ObjectIdentifier.init))
    for input in old where !kept.contains(ObjectIdentifier(input)) {
      input.remove(dependent: self)
      input.updateAttachment()
    }
    return old
  }

  /// The one node for `key` among those that select from this node.
  @usableFromInline final func sharedNode<Shared: Node>(for key: AnyKeyPath, make: () -> Shared) -> Shared {
    refresh()
    let nodes = shared ?? SharedNodes()
    shared = nodes
    if let node = nodes.node(for: key) as? Shared { return node }
    let node = make()
    node.shared = SharedNodes(key: key)
    nodes.insert(node, for: key)
    return node
  }

  static func contains(inOrUpstreamOf nodes: [Node], where predicate: (Node) -> Bool) -> Bool {
    var visited: Set<ObjectIdentifier> = []
    var pending = nodes
    while let node = pending.popLast() {
      guard visited.insert(ObjectIdentifier(node)).inserted else { continue }
      if predicate(node) { return true }
      pending += node.inputs
    }
    return false
  }

  /// Whether a store that it is made from has begun an era after `era`.
  package final func hasNewData(since era: Int) -> Bool {
    era != Origin.presentEra && Self.contains(inOrUpstreamOf: [self]) { $0.era > era }
  }

  // MARK: For subclasses

  package var era: Int {
    get { 0 }
    set {}
  }

  /// Computes the value from inputs that are up to date, and calls `didCompute`.
  func recompute() { didCompute(hasChanged: true) }

  /// The current value, for the subscribers.
  func makeDelivery() -> Delivery? { nil }

  /// Whether it changes whenever an input does. Then Observation can track the inputs, and leave it unattached.
  var changesWithEveryInput: Bool { false }

  /// Whether the first `count` inputs show that its closure may not read the others again. See `ClosureReads`.
  func mayDropInputs(after count: Int) -> Bool { false }

  /// Whether no `CurrentValue` refers to the node any more, so that only Observation's past readers still depend on it.
  var hasLostAllHandles: Bool { false }

  /// Where asking again finds this same value, if anywhere: a key path or an id, in its input or in a model.
  var place: (owner: AnyObject, key: AnyHashable)? { shared?.key.map { (inputs[0], $0) } }

  var hasDependents: Bool { dependents != nil }

  /// One dependent, found in constant time.
  var anyDependent: Node? { dependents?.nodes.slots.last ?? nil }

  /// Every dependent, with `nil` in unused places.
  var allDependents: [Node?] { dependents?.nodes.slots ?? [] }

  /// The dependents that the pending change may affect.
  func dependentsAffectedByChange() -> [Node?] { allDependents }

  /// Called on a `RowIndexNode` when its collection has been replaced by an equal one.
  func inputWasReplacedSilently() {}

  /// Becomes a dependent of the nodes that push changes to this one, and adds them to `upstream`, the first one last.
  func link(upstream: inout [Node]) {
    for input in inputs { input.add(dependent: self) }
    upstream += inputs.reversed()
  }

  /// Undoes `link`.
  func unlink(upstream: inout [Node]) {
    for input in inputs { input.remove(dependent: self) }
    upstream += inputs
  }
}

/// The nodes that are attached to one node, and what searches through them have found.
@MainActor final class Dependents {
  let nodes: NodeList = NodeList()
  /// The one that selects rows from the node, if there is one.
  var rowIndex: Node?
  /// The `Graph.epoch` at which a subscriber or a live tracker was last found downstream.
  var usedAt: Graph.Counter = .min
  /// The `Graph.epoch` at which a propagation last passed through without computing the node.
  var visitedAt: Graph.Counter = .min
}

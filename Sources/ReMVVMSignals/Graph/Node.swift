/// A current value's place in the graph, whatever its type.
///
/// Values are pulled: `refresh` brings a node up to date from its inputs, so no reader ever sees a mixed pair. Changes
/// are pushed, but only along edges that someone needs: a node is attached to its inputs only while it has a subscriber,
/// an attached dependent or an Observation reader.
///
/// Swift never specialises an override in a generic class, so the hot ones call a closure that an inlinable initialiser
/// made. Exclusivity is unchecked, since no other code runs during an access; but see `isBeingEdited`.
@MainActor @usableFromInline package class Node {
  @usableFromInline final let inputs: [Node]
  /// The `Graph.epoch` of the last change of value, and of the last look at the inputs.
  @exclusivity(unchecked) @usableFromInline final var changedAt = 0
  @exclusivity(unchecked) private var checkedAt = Graph.epoch
  /// Made when first needed, which for most nodes is never.
  @exclusivity(unchecked) private var dependents: Dependents?
  @exclusivity(unchecked) private var observationProxy: ObservationProxy?

  @exclusivity(unchecked) @usableFromInline final var hasListeners = false
  @exclusivity(unchecked) @usableFromInline final var isAttached = false
  @exclusivity(unchecked) private var isWatched = false
  /// Whether the value has changed since it was last announced.
  @exclusivity(unchecked) private var hasPendingChange = false
  @exclusivity(unchecked) private var isFrozen = false
  /// Set while a reducer has the value, which is the one long access. It stands in for Swift's far slower check.
  @exclusivity(unchecked) @usableFromInline final var isBeingEdited = false

  @usableFromInline init(inputs: [Node]) {
    self.inputs = inputs
  }

  // MARK: For subclasses

  /// Works the value out again from fresh inputs, and says whether it changed.
  func recompute() -> Bool { true }

  /// Queues the current value for the current subscribers.
  func enqueueDelivery() {}

  /// Whether nobody can read the node again, so that only Observation's past readers still depend on it.
  var hasLostAllHandles: Bool { false }

  var hasDependents: Bool { dependents != nil }

  var allDependents: [Node] { dependents?.all ?? [] }

  func tellDependents() {
    dependents?.visit { $0.inputDidChange() }
  }

  func link() {
    // An input may freeze as it attaches, and unlink this node from all of them.
    for input in inputs { input.add(dependent: self) }
    for input in inputs { input.updateAttachment() }
  }

  func unlink() {
    for input in inputs { input.remove(dependent: self) }
  }

  // MARK: Pulling

  @inlinable final func checkAccess() {
    if isBeingEdited { fatalError("A reducer read its own store. Use the state that it is given instead.") }
  }

  @usableFromInline final func refresh() {
    checkAccess()
    let lastCheck = checkedAt
    guard lastCheck != Graph.epoch else { return }
    checkedAt = Graph.epoch
    var isStale = false
    for input in inputs {
      input.refresh()
      isStale = isStale || input.changedAt > lastCheck
    }
    if isStale, recompute() { noteChange() }
  }

  private func noteChange() {
    changedAt = checkedAt
    hasPendingChange = true
  }

  // MARK: Pushing

  /// Queues the notifications for a change of this node, and for all that follow from it.
  final func propagate() {
    hasPendingChange = false
    if hasListeners { enqueueDelivery() }
    tellDependents()
    if isWatched { invalidateReaders() }
  }

  final func inputDidChange() {
    if !hasListeners, hasLostAllHandles { dropReaders() }
    guard isAttached else { return }
    if inputs.count > 1 { refresh() }
    catchUp { recompute() }
  }

  /// Takes in a change of the only input, unless a reader has pulled it in already, and passes on any news.
  @usableFromInline final func catchUp(by recompute: () -> Bool) {
    if checkedAt != Graph.epoch {
      checkedAt = Graph.epoch
      if recompute() { noteChange() }
    }
    if hasPendingChange { propagate() }
  }

  // MARK: Attachment

  /// Attaches or detaches the node, according to whether anyone needs to hear of its changes. It must be fresh.
  @usableFromInline final func updateAttachment() {
    guard isAttached != (!isFrozen && (isWatched || hasListeners || hasDependents)) else { return }
    isAttached.toggle()
    guard isAttached else { return unlink() }
    hasPendingChange = false
    link()
    if !inputs.isEmpty { freezeIfInputsAre() }
  }

  final func add(dependent: Node) {
    if dependents == nil { dependents = Dependents() }
    dependents?.insert(dependent)
  }

  final func remove(dependent: Node) {
    dependents?.remove(dependent)
    if dependents?.isEmpty == true { dependents = nil }
    updateAttachment()
  }

  /// Declares that the value will never change again, which breaks the cycles that attachment makes.
  final func freeze() {
    isFrozen = true
    for dependent in allDependents { dependent.freezeIfInputsAre() }
    updateAttachment()
  }

  /// Freezes a source whose owner is being freed, perhaps on another thread.
  package nonisolated final func freezeLater() {
    Task { @MainActor [weak self] in self?.freeze() }
  }

  private func freezeIfInputsAre() {
    if !isFrozen, inputs.allSatisfy(\.isFrozen) { freeze() }
  }

  // MARK: Observation

  /// Notes a read. Nothing tells us whether anyone is tracking it, so the node stays attached until its next change.
  @usableFromInline func track() {
    if observationProxy == nil { observationProxy = ObservationProxy() }
    observationProxy?.access()
    isWatched = true
    updateAttachment()
  }

  private func invalidateReaders() {
    isWatched = false
    updateAttachment()
    Graph.enqueue { [observationProxy] in observationProxy?.signal() }
  }

  /// Has the readers of this node and of all that follow it read again, so that these nodes can be freed.
  private func dropReaders() {
    for dependent in allDependents where dependent.isAttached { dependent.dropReaders() }
    if isWatched { invalidateReaders() }
  }
}

/// The start of a graph: the value of a `ValueSignal`, or the state of a store.
///
/// A signal calls `set`. A store calls `beginCommit`, then `edit` for each reducer, then `endCommit`, and runs its commit
/// hook in between.
@MainActor @usableFromInline package final class SourceNode<Value>: ValueNode<Value> {
  /// For a store's state, the era that began with its last clear or switch of account.
  private var lastEra: Int = 0

  package override var era: Int {
    get { lastEra }
    set { lastEra = newValue }
  }

  @inlinable package init(_ value: Value) {
    super.init(inputs: []) { value }
  }

  @inlinable func set(_ new: Value) {
    // The old value is released last, since its `deinit` may use this node.
    let old = exchange(&storage, with: .some(new))
    didSet()
    extendLifetime(old)
  }

  /// Moves the value out for `body` to change, so that its arrays are not copied, and no access is open meanwhile.
  ///
  /// A read of this node, or of one downstream, stops the program until it is back. The new epoch makes every such read
  /// come as far as this node, even one that has a cached value.
  @inlinable package func edit(_ body: @MainActor (inout Value) -> Void) {
    guard var value = storage.take() else { Self.stopForReadDuringEdit() }
    setEditing(true)
    body(&value)
    storage = .some(consume value)
    setEditing(false)
  }
}

// The part of a source that does not depend on its type.
extension Node {
  /// From here until `endCommit`, changes can be read everywhere, but no subscriber is given them.
  package final func beginCommit() {
    phase = .committing
    checkedAt = .min
  }

  package final func endCommit() {
    phase = .idle
    checkedAt = .max
    if isAttached { Propagation.start(from: self) } else { Propagation.resumePostponed() }
  }

  @usableFromInline final func setEditing(_ isEditing: Bool) {
    if isEditing { markChanged() }
    phase = isEditing ? .editing : .committing
  }

  @usableFromInline final func didSet() {
    markChanged()
    if isAttached { Propagation.start(from: self) }
  }

  final func markChanged() {
    changedAt = Graph.nextVersion()
    Graph.epoch += 1
  }
}

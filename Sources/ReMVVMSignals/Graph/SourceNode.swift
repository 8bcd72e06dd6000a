/// The start of a graph: the value of a `ValueSignal`, or the state of a store.
///
/// A signal calls `set`. A store calls `beginCommit`, then `edit` for each reducer, then `endCommit`, and runs its commit
/// hook in between.
@MainActor @usableFromInline package final class SourceNode<Value>: ValueNode<Value> {
  @inlinable package init(_ value: Value) {
    super.init(inputs: []) { value }
  }

  @inlinable package var isCommitting: Bool { status.phase != .idle }

  @inlinable func set(_ new: Value) {
    // The old value is released last, since its `deinit` may use this node.
    let old = exchange(&storage, with: .some(new))
    markChanged()
    if status.isAttached { Propagation.start(from: self) }
    extendLifetime(old)
  }

  /// From here until `endCommit`, changes can be read everywhere, but no subscriber is given them.
  @inlinable package func beginCommit() {
    status.phase = .committing
    status.checkedAt = Status.neverChecked
  }

  /// Moves the value out for `body` to change, so that its arrays are not copied, and no access is open meanwhile.
  ///
  /// A read of this node, or of one downstream, stops the program until it is back. The new epoch makes every such read
  /// come as far as this node, even one that has a cached value.
  @inlinable package func edit<Result>(_ body: @MainActor (inout Value) -> Result) -> Result {
    guard var value = storage.take() else { Self.stopForReadDuringEdit() }
    markChanged()
    status.phase = .editing
    let result = body(&value)
    storage = .some(value)
    status.phase = .committing
    return result
  }

  @inlinable package func endCommit() {
    status.phase = .idle
    status.checkedAt = Status.alwaysUpToDate
    if status.isAttached { Propagation.start(from: self) } else if status.isInput { Propagation.resumePostponed() }
  }

  @inlinable func markChanged() {
    status.changedAt = Graph.nextVersion()
    if status.isInput { Graph.epoch += 1 }
  }
}

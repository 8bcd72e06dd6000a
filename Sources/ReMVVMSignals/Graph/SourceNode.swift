/// The start of a graph: the value of a `ValueSignal`, or the state of a store.
///
/// A signal calls `set`. A store calls `beginCommit`, then `edit` for each reducer, then `endCommit`, and runs its commit
/// hook in between.
@MainActor @usableFromInline package final class SourceNode<Value>: ValueNode<Value> {
  @inlinable package init(_ value: Value) {
    super.init(inputs: []) { value }
  }

  @inlinable package var current: Value {
    if status.phase == .editing { Self.stopForReadDuringEdit() }
    return value
  }

  @inlinable package var isCommitting: Bool { status.phase != .idle }

  @inlinable func set(_ new: Value) {
    // The old value is released last, since its `deinit` may use this node.
    let old = exchange(&value, with: new)
    markChanged()
    if status.isAttached { Propagation.start(from: self) }
    withExtendedLifetime(old) {}
  }

  /// From here until `endCommit`, changes can be read everywhere, but no subscriber is given them.
  @inlinable package func beginCommit() {
    status.phase = .committing
    status.checkedAt = .min
  }

  /// Changes the value in place. This is the one access in which user code runs. Any read of this node, or of one
  /// downstream, stops the program meanwhile: the new epoch makes each of them come here and find the phase.
  @inlinable package func edit<Result>(_ body: (inout Value) -> Result) -> Result {
    markChanged()
    status.phase = .editing
    let result = body(&value)
    status.phase = .committing
    return result
  }

  @inlinable package func endCommit() {
    status.phase = .idle
    status.checkedAt = .max
    if status.isAttached { Propagation.start(from: self) }
  }

  @inlinable func markChanged() {
    status.changedAt = Graph.nextVersion()
    if status.isInput { Graph.epoch += 1 }
  }
}

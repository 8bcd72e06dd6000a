/// A value that a closure computes from other nodes. The closure must capture them `unowned`; see `Node.inputs`.
@MainActor @usableFromInline final class DerivedNode<Value>: ValueNode<Value> {
  @usableFromInline let compute: @MainActor (DerivedNode) -> Void
  @usableFromInline let compares: Bool
  /// `nil` for a node that can be found again without a handle.
  private var handleToken: Weak<HandleToken>?

  /// Makes a node that changes whenever an input does.
  @inlinable init(inputs: [Node], derive: @escaping @MainActor () -> Value) {
    // Whoever happens to read a stale node has not read what its closure reads.
    compute = { $0.store(withoutTracking(derive)) }
    compares = false
    super.init(inputs: inputs, firstValue: derive)
  }

  /// Makes a node that changes only when the result does.
  @inlinable init(inputs: [Node], comparing derive: @escaping @MainActor () -> Value) where Value: Equatable {
    compute = { $0.storeComparing(withoutTracking(derive)) }
    compares = true
    super.init(inputs: inputs, firstValue: derive)
  }

  /// Makes the first `CurrentValue`, or handle, for a node that nobody can find again without one.
  @usableFromInline func makeHandle(with inputTokens: [HandleToken?]) -> CurrentValue<Value> {
    let token = HandleToken(inputs: inputTokens.compactMap { $0 })
    handleToken = Weak(token)
    return CurrentValue(self, handleToken: token)
  }

  override var changesWithEveryInput: Bool { !compares }

  override var hasLostAllHandles: Bool { handleToken.map { $0.object == nil } ?? false }

  override func recompute() {
    compute(self)
  }
}

extension ValueNode {
  @inlinable final func mapped<Output>(_ transform: @escaping @MainActor (Value) -> Output) -> DerivedNode<Output> {
    DerivedNode(inputs: [self]) { [unowned self] in transform(value) }
  }
}

/// Retained by every handle on, and every subscription to, a derived node or anything downstream of it.
///
/// A view may derive new nodes each time it is drawn, and its earlier trackers may never fire. Once the token is gone,
/// the graph fires them at the next change of the node's inputs, and the nodes are deallocated.
@usableFromInline package final class HandleToken {
  private var inputs: [HandleToken]

  fileprivate init(inputs: [HandleToken]) {
    self.inputs = inputs
  }

  deinit {
    releaseWithoutRecursion(exchange(&inputs, with: [])) { $0.inputs }
  }
}

/// A value that a closure computes from its arguments, and from whatever else it reads. See `ClosureReads`.
///
/// The closure must capture the nodes of its arguments `unowned`; see `Node.inputs`.
@MainActor @usableFromInline final class DerivedNode<Value>: ValueNode<Value> {
  @usableFromInline let reads: ClosureReads
  @usableFromInline let compute: @MainActor (DerivedNode) -> Void
  @usableFromInline let compares: Bool
  /// `nil` for a node that can be found again without a handle.
  private var handleToken: Weak<HandleToken>?
  /// Set if the closure reads one property of a model.
  var property: (model: Weak<AnyObject>, keyPath: AnyKeyPath)?

  /// Makes a node that changes whenever an input does.
  @inlinable init(inputs: [Node], derive: @escaping @MainActor () -> Value) {
    let reads = ClosureReads(argumentCount: inputs.count)
    self.reads = reads
    compute = { node in
      let new = reads.run(derive, with: node.inputs)
      reads.finishRun(of: node) { node.store(new, hasChanged: !$0 || !StoredValues.areSame(node.value, new)) }
    }
    compares = false
    super.init(inputs: inputs) { reads.run(derive, with: []) }
    reads.finishFirstRun(of: self)
  }

  /// Makes a node that changes only when the result does.
  @inlinable init(inputs: [Node], reads: ClosureReads? = nil, comparing derive: @escaping @MainActor () -> Value)
  where Value: Equatable {
    let reads = reads ?? ClosureReads(argumentCount: inputs.count)
    self.reads = reads
    compute = { node in
      let new = reads.run(derive, with: node.inputs)
      reads.finishRun(of: node) { _ in node.storeComparing(new) }
    }
    compares = true
    super.init(inputs: inputs) { reads.run(derive, with: []) }
    reads.finishFirstRun(of: self)
  }

  /// Makes the first `CurrentValue`, or handle, for a node that nobody can find again without one.
  @usableFromInline func makeHandle(with inputTokens: [HandleToken?]) -> CurrentValue<Value> {
    let token = HandleToken(inputs: inputTokens.compactMap { $0 })
    handleToken = Weak(token)
    return CurrentValue(self, handleToken: token)
  }

  /// Views track the inputs of a closure with no arguments as if they had run it, so they see an edit as it is made.
  override var changesWithEveryInput: Bool { !compares || reads.argumentCount == 0 }

  override func mayDropInputs(after count: Int) -> Bool { reads.mayDropInputs(of: self, after: count) }

  override var place: (owner: AnyObject, key: AnyHashable)? {
    guard let property, let model = property.model.object else { return super.place }
    return (model, property.keyPath)
  }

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
  private let owner: AnyObject?

  init(inputs: [HandleToken], owner: AnyObject? = nil) {
    self.inputs = inputs
    self.owner = owner
  }

  deinit {
    releaseWithoutRecursion(exchange(&inputs, with: [])) { $0.inputs }
  }
}

/// A node with a value.
@MainActor @usableFromInline package class ValueNode<Value>: Node {
  /// `nil` while a reducer has taken the value out to edit it.
  ///
  /// Unchecked for `slices`. Safe: a value is only copied or moved, so no code runs during an access.
  @exclusivity(unchecked) @usableFromInline final var storage: Value?

  /// Brings the inputs up to date before it computes the first value.
  @inlinable init(inputs: [Node], firstValue: () -> Value) {
    for input in inputs { input.refresh() }
    super.init(inputs: inputs)
    storage = .some(firstValue())
  }

  /// A copy of the value. It may be stale until `refresh()`, unless the node is a source.
  @inlinable package final var value: Value {
    guard let storage else { Self.stopForReadDuringEdit() }
    return storage
  }

  override func makeDelivery() -> Delivery? { ValueDelivery(of: self) }

  @inlinable final func subscribe(in scope: Scope, _ receive: @escaping @MainActor (Value) -> Void) {
    // Safe: a node's subscribers are given only its own deliveries.
    subscribe(in: scope, toDeliveries: { receive(unsafeDowncast($0, to: ValueDelivery<Value>.self).value) })
  }

  /// Ends a computation.
  @inlinable final func store(_ new: Value, hasChanged: Bool) {
    let old = exchange(&storage, with: .some(new))
    didCompute(hasChanged: hasChanged)
    extendLifetime(old)
  }

  /// Ends a computation whose result counts as a change only if it differs.
  ///
  /// An equal value is stored too. It shares its storage with the source, so the next comparison finds the same bits.
  @inlinable @inline(__always) final func storeComparing(_ new: consuming Value) where Value: Equatable {
    guard let old = exchange(&storage, with: .some(copy new)) else { return didCompute(hasChanged: true) }
    didCompute(hasChanged: !isUnchanged(old, new))
    extendLifetime(old)
  }
}

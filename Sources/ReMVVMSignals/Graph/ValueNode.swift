/// A node with its value and its subscribers.
@MainActor @usableFromInline package class ValueNode<Value>: Node {
  // Unchecked for the `slices` and `rows` benchmarks. Safe, since no access releases anything: a value is only copied or
  // moved, in or out, and old subscribers and deliveries are still retained elsewhere when they are replaced.

  /// `nil` while a reducer has taken the value out to edit it.
  @exclusivity(unchecked) @usableFromInline final var storage: Value?
  @exclusivity(unchecked) @usableFromInline final var subscribers = Subscribers<Value>()
  /// The newest delivery, until it has finished.
  @exclusivity(unchecked) @usableFromInline final var lastDelivery: Delivery<Value>?

  /// Made by the first selection of a part of this value.
  @usableFromInline final var shared: SharedNodes?
  @usableFromInline final let enqueue: @MainActor (ValueNode) -> Void

  /// The inputs must be up to date.
  @inlinable init(inputs: [Node], firstValue: () -> Value) {
    let version = Graph.version
    storage = .some(firstValue())
    enqueue = { Delivery.enqueue(for: $0) }
    super.init(inputs: inputs, computedAt: version)
  }

  /// A copy of the value. It may be stale until `refresh()`, unless the node is a source.
  @inlinable package final var value: Value {
    guard let storage else { Self.stopForReadDuringEdit() }
    return storage
  }

  override final func enqueueDelivery() {
    enqueue(self)
  }

  override final var subscriberScopes: [Scope] {
    ([subscribers.first].compactMap { $0 } + subscribers.later).map(\.scope)
  }

  @inlinable final func subscribe(in scope: Scope, _ receive: @escaping @MainActor (Value) -> Void) {
    guard !scope.isEnded else { return }
    refresh()
    let subscriber = Subscriber(of: self, in: scope, receive: receive)
    subscribers.append(subscriber)
    subscribersDidChange()
    scope.child { subscriber.node.remove(subscriber) }
    let first = value
    Graph.holdingDeliveries { subscriber.send(first) }
  }

  @usableFromInline final func remove(_ subscriber: Subscriber<Value>) {
    // The closure is released last, since a `deinit` of what it captured may use this node.
    let receive = subscriber.receive.take()
    let old = subscribers
    subscribers = old.afterOneEnded()
    subscribersDidChange()
    extendLifetime(old)
    extendLifetime(receive)
  }

  @inlinable final func subscribersDidChange() {
    status.hasSubscribers = subscribers.count > 0
    updateAttachment()
  }

  /// Ends a computation whose result always counts as a change.
  @inlinable final func store(_ new: Value) {
    let old = exchange(&storage, with: .some(new))
    didCompute(hasChanged: true)
    extendLifetime(old)
  }

  /// Ends a computation whose result counts as a change only if it differs.
  ///
  /// An equal value is stored too. It shares its storage with the source, so the next `==` takes its identity fast path.
  @inlinable @inline(__always) final func storeComparing(_ new: consuming Value) where Value: Equatable {
    guard let old = exchange(&storage, with: .some(copy new)) else { return didCompute(hasChanged: true) }
    didCompute(hasChanged: new != old)
    extendLifetime(old)
  }

  /// The one node for `key` among those that select from this node.
  @inlinable final func sharedNode<Shared: Node>(for key: AnyKeyPath, make: () -> Shared) -> Shared {
    refresh()
    let nodes = shared ?? SharedNodes()
    shared = nodes
    if let node = nodes.node(for: key) as? Shared { return node }
    let node = make()
    nodes.insert(node, for: key)
    return node
  }
}

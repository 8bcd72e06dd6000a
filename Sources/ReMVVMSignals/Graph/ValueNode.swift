/// A node with its value and its subscribers.
@MainActor @usableFromInline package class ValueNode<Value>: Node {
  /// Stale until `refresh()`, unless the node is a source.
  @exclusivity(unchecked) @usableFromInline final var value: Value
  @exclusivity(unchecked) @usableFromInline final var listeners = Listeners<Value>()
  /// Made by the first selection of a part of this value.
  @usableFromInline final var shared: SharedNodes?
  @usableFromInline final let enqueue: @MainActor (ValueNode) -> Void

  @inlinable init(_ value: Value, inputs: [Node]) {
    self.value = value
    enqueue = { node in
      Graph.enqueue { [value = node.value, nextListenerID = node.listeners.nextListenerID] in
        node.listeners.deliver(value, to: nextListenerID)
      }
    }
    super.init(inputs: inputs)
  }

  override final func enqueueDelivery() {
    enqueue(self)
  }

  @inlinable final func listen(in scope: Scope, _ receive: @escaping @MainActor (Value) -> Void) {
    guard !scope.isEnded else { return }
    refresh()
    let listener = listeners.add(in: scope, receive)
    listenersDidChange()
    scope.child {
      withExtendedLifetime(self.listeners.remove(listener)) { self.listenersDidChange() }
    }
    let first = value
    Graph.turn { receive(first) }
  }

  @inlinable final func listenersDidChange() {
    hasListeners = listeners.count > 0
    updateAttachment()
  }

  /// Takes `new` unless it is equal, and says whether it did.
  @inlinable final func replace(with new: consuming Value) -> Bool where Value: Equatable {
    guard new != value else { return false }
    value = new
    return true
  }

  /// The one node for `key` among those that select from this node.
  @inlinable final func sharedNode<Shared: Node>(for key: AnyKeyPath, make: () -> Shared) -> Shared {
    if let node = shared?[key] as? Shared { return node }
    refresh()
    let node = make()
    if shared == nil { shared = SharedNodes() }
    shared?[key] = node
    return node
  }
}

/// The start of a graph: a value that is set from outside.
@MainActor @usableFromInline package final class SourceNode<Value>: ValueNode<Value> {
  @inlinable package init(_ value: Value) {
    super.init(value, inputs: [])
  }

  /// The value, to read or to edit in place. Nobody hears of an edit until `publish`.
  @inlinable package var current: Value {
    get {
      checkAccess()
      return value
    }
    _modify {
      checkAccess()
      isBeingEdited = true
      defer { isBeingEdited = false }
      yield &value
    }
  }

  /// Call after changing the value. Readers see the change from now on, and subscribers hear of it.
  ///
  /// - Parameter first: Runs when the change can be read everywhere, but before any subscriber has heard of it.
  @inlinable package func publish(first: () -> Void = {}) {
    Graph.epoch += 1
    changedAt = Graph.epoch
    if isAttached { Graph.propagate(self, first: first) } else { first() }
  }
}

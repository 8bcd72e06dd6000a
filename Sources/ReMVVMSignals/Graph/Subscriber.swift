/// One subscription to a node.
@MainActor @usableFromInline final class Subscriber<Value>: ReentrancyQueue<Value> {
  @usableFromInline let node: ValueNode<Value>
  @usableFromInline let scope: Scope

  // Unchecked for the `slices` benchmark. Safe: the closure is copied to be called, and moved out to be released.

  /// `nil` once the subscription has ended.
  @exclusivity(unchecked) @usableFromInline var receive: (@MainActor (Value) -> Void)?
  /// The `changedAt` of the newest value that it has been given, or that is in its queue.
  @exclusivity(unchecked) @usableFromInline var version: Graph.Counter

  @inlinable init(of node: ValueNode<Value>, in scope: Scope, receive: @escaping @MainActor (Value) -> Void) {
    self.node = node
    self.scope = scope
    self.receive = receive
    version = node.status.changedAt
  }

  @inlinable func accept(_ delivery: Delivery<Value>) {
    guard delivery.version > version else { return }
    version = delivery.version
    send(delivery.value)
  }

  @inlinable func send(_ value: Value) {
    guard !isRunning else { return append(value) }
    run(
      { call(with: value) }, thenEach: call,
      onEndlessLoop: { _ in Misuse.reportEndlessLoop(through: "a current value", at: CallSite(#fileID, #line)) })
  }

  @inlinable func call(with value: Value) {
    guard !scope.isEnded, let receive else { return }
    receive(value)
  }
}

/// The subscribers of one node, in the order they came. Adding and removing take constant time, amortised.
@MainActor @usableFromInline struct Subscribers<Value> {
  /// Outside the array, because a row usually has just one, and reaching it through an array costs a cache miss.
  @usableFromInline var first: Subscriber<Value>?
  @usableFromInline var later: [Subscriber<Value>] = []
  /// How many have not ended. Up to half of those in the list may have.
  @usableFromInline var count = 0

  @inlinable init() {}

  @inlinable mutating func append(_ subscriber: Subscriber<Value>) {
    if first == nil { first = subscriber } else { later.append(subscriber) }
    count += 1
  }

  /// The list after one subscriber has ended. It is a copy, so that none is released while the list is being accessed.
  @usableFromInline func afterOneEnded() -> Subscribers {
    var list = self
    list.count -= 1
    guard list.count * 2 <= later.count else { return list }
    list = Subscribers()
    if let first, first.receive != nil { list.append(first) }
    for subscriber in later where subscriber.receive != nil { list.append(subscriber) }
    return list
  }
}

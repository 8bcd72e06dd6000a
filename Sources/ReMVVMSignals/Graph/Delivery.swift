/// One value of one node, on its way to that node's subscribers.
///
/// A store delivers its changes at once, even while another delivery is in progress. Two rules keep the guarantees then:
///
/// - A node's earlier deliveries are finished first, so each subscriber is given the values in order.
/// - A subscriber that is running is given the value when it returns, so its calls never overlap.
@MainActor @usableFromInline final class Delivery<Value> {
  @usableFromInline let node: ValueNode<Value>
  @usableFromInline let value: Value
  @usableFromInline let version: Int
  @usableFromInline let cause: Int?

  // Unchecked for the `rows` benchmarks. Safe: the previous delivery is moved out before it is released.

  /// The node's delivery before this one, if that was unfinished when this one was queued.
  @exclusivity(unchecked) @usableFromInline var previous: Delivery?
  @exclusivity(unchecked) @usableFromInline var isDelivered = false

  @inlinable init(of node: ValueNode<Value>, after previous: Delivery?) {
    self.node = node
    self.previous = previous
    value = node.value
    version = node.status.changedAt
    cause = ActionCause.current
  }

  @inlinable static func enqueue(for node: ValueNode<Value>) {
    let delivery = Delivery(of: node, after: node.lastDelivery)
    node.lastDelivery = delivery
    Graph.enqueue {
      if delivery.previous?.isDelivered == false { delivery.deliverEarlierValues() }
      delivery.deliver()
    }
  }

  @usableFromInline func deliverEarlierValues() {
    let earlier = Array(sequence(first: self, next: \.previous).dropFirst().prefix { !$0.isDelivered })
    for delivery in earlier.reversed() { ActionCause.with(delivery.cause, delivery.deliver) }
  }

  /// It may be called again from inside itself. Subscribers ignore a version that they have had.
  @inlinable func deliver() {
    guard !isDelivered else { return }
    let subscribers = node.subscribers
    for subscriber in subscribers { subscriber.accept(self) }
    isDelivered = true
    if node.lastDelivery === self { node.lastDelivery = nil }
    extendLifetime(previous.take())
  }
}

/// One subscription to a node.
@MainActor @usableFromInline final class Subscriber<Value>: ReentrancyQueue<Value> {
  @usableFromInline let node: ValueNode<Value>
  @usableFromInline let scope: Scope

  // Unchecked for the `slices` benchmark. Safe: the closure is copied to be called, and moved out to be released.

  /// `nil` once the subscription has ended.
  @exclusivity(unchecked) @usableFromInline var receive: (@MainActor (Value) -> Void)?
  /// The `changedAt` of the newest value that it has been given, or that is in its queue.
  @exclusivity(unchecked) @usableFromInline var version: Int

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

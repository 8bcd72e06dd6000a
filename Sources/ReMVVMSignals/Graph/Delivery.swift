/// One value of one node, on its way to that node's subscribers.
///
/// A store delivers its changes at once, even while another delivery is in progress. Two rules keep the guarantees then:
///
/// - A node's earlier deliveries are finished first, so each subscriber is given the values in order.
/// - A subscriber that is running is given the value when it returns, so its calls never overlap.
@MainActor @usableFromInline final class Delivery<Value> {
  @usableFromInline let node: ValueNode<Value>
  @usableFromInline let value: Value
  @usableFromInline let version: Graph.Counter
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
    subscribers.first?.accept(self)
    for subscriber in subscribers.later { subscriber.accept(self) }
    isDelivered = true
    if node.lastDelivery === self { node.lastDelivery = nil }
    extendLifetime(previous.take())
  }
}

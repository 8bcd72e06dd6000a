/// One value of one node, on its way to that node's subscribers.
///
/// A store delivers its changes at once, even while another delivery is in progress. Two rules keep the guarantees then:
///
/// - A node's earlier deliveries are finished first, so each subscriber is given the values in order.
/// - A subscriber that is running is given the value when it returns, so its calls never overlap.
@MainActor @usableFromInline class Delivery {
  private let node: Node
  private let cause: Int? = ActionCause.current
  fileprivate let version: Graph.Counter
  /// The node's delivery before this one, if that was unfinished when this one was queued.
  private final var previous: Delivery?
  private final var isDelivered: Bool = false

  @usableFromInline init(of node: Node) {
    self.node = node
    version = node.changedAt
  }

  final func joinEarlierDeliveries() {
    previous = exchange(&node.lastDelivery, with: self)
  }

  /// Queues the deliveries of one change. Subscribers are called in the order in which they were made, whatever their node.
  static func enqueue(_ deliveries: [Delivery]) {
    guard !deliveries.isEmpty else { return }
    Graph.enqueue {
      if deliveries.count > 1 {
        let calls = deliveries.flatMap { delivery in
          delivery.node.subscribers.slots.map { (slot: $0, delivery: delivery) }
        }
        for (slot, delivery) in calls.sorted(by: { $0.slot.id < $1.slot.id }) {
          delivery.finishEarlierDeliveries()
          slot.subscriber?.accept(delivery)
        }
      }
      for delivery in deliveries {
        delivery.finishEarlierDeliveries()
        delivery.deliver()
      }
    }
  }

  private final func finishEarlierDeliveries() {
    guard previous?.isDelivered == false else { return }
    let earlier = Array(sequence(first: self, next: \.previous).dropFirst().prefix { !$0.isDelivered })
    for delivery in earlier.reversed() { ActionCause.with(delivery.cause, delivery.deliver) }
  }

  /// It may be called again from inside itself. Subscribers ignore a version that they have had.
  private final func deliver() {
    guard !isDelivered else { return }
    for slot in node.subscribers.slots { slot.subscriber?.accept(self) }
    isDelivered = true
    if node.lastDelivery === self { node.lastDelivery = nil }
    extendLifetime(previous.take())
  }
}

@usableFromInline final class ValueDelivery<Value>: Delivery {
  @usableFromInline let value: Value

  @inlinable init(of node: ValueNode<Value>) {
    value = node.value
    super.init(of: node)
  }
}

/// One subscription to a node.
@MainActor final class Subscriber: ReentrancyQueue {
  let scope: Scope
  private let node: Node
  private var id: Int = 0
  private let receive: @MainActor (Delivery) -> Void
  /// That of the newest value that it has been given, or that is in its queue.
  private var version: Graph.Counter = .min

  init(of node: Node, in scope: Scope, receive: @escaping @MainActor (Delivery) -> Void) {
    self.node = node
    self.scope = scope
    self.receive = receive
    super.init()
    node.subscribers.nextID = Graph.nextSubscriberID()
    id = node.subscribers.add(self)
    node.updateAttachment()
    scope.child { [self] in
      _ = self.node.subscribers.remove(id)
      self.node.updateAttachment()
    }
  }

  func accept(_ delivery: Delivery) {
    guard delivery.version > version else { return }
    version = delivery.version
    guard !isRunning else { return append { [self] in if !scope.isEnded { receive(delivery) } } }
    holdingJobs {
      if !scope.isEnded { receive(delivery) }
    } onEndlessLoop: {
      Misuse.reportEndlessLoop(through: "a current value", at: CallSite(#fileID, #line))
    }
  }
}

extension Node {
  /// Gives `receive` the current value, and then each new one, until `scope` ends.
  @usableFromInline final func subscribe(in scope: Scope, toDeliveries receive: @escaping @MainActor (Delivery) -> Void)
  {
    guard !scope.isEnded else { return }
    refresh()
    let subscriber = Subscriber(of: self, in: scope, receive: receive)
    Graph.holdingDeliveries { if let first = makeDelivery() { subscriber.accept(first) } }
  }
}

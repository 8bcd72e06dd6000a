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

  final func enqueue() {
    previous = exchange(&node.lastDelivery, with: self)
    Graph.enqueue { [self] in
      if previous?.isDelivered == false {
        let earlier = Array(sequence(first: self, next: \.previous).dropFirst().prefix { !$0.isDelivered })
        for delivery in earlier.reversed() { ActionCause.with(delivery.cause, delivery.deliver) }
      }
      deliver()
    }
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

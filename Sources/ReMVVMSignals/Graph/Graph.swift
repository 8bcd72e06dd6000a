/// All that current values share. Values of different stores can be combined, so there is one graph, on the main actor.
///
/// A change is propagated through the whole graph before any subscriber is called. The deliveries then go out one at a
/// time, each with the value that it was queued with. A change that a subscriber makes joins the end of the queue.
///
/// A store does not wait in that queue. It takes a new one for as long as it runs: see `withOwnDeliveryQueue`.
@MainActor package enum Graph {
  /// Not `Int`, which has 32 bits on some watches. One change can count once for each node, so that could overflow.
  package typealias Counter = Int64

  private final class Queue: ReentrancyQueue {
    /// The changes in this run. Deliveries would be the wrong measure of an endless loop: one change may have any number.
    var changeCount: Int = 0
  }

  /// Goes up whenever a source changes, or is about to.
  static var epoch: Counter = 0
  /// Goes up whenever any node's value changes.
  private(set) static var version: Counter = 0
  /// The nodes that a propagation has had to leave for later. See `Propagation`.
  static let postponed: NodeList = NodeList()
  /// The derived nodes that are attached for Observation's sake. See `Node+Tracking`.
  static let tracked: NodeList = NodeList()
  /// Who is reading current values at this point of the stack.
  static var reader: Reader = Reader()
  private static var subscriberCount: Int = 0
  /// `nil` between runs.
  private static var queue: Queue?

  package static var isDelivering: Bool { queue != nil }
  /// The `epoch`. If other modules could see that, each of its uses would be checked for exclusivity.
  package static var changeCount: Counter { epoch }

  static func nextVersion() -> Counter {
    version += 1
    return version
  }

  /// One series for all nodes, so that the ids give the order of all subscribers.
  static func nextSubscriberID() -> Int { exchange(&subscriberCount, with: subscriberCount + 1) }

  /// Call only within `holdingDeliveries`.
  static func enqueue(_ delivery: @escaping @MainActor () -> Void) { queue?.append(delivery) }

  /// Runs `body`, and then the deliveries that it has queued, unless an outer call will.
  package static func holdingDeliveries(during body: @MainActor () -> Void) {
    guard queue == nil else { return body() }
    let new = Queue()
    queue = new
    new.holdingJobs(during: body, limit: .max, onEndlessLoop: {})
    queue = nil
  }

  /// Runs `body` as if no delivery were in progress, so that it does the same wherever it is called from.
  ///
  /// The deliveries that it causes are made before it returns, and those that were waiting go on afterwards. `Delivery`
  /// keeps the order for a subscriber that has some in both queues.
  package static func withOwnDeliveryQueue(_ body: @MainActor () -> Void) {
    let outer = queue.take()
    body()
    queue = outer
  }

  /// Counts one change, and returns `false` if this run of the queue has become an endless loop.
  static func countChange() -> Bool {
    guard let queue else { return true }
    queue.changeCount += 1
    if queue.changeCount == Queue.limit + 1 {
      Misuse.reportEndlessLoop(through: "a current value", at: CallSite(#fileID, #line))
    }
    return queue.changeCount <= Queue.limit
  }
}

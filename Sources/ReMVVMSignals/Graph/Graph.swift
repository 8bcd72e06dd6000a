/// The counters and the delivery queue that all current values share.
///
/// A change is propagated through the whole graph before any subscriber is called. The deliveries then go out one at a
/// time, each with the value that it was queued with. A change that a subscriber makes joins the end of the queue.
///
/// A store does not wait in that queue. It takes a new one for as long as it runs: see `withOwnDeliveryQueue`.
@MainActor @usableFromInline package enum Graph {
  /// Not `Int`, which has 32 bits on some watches. One change can count once for each node, so that could overflow.
  @usableFromInline typealias Counter = Int64

  /// A closure that is stored in a generic collection is boxed a second time, unless it is wrapped.
  private struct Job {
    let perform: @MainActor () -> Void
  }

  private final class Queue: ReentrancyQueue<Job> {
    /// The changes in this run. Deliveries would be the wrong measure of an endless loop: one change may have any number.
    var changeCount = 0
  }

  // Unchecked for the `dispatch` benchmark. Safe: they are plain values, and are only read or assigned.

  /// Goes up whenever a source that has derived nodes changes, or is about to.
  @exclusivity(unchecked) @usableFromInline static var epoch: Counter = 0
  /// Goes up whenever any node's value changes.
  @exclusivity(unchecked) @usableFromInline static var version: Counter = 0
  /// The same as `queue.isRunning`, which costs more to read.
  @exclusivity(unchecked) @usableFromInline package static var isDelivering = false
  private static var queue = Queue()

  @inlinable static func nextVersion() -> Counter {
    version += 1
    return version
  }

  /// Call only within `holdingDeliveries`.
  @usableFromInline static func enqueue(_ delivery: @escaping @MainActor () -> Void) {
    queue.append(Job(perform: delivery))
  }

  /// Runs `body`, and then the deliveries that it has queued, unless an outer call will.
  @usableFromInline static func holdingDeliveries(during body: @MainActor () -> Void) {
    guard !isDelivering else { return body() }
    let queue = queue
    isDelivering = true
    queue.run(body, thenEach: { $0.perform() }, limit: .max)
    isDelivering = false
    queue.changeCount = 0
  }

  /// Runs `body` as if no delivery were in progress, so that it does the same wherever it is called from.
  ///
  /// The deliveries that it causes are made before it returns, and those that were waiting go on afterwards. `Delivery`
  /// keeps the order for a subscriber that has some in both queues.
  @inlinable @inline(__always) package static func withOwnDeliveryQueue(_ body: @MainActor () -> Void) {
    if isDelivering { suspendingQueue(during: body) } else { body() }
  }

  @usableFromInline static func suspendingQueue(during body: @MainActor () -> Void) {
    let outer = exchange(&queue, with: Queue())
    isDelivering = false
    body()
    isDelivering = true
    queue = outer
  }

  /// Counts one change, and returns `false` if this run of the queue has become an endless loop.
  static func countChange() -> Bool {
    let queue = queue
    queue.changeCount += 1
    if queue.changeCount == endlessLoopLimit + 1 {
      Misuse.reportEndlessLoop(through: "a current value", at: CallSite(#fileID, #line))
    }
    return queue.changeCount <= endlessLoopLimit
  }
}

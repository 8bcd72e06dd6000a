/// The clock and the queue that all current values share.
///
/// A change is worked through the whole graph before any subscriber hears of it. Deliveries then go out one at a time,
/// each with the value that it was queued with, so every subscriber sees every change in the same order.
@MainActor @usableFromInline enum Graph {
  /// A closure that is stored in a generic collection is boxed a second time, unless it is wrapped.
  private struct Delivery {
    let make: @MainActor () -> Void
  }

  /// Counts the changes of all sources.
  @exclusivity(unchecked) @usableFromInline static var epoch = 0

  @exclusivity(unchecked) private static var backlog = FIFOQueue<Delivery>()
  @exclusivity(unchecked) private static var isDelivering = false
  /// Counts the changes made in this turn. Deliveries would be the wrong measure: one change may have any number.
  @exclusivity(unchecked) private static var changes = 0

  @usableFromInline static func enqueue(_ delivery: @escaping @MainActor () -> Void) {
    backlog.append(Delivery(make: delivery))
  }

  /// Delivers a change of `source`, after `first`, unless this turn has become an endless loop.
  @usableFromInline static func propagate(_ source: Node, first: () -> Void) {
    turn {
      changes += 1
      if changes <= FIFOQueue<Never>.limit {
        source.propagate()
      } else if changes == FIFOQueue<Never>.limit + 1 {
        Misuse.reportEndlessLoop(through: "a current value", at: CallSite(#fileID, #line))
      }
      first()
    }
  }

  /// Runs `body` with deliveries held back, then makes them, unless an outer turn will.
  @usableFromInline static func turn(_ body: () -> Void) {
    guard !isDelivering else { return body() }
    isDelivering = true
    body()
    while let delivery = backlog.next() { delivery.make() }
    isDelivering = false
    changes = 0
  }
}

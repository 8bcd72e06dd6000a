/// Subscribers in the order they came. Adding takes constant time and removing logarithmic time, amortised.
///
/// A delivery works on a copy, so subscribers may come and go during it.
@usableFromInline package struct SubscriberList<Subscriber> {
  /// By ascending id. A subscriber is `nil` once removed, which releases it before the list is next compacted.
  @usableFromInline package var slots: [(id: Int, subscriber: Subscriber?)] = []
  /// Everyone who has subscribed so far has a lower id.
  @usableFromInline var nextID: Int = 0
  /// Short, so that a node keeps its flags in the same word.
  @usableFromInline package var count: Int32 = 0

  @inlinable package init() {}

  /// Returns the id to remove it by.
  @inlinable package mutating func add(_ subscriber: Subscriber) -> Int {
    slots.append((nextID, subscriber))
    count += 1
    return exchange(&nextID, with: nextID + 1)
  }

  /// Returns the subscriber, so that it is released after this access ends: a `deinit` may use the list.
  @inlinable package mutating func remove(_ id: Int) -> Subscriber? {
    var range = slots.indices
    while range.count > 1 {
      let middle = range.lowerBound + range.count / 2
      range = slots[middle].id <= id ? middle..<range.upperBound : range.lowerBound..<middle
    }
    let index = range.lowerBound
    let subscriber = index == slots.count - 1 ? slots.removeLast().subscriber : slots[index].subscriber.take()
    count -= 1
    if Int(count) * 2 < slots.count { slots.removeAll { $0.subscriber == nil } }
    return subscriber
  }
}

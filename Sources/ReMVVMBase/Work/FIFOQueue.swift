/// What arrived during a turn and waits for its own, first in first out.
///
/// Stores and signals work through one in a loop, which keeps the stack flat however deep the feedback goes.
@usableFromInline package struct FIFOQueue<Element> {
  /// The most that one turn takes before it counts as an endless loop.
  @inlinable package static var limit: Int { 1_000_000 }

  @usableFromInline var incoming: [Element] = []
  /// In reverse order.
  @usableFromInline var outgoing: [Element] = []

  @inlinable package init() {}

  @inlinable package var isEmpty: Bool { incoming.isEmpty && outgoing.isEmpty }

  @inlinable package mutating func append(_ element: Element) {
    incoming.append(element)
  }

  @inlinable package mutating func next() -> Element? {
    if outgoing.isEmpty {
      guard !incoming.isEmpty else { return nil }
      swap(&incoming, &outgoing)
      outgoing.reverse()
    }
    return outgoing.removeLast()
  }
}

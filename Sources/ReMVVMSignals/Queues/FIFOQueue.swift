/// A first-in, first-out queue. Both operations take constant time, amortised, and neither releases an element.
@usableFromInline package struct FIFOQueue<Element> {
  @usableFromInline var incoming: [Element] = []
  /// In reverse order.
  @usableFromInline var outgoing: [Element] = []

  @inlinable package init() {}

  @inlinable package var isEmpty: Bool { incoming.isEmpty && outgoing.isEmpty }
  @inlinable package var count: Int { incoming.count + outgoing.count }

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

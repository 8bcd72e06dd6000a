/// A first-in, first-out queue. Both operations take constant time, amortised, and neither releases an element.
@usableFromInline package struct FIFOQueue<Element> {
  private var incoming: [Element] = []
  /// In reverse order.
  private var outgoing: [Element] = []

  @usableFromInline package init() {}

  package var isEmpty: Bool { incoming.isEmpty && outgoing.isEmpty }
  package var count: Int { incoming.count + outgoing.count }

  package mutating func append(_ element: Element) {
    incoming.append(element)
  }

  /// Takes back the last elements, which must have been appended since `next` was last called.
  package mutating func takeLast(_ count: Int) -> [Element] {
    defer { incoming.removeLast(count) }
    return incoming.suffix(count)
  }

  package mutating func next() -> Element? {
    if outgoing.isEmpty {
      swap(&incoming, &outgoing)
      outgoing.reverse()
    }
    return outgoing.popLast()
  }
}

extension FIFOQueue: Sendable where Element: Sendable {}

extension Entities {
  /// The position of the first element, which is always zero.
  @inlinable
  public var startIndex: Int { 0 }

  /// The position after the last element.
  @inlinable
  public var endIndex: Int { rows.count }

  /// The element at a position, found in O(log n) time. To edit it, use ``subscript(id:)``.
  @inlinable
  public subscript(position: Int) -> Element {
    precondition(position >= 0 && position < endIndex, "Entities position is out of range")
    return rows.entry(at: position).value
  }

  /// Returns an iterator that costs O(1) for each element.
  @inlinable
  public func makeIterator() -> Iterator { Iterator(rows) }

  /// Returns the results of transforming each element, at O(1) for each.
  @inlinable
  public func map<Result, Failure>(_ transform: (Element) throws(Failure) -> Result) throws(Failure) -> [Result] {
    // The standard `map` of a collection would look up every position.
    try IteratorSequence(makeIterator()).map(transform)
  }

  /// Iterates over the elements in order, as they were when the iterator was created.
  public struct Iterator: IteratorProtocol {
    /// The subtrees still to visit, the next one last.
    @usableFromInline var pending: [Trie<Element>]
    @usableFromInline var leaf = Trie<Element>.Leaf().makeIterator()

    @inlinable
    init(_ rows: Trie<Element>) {
      pending = [rows]
    }

    /// Returns the next element, or `nil` after the last.
    @inlinable
    public mutating func next() -> Element? {
      while true {
        if let row = leaf.next() { return row.value }
        switch pending.popLast()?.node {
        case .leaf(let rows): leaf = rows.makeIterator()
        case .branch(let children): pending.append(contentsOf: children.reversed())
        case nil: return nil
        }
      }
    }
  }
}

extension Entities.Iterator: Sendable where Element: Sendable {}

extension Entities {
  /// Creates a collection of the elements, in order. A repeated id keeps its first position and its last value.
  @inlinable
  public init(arrayLiteral elements: Element...) {
    self.init(elements)
  }
}

extension Entities {
  /// The elements, written as an array's are.
  public var description: String { Array(self).description }

  /// A mirror of the elements, like an array's.
  public var customMirror: Mirror { Mirror(self, unlabeledChildren: Array(self), displayStyle: .collection) }
}

extension Entities {
  /// The position of the first element, which is always zero.
  @inlinable public var startIndex: Int { 0 }

  /// The position after the last element.
  @inlinable public var endIndex: Int { rows.count }

  /// The number of elements.
  @inlinable public var count: Int { rows.count }

  /// The element at a position, found in O(log n) time.
  ///
  /// Assigning an element whose id is at another position exchanges the two, and loses neither. So swapping or sorting by
  /// assignment gives what it does for an array. An edit in place follows the rules of ``subscript(id:)``.
  @inlinable public subscript(position: Int) -> Element {
    get {
      precondition(position >= 0 && position < endIndex, "Entities position is out of range")
      return rows.element(at: position)
    }
    set {
      if let other = index(of: newValue.id), other != position { swapAt(position, other) }
      _ = exchange(&self[position], with: newValue)
    }
    _modify {
      let id = self[position].id
      // Safe: that read has checked the position, so there is a row to take.
      var (element, vacancy) = rows.take(rows.label(at: position)) { _ in true }!
      defer { putBack(element, in: vacancy, id: id, hash: Self.hash(id)) }
      yield &element!
    }
  }

  /// Returns an iterator, which descends the tree once for each leaf and allocates nothing.
  @inlinable public func makeIterator() -> Iterator { Iterator(rows) }

  /// Returns the results of transforming each element, in one pass.
  @inlinable public func map<Result, Failure>(_ transform: (Element) throws(Failure) -> Result) throws(Failure)
    -> [Result]
  {
    // The standard `map` of a collection would look up every position.
    var results: [Result] = []
    results.reserveCapacity(count)
    for element in self { results.append(try transform(element)) }
    return results
  }

  /// Iterates over the elements in order, as they were when the iterator was created.
  public struct Iterator: IteratorProtocol {
    @usableFromInline let rows: RowTree<Element>
    /// The next row is at `slot` of `leaf`, unless that is past its end.
    @usableFromInline var leaf: TreeNode = .empty
    @usableFromInline var slot: Int = 0
    @usableFromInline var rank: Int = 0

    @inlinable init(_ rows: RowTree<Element>) {
      self.rows = rows
    }

    /// Returns the next element, or `nil` after the last.
    @inlinable public mutating func next() -> Element? {
      guard rank < rows.count else { return nil }
      if slot == leaf.size {
        leaf = rows.root.locate(rank: rank).leaf
        slot = 0
      }
      rank += 1
      slot += 1
      return leaf.withChild(at: slot - 1, as: Box.self) { $0.element }
    }
  }
}

// Safe: it only reads nodes, which its own copy of the tree keeps from being changed.
extension Entities.Iterator: @unchecked Sendable where Element: Sendable {}

extension Entities where Element: Hashable {
  /// Hashes the elements in order, as an array does. It takes O(n) time.
  @inlinable public func hash(into hasher: inout Hasher) {
    hasher.combine(count)
    for element in self { hasher.combine(element) }
  }
}

extension Entities {
  /// Creates a collection of the elements, in order. A repeated id keeps its first position and its last value.
  @inlinable public init(arrayLiteral elements: Element...) {
    self.init(elements)
  }

  /// The elements, written as an array's are.
  public var description: String { Array(self).description }

  /// A mirror of the elements, like an array's.
  public var customMirror: Mirror { Mirror(self, unlabeledChildren: Array(self), displayStyle: .collection) }
}

// Edits by position. As with an array, a position that is out of range stops the program.
extension Entities {
  /// Removes and returns the element at a position.
  @inlinable @discardableResult public mutating func remove(at position: Int) -> Element {
    let element = self[position]
    remove(label: rows.label(at: position), hash: Self.hash(element.id))
    return element
  }

  /// Removes and returns the first element. There must be one.
  @inlinable @discardableResult public mutating func removeFirst() -> Element { remove(at: 0) }

  /// Removes and returns the last element. There must be one.
  @inlinable @discardableResult public mutating func removeLast() -> Element { remove(at: count - 1) }

  /// Removes and returns the last element, or returns `nil` if there is none.
  @inlinable public mutating func popLast() -> Element? { isEmpty ? nil : removeLast() }

  /// Removes the first `count` elements. There must be that many.
  @inlinable public mutating func removeFirst(_ count: Int) {
    removeSubrange(0..<count)
  }

  /// Removes the last `count` elements. There must be that many.
  @inlinable public mutating func removeLast(_ count: Int) {
    removeSubrange(endIndex - count..<endIndex)
  }

  /// Removes the elements in a range of positions.
  @inlinable public mutating func removeSubrange(_ positions: some RangeExpression<Int>) {
    for position in positions.relative(to: self).reversed() { remove(at: position) }
  }

  /// Removes the elements at some positions, as SwiftUI's `onDelete` gives them. They may come in any order, or twice.
  ///
  /// The positions are this collection's own. For a list that shows a filtered or sorted one, remove by id.
  @inlinable public mutating func remove(atOffsets offsets: some Sequence<Int>) {
    for position in Set(offsets).sorted(by: >) { remove(at: position) }
  }

  /// Moves the elements at some positions, as SwiftUI's `onMove` gives them. They may come in any order, or twice.
  ///
  /// They keep their order, and end up just before the element that was at `destination`, which is in `0...count`.
  @inlinable public mutating func move(fromOffsets source: some Sequence<Int>, toOffset destination: Int) {
    precondition(destination >= 0 && destination <= count, "Entities position is out of range")
    let positions = Set(source).sorted()
    let above = positions.prefix { $0 < destination }
    // The nearest go first, so that no move shifts an element that has yet to be moved.
    for (moved, position) in above.reversed().enumerated() { move(id: self[position].id, to: destination - 1 - moved) }
    for (moved, position) in positions[above.count...].enumerated() {
      move(id: self[position].id, to: destination + moved)
    }
  }

  /// Exchanges the elements at two positions.
  @inlinable public mutating func swapAt(_ first: Int, _ second: Int) {
    let ids = (self[first].id, self[second].id)
    move(id: ids.0, to: second)
    move(id: ids.1, to: first)
  }
}

// Only `upsert` replaces an element. The other ways to add one refuse an id that is present.
extension Entities {
  /// Adds an element at the end. If its id is present, that is reported as `Misuse` and nothing changes.
  @inlinable public mutating func append(_ element: Element, fileID: StaticString = #fileID, line: UInt = #line) {
    insert(element, at: count, fileID: fileID, line: line)
  }

  /// Appends each element in turn. One whose id is present is reported as `Misuse`, and left out.
  @inlinable public mutating func append(
    contentsOf elements: some Sequence<Element>, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    for element in elements { append(element, fileID: fileID, line: line) }
  }

  /// Adds an element at a position in `0...count`. If its id is present, that is reported as `Misuse` and nothing changes.
  @inlinable public mutating func insert(
    _ element: Element, at position: Int, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    precondition(position >= 0 && position <= count, "Entities position is out of range")
    let hash = Self.hash(element.id)
    guard find(element.id, hash: hash) == nil else {
      return Self.reportRefusal(of: element.id, at: CallSite(fileID, line))
    }
    add(Box(element), at: position, hash: hash)
  }

  /// Adds elements, in order, from a position in `0...count`. One whose id is present is reported as `Misuse`, and left out.
  @inlinable public mutating func insert(
    contentsOf elements: some Sequence<Element>, at position: Int, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    precondition(position >= 0 && position <= count, "Entities position is out of range")
    let countAfter = count - position
    for element in elements { insert(element, at: count - countAfter, fileID: fileID, line: line) }
  }

  /// Replaces the element that has the same id, in place, or appends if there is none.
  @inlinable public mutating func upsert(_ element: Element) {
    upsert(Box(element), at: count)
  }

  /// Replaces the element that has the same id, in place, or inserts at a position in `0...count` if there is none.
  @inlinable public mutating func upsert(_ element: Element, at position: Int) {
    upsert(Box(element), at: position)
  }

  /// Upserts each element in turn. A repeated id keeps its first position and its last value.
  @inlinable public mutating func upsert(contentsOf elements: some Sequence<Element>) {
    for element in elements { upsert(element) }
  }

  @inlinable mutating func upsert(_ box: Box, at position: Int) {
    precondition(position >= 0 && position <= count, "Entities position is out of range")
    let hash = Self.hash(box.element.id)
    if let label = find(box.element.id, hash: hash)?.label {
      rows.set(box, for: label)
    } else {
      add(box, at: position, hash: hash)
    }
  }

  @usableFromInline static func reportRefusal(of id: Element.ID, at site: CallSite) {
    Misuse.report(
      "The list already has the \(Element.self) with the id \(String(reflecting: id)), so another was not added.",
      remedy: "Call `upsert` to replace it, or check `contains(id:)` first.", at: site)
  }

  /// An edit in place cannot be refused, because the element as it was is gone.
  @usableFromInline static func reportMerge(of id: Element.ID, into other: Element.ID) {
    Misuse.report(
      "The \(Element.self) with the id \(String(reflecting: id)) was given the id \(String(reflecting: other)), "
        + "and has replaced the one that had it.",
      remedy: "Remove one of the two first.", at: CallSite(#fileID, #line))
  }
}

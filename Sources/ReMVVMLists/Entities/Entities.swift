/// An ordered collection of identifiable values that stays cheap to edit while older copies of it are alive.
///
///     var posts: Entities = [first, second]
///     let old = posts
///     posts[id: second.id]?.isLiked.toggle()  // Copies one row, however many there are.
///     posts.changes(since: old).updates       // Looks at only that one.
///
/// Finding, updating and removing an element take O(log n) time; appending, inserting and moving take that amortised.
/// (Inserting again and again at one spot in the middle relabels neighbours, which adds a second factor of log n.)
/// Copies share whatever they have in common, and a collection with no copies is edited in place. As in a dictionary,
/// ids with colliding hashes are searched linearly.
///
/// Ids are unique. Adding an element whose id is present is reported as `Misuse`, and changes nothing: to replace that
/// element, call ``upsert(_:)``.
public struct Entities<Element: Identifiable> {
  /// The elements by label: a number that gives an element's order, and that edits to its neighbours seldom change.
  @usableFromInline var rows: RowTree<Element> = RowTree()
  /// The labels by the hash of their element's id.
  @usableFromInline var labels: LabelIndex = LabelIndex()

  /// Creates an empty collection.
  @inlinable public init() {}

  /// Creates a collection of the elements, in order. A repeated id keeps its first position and its last value.
  @inlinable public init(_ elements: some Sequence<Element>) {
    self.init(labelling: elements.map { Box($0) })
    guard labels.hasCollisions else { return }
    exchange(&self, with: Entities()).rows.forEachBox { upsert($1, at: count) }
  }

  /// The element with an id, or `nil` if there is none.
  ///
  /// Assigning `nil` removes the element, and assigning to an absent id appends. An edit may change the element's id, and it
  /// keeps its position. Giving it another element's id is reported as `Misuse`.
  @inlinable public subscript(id id: Element.ID) -> Element? {
    get { find(id)?.box.element }
    set {
      if let newValue, newValue.id != id, contains(id: newValue.id) {
        return Self.reportRefusal(of: newValue.id, at: CallSite(#fileID, #line))
      }
      _ = exchange(&self[id: id], with: newValue)
    }
    _modify {
      let hash = Self.hash(id)
      if case (var element, let vacancy)? = take(id, hash: hash) {
        defer { putBack(element, in: vacancy, id: id, hash: hash) }
        yield &element
      } else {
        var element: Element?
        defer { if let element { append(element) } }
        yield &element
      }
    }
  }

  /// Stores the result of editing the row that had `id`.
  @inlinable mutating func putBack(
    _ element: Element?, in vacancy: RowTree<Element>.Vacancy, id: Element.ID, hash: UInt64
  ) {
    if let element, element.id == id { return rows.fill(vacancy, with: Box(element)) }
    let label = vacancy.leaf.label(at: vacancy.slot)
    remove(label: label, hash: hash)
    guard let element else { return }
    if contains(id: element.id) { Self.reportMerge(of: id, into: element.id) }
    upsert(Box(element), at: rows.rank(of: label))
  }

  /// The ids, in order. It takes O(n) time.
  @inlinable public var ids: [Element.ID] { map(\.id) }

  /// Returns whether there is an element with an id.
  @inlinable public func contains(id: Element.ID) -> Bool { find(id) != nil }

  /// Returns the position of the element with an id, or `nil` if there is none.
  @inlinable public func index(of id: Element.ID) -> Int? {
    find(id).map { rows.rank(of: $0.label) }
  }

  /// Removes and returns the element with an id. Does nothing if there is none.
  @inlinable @discardableResult public mutating func remove(id: Element.ID) -> Element? {
    let hash = Self.hash(id)
    guard let (label, box) = find(id, hash: hash) else { return nil }
    remove(label: label, hash: hash)
    return box.element
  }

  /// Removes every element.
  @inlinable public mutating func removeAll() {
    self = Entities()
  }

  /// Removes the elements that pass a test. If the test throws, none is removed.
  @inlinable public mutating func removeAll(where shouldBeRemoved: (Element) throws -> Bool) rethrows {
    for element in try filter(shouldBeRemoved) { remove(id: element.id) }
  }

  /// Moves the element with an id so that it ends up at a position in `0..<count`. Does nothing if there is none.
  @inlinable public mutating func move(id: Element.ID, to position: Int) {
    let hash = Self.hash(id)
    guard let (oldLabel, box) = find(id, hash: hash) else { return }
    precondition(position >= 0 && position < count, "Entities position is out of range")
    guard rows.rank(of: oldLabel) != position else { return }
    remove(label: oldLabel, hash: hash)
    add(box, at: position, hash: hash)
  }

  /// Moves the element with an id to just before another, or to the end for `nil`. Does nothing if either is absent.
  ///
  /// It needs no position, so it suits a row that was dragged in a filtered or grouped list.
  @inlinable public mutating func move(id: Element.ID, before next: Element.ID?) {
    guard let source = index(of: id), let destination = next.map(index(of:)) ?? count else { return }
    move(id: id, to: source < destination ? destination - 1 : destination)
  }

  /// Reverses the order, in O(n) time.
  public mutating func reverse() {
    var boxes: [AnyObject] = []
    rows.forEachBox { boxes.append($1) }
    self = Entities(labelling: boxes.reversed())
  }

  /// Sorts the elements in O(n log n) time. Those that tie keep their order. If the comparison throws, nothing changes.
  @inlinable public mutating func sort(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows {
    let sorted = try rows.root.rowsIfUnsorted {
      try areInIncreasingOrder(RowTree.box($0).element, RowTree.box($1).element)
    }
    if let sorted { self = Entities(labelling: sorted) }
  }
}

extension Entities: Sendable where Element: Sendable {}

// Conformances are declared in this file. In another, a static linker could drop them.
extension Entities: RandomAccessCollection, MutableCollection {}
extension Entities: ExpressibleByArrayLiteral, CustomStringConvertible, CustomReflectable {}
extension Entities: StoredContainer {}
extension Entities: Equatable, RowSource where Element: Equatable {}
extension Entities: Hashable where Element: Hashable {}
extension Entities: Encodable where Element: Encodable {}
extension Entities: Decodable where Element: Decodable {}

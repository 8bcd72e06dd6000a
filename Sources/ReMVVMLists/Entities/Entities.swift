/// An ordered collection of identifiable values that stays cheap to edit while older copies of it are alive.
///
///     var posts: Entities = [first, second]
///     let old = posts
///     posts[id: second.id]?.isLiked.toggle()  // Copies a few rows, however many there are.
///     posts.changes(since: old).updates       // Looks at only those few.
///
/// Finding, updating and removing an element take O(log n) time; appending, inserting and moving take that amortised.
/// (Inserting again and again at one spot in the middle relabels neighbours, which adds a second factor of log n.)
/// Copies share whatever they have in common, and a collection with no copies is edited in place. As in a dictionary,
/// ids with colliding hashes are searched linearly.
///
/// **Ids are unique.** Adding an element whose id is already present replaces the existing element in place.
public struct Entities<Element: Identifiable> {
  /// Exactly one element. The array is a copy-on-write box: it makes this type one word, so that the many copies which a
  /// store and its selections make each cost one retain.
  @usableFromInline var box: ContiguousArray<(rows: Trie<Element>, labels: Trie<UInt64>)> = [(Trie(), Trie())]

  /// The elements by label: a number that gives an element's order, and that edits to its neighbours seldom change.
  @inlinable
  var rows: Trie<Element> {
    get { box[0].rows }
    _modify { yield &box[0].rows }
  }
  /// The labels by the hash of their element's id.
  @inlinable
  var labels: Trie<UInt64> {
    get { box[0].labels }
    _modify { yield &box[0].labels }
  }

  /// Creates an empty collection.
  @inlinable
  public init() {}

  /// Creates a collection of the elements, in order. A repeated id keeps its first position and its last value.
  @inlinable
  public init(_ elements: some Sequence<Element>) {
    let elements = Array(elements)
    if let distinct = Entities(distinct: elements) { self = distinct } else { append(contentsOf: elements) }
  }

  /// The element with an id, or `nil` if there is none.
  ///
  /// Assigning `nil` removes the element, and assigning to an absent id appends. **An edit that changes the element's
  /// id** removes the old id and adds the element in the same position; so if another element has the new id already,
  /// that one is replaced in place.
  @inlinable
  public subscript(id id: Element.ID) -> Element? {
    get { find(id, hash: Self.hash(id))?.value }
    _modify {
      let hash = Self.hash(id)
      let label = find(id, hash: hash)?.key
      // Remove the element during the edit, so that its own arrays stay uniquely referenced and are not copied.
      var element = label.map { rows.remove($0) }
      defer { putBack(element, id: id, hash: hash, label: label) }
      yield &element
    }
  }

  /// Stores the result of an edit through `subscript(id:)`. If `id` was present, `label` is its label: its row has been
  /// removed from `rows`, but is still listed in `labels`.
  @inlinable
  mutating func putBack(_ element: Element?, id: Element.ID, hash: UInt64, label: UInt64?) {
    guard let label else {
      if let element { append(element) }
      return
    }
    if let element, element.id == id { return rows.insert(element, for: label) }
    replaceLabel(label, with: nil, hash: hash)
    if let element { insert(element, at: rows.rank(of: label)) }
  }

  /// Returns the position of the element with an id, or `nil` if there is none.
  @inlinable
  public func index(of id: Element.ID) -> Int? {
    find(id, hash: Self.hash(id)).map { rows.rank(of: $0.key) }
  }

  /// Adds an element at the end or, if its id is present, replaces that element in place.
  @inlinable
  public mutating func append(_ element: Element) {
    insert(element, at: count)
  }

  /// Appends each element in turn. A repeated id keeps its first position and its last value.
  @inlinable
  public mutating func append(contentsOf elements: some Sequence<Element>) {
    for element in elements { append(element) }
  }

  /// Adds an element at a position in `0...count` or, if its id is present, replaces that element in place.
  @inlinable
  public mutating func insert(_ element: Element, at position: Int) {
    precondition(position >= 0 && position <= count, "Entities position is out of range")
    let hash = Self.hash(element.id)
    if let label = find(element.id, hash: hash)?.key {
      rows.edit(leafFor: label) { $0[Trie<Element>.rank(of: label, in: $0)].value = element }
    } else {
      let label = makeLabel(at: position)
      rows.insert(element, for: label)
      labels.insert(label, for: hash)
    }
  }

  /// Removes and returns the element with an id. Does nothing if there is none.
  @inlinable
  @discardableResult
  public mutating func remove(id: Element.ID) -> Element? {
    let hash = Self.hash(id)
    guard let label = find(id, hash: hash)?.key else { return nil }
    replaceLabel(label, with: nil, hash: hash)
    return rows.remove(label)
  }

  /// Removes every element.
  @inlinable
  public mutating func removeAll() {
    self = Entities()
  }

  /// Removes the elements that pass a test. If the test throws, none is removed.
  @inlinable
  public mutating func removeAll(where shouldBeRemoved: (Element) throws -> Bool) rethrows {
    for element in try filter(shouldBeRemoved) { remove(id: element.id) }
  }

  /// Moves the element with an id so that it ends up at a position in `0..<count`. Does nothing if there is none.
  @inlinable
  public mutating func move(id: Element.ID, to position: Int) {
    let hash = Self.hash(id)
    guard let oldLabel = find(id, hash: hash)?.key else { return }
    precondition(position >= 0 && position < count, "Entities position is out of range")
    guard rows.rank(of: oldLabel) != position else { return }
    let element = rows.remove(oldLabel)
    let label = makeLabel(at: position)
    rows.insert(element, for: label)
    replaceLabel(oldLabel, with: label, hash: hash)
  }

  /// Sorts the elements in O(n log n) time. Those that tie keep their order. If the comparison throws, nothing changes.
  @inlinable
  public mutating func sort(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows {
    let sorted = try sorted(by: areInIncreasingOrder)
    if !elementsEqual(sorted, by: { $0.id == $1.id }) { self = Entities(sorted) }
  }
}

extension Entities: Sendable where Element: Sendable {}

// Conformances are declared in this file. In another, a static linker could drop them.
extension Entities: RandomAccessCollection, ExpressibleByArrayLiteral, CustomStringConvertible, CustomReflectable {}
extension Entities: Equatable, RowSource where Element: Equatable {}
extension Entities: Encodable where Element: Encodable {}
extension Entities: Decodable where Element: Decodable {}

/// A persistent tree of values sorted by 64-bit keys, which may repeat.
///
/// A branch splits its keys by the first hexadecimal digit in which they differ. So no path is longer than 16, nothing
/// is ever rebalanced, and a copy keeps the same structure wherever it is not edited. Nodes are arrays, so
/// copy-on-write makes an edit copy only the path to its leaf.
///
/// Invariants, which hold between edits:
///
/// - A leaf is sorted by key, and entries with equal keys are in the same leaf.
/// - A leaf has at most `leafCapacity` entries, unless all its keys are equal. Only the root can be an empty leaf.
/// - A branch has at least two children: one for each bit of `digits`, in ascending order.
/// - All keys in a branch match `prefix` above the digit at `shift`. A branch below it has a smaller `shift`.
/// - `count` is the number of entries in the subtree, and `identity` is the address of the array in `node`.
///
/// Removals do not merge small leaves, so two trees with equal contents may have different shapes.
@usableFromInline
struct Trie<Value> {
  @usableFromInline
  struct LeafEntry {
    @usableFromInline var key: UInt64
    @usableFromInline var value: Value

    @inlinable
    init(_ key: UInt64, _ value: Value) {
      self.key = key
      self.value = value
    }
  }

  @usableFromInline typealias Leaf = ContiguousArray<LeafEntry>
  @usableFromInline typealias Children = ContiguousArray<Trie>

  @usableFromInline
  enum Node {
    case leaf(Leaf)
    case branch(Children)
  }

  @usableFromInline var node: Node
  /// The address of the node's array. It is equal in two live trees only if they share that array, so a comparison can
  /// skip the node. It is never dereferenced.
  @usableFromInline var identity: Int
  @usableFromInline var count: Int
  /// In a branch, a key that has the leading digits common to all its keys.
  @usableFromInline var prefix: UInt64 = 0
  /// In a branch, one bit for each digit that has a child.
  @usableFromInline var digits: UInt16 = 0
  /// In a branch, the bit offset of the digit that it splits by.
  @usableFromInline var shift: UInt8 = 0

  @inlinable
  init(leaf: Leaf = []) {
    node = .leaf(leaf)
    identity = leaf.withUnsafeBufferPointer { Int(bitPattern: $0.baseAddress) }
    count = leaf.count
  }

  @inlinable
  init(sorted entries: Leaf) {
    if entries.count <= Self.leafCapacity { self.init(leaf: entries) } else { self.init(entries, in: entries.indices) }
  }

  /// Builds the subtree for a non-empty range of entries that are sorted by key.
  @inlinable
  init(_ sorted: Leaf, in range: Range<Int>) {
    let (first, last) = (sorted[range.lowerBound].key, sorted[range.upperBound - 1].key)
    guard range.count > Self.leafCapacity, first != last else {
      self.init(leaf: Leaf(sorted[range]))
      return
    }
    self.init()
    (count, prefix, shift) = (range.count, first, Self.shift(separating: first, last))
    var children = Children()
    var start = range.lowerBound
    while start < range.upperBound {
      let digit = Self.digit(of: sorted[start].key, at: shift)
      // Binary search for the end of the entries that have this digit.
      var (end, limit) = (start + 1, range.upperBound)
      while end < limit {
        let middle = (end + limit) / 2
        if Self.digit(of: sorted[middle].key, at: shift) == digit { end = middle + 1 } else { limit = middle }
      }
      children.append(Trie(sorted, in: start..<end))
      digits |= digit
      start = end
    }
    setChildren(children)
  }

  /// An edit copies a whole leaf, so leaves of larger entries are split sooner.
  @inlinable
  static var leafCapacity: Int { MemoryLayout<LeafEntry>.stride <= 16 ? 32 : 16 }

  // MARK: Digits

  /// The offset of the first digit in which two keys differ, or zero if there is none.
  @inlinable
  static func shift(separating a: UInt64, _ b: UInt64) -> UInt8 {
    UInt8(truncatingIfNeeded: 63 - ((a ^ b) | 1).leadingZeroBitCount) & ~3
  }

  /// A key's digit, as a bit of `digits`.
  @inlinable
  static func digit(of key: UInt64, at shift: UInt8) -> UInt16 { 1 &<< (key &>> shift & 15) }

  /// The index at which the child for a digit is, or would be inserted.
  @inlinable
  static func slot(of digit: UInt16, among digits: UInt16) -> Int { (digits & (digit &- 1)).nonzeroBitCount }

  /// Whether `key` matches this branch's prefix, and so belongs under it.
  @inlinable
  func covers(_ key: UInt64) -> Bool { (key ^ prefix) &>> shift < 16 }

  // MARK: Reading

  /// The one leaf that may hold a key.
  @inlinable
  func leaf(for key: UInt64) -> Leaf {
    // Copying these three fields at each level is cheaper than copying a whole `Trie`.
    var (node, digits, shift) = (node, digits, shift)
    while true {
      switch node {
      case .leaf(let entries): return entries
      case .branch(let children):
        let digit = Self.digit(of: key, at: shift)
        guard digits & digit != 0 else { return [] }
        let slot = Self.slot(of: digit, among: digits)
        (digits, shift) = (children[slot].digits, children[slot].shift)
        node = children[slot].node
      }
    }
  }

  /// The number of entries whose key is less than `key`.
  @inlinable
  func rank(of key: UInt64) -> Int {
    switch node {
    case .leaf(let entries): return Self.rank(of: key, in: entries)
    case .branch(let children):
      guard covers(key) else { return key < prefix ? 0 : count }
      let digit = Self.digit(of: key, at: shift)
      let slot = Self.slot(of: digit, among: digits)
      var rank = digits & digit == 0 ? 0 : children[slot].rank(of: key)
      for earlier in 0..<slot { rank += children[earlier].count }
      return rank
    }
  }

  @inlinable
  static func rank(of key: UInt64, in entries: Leaf) -> Int {
    var rank = 0
    while rank < entries.count, entries[rank].key < key { rank += 1 }
    return rank
  }

  @inlinable
  func entry(at rank: Int) -> LeafEntry {
    switch node {
    case .leaf(let entries): return entries[rank]
    case .branch(let children):
      var (rank, slot) = (rank, 0)
      while rank >= children[slot].count {
        rank -= children[slot].count
        slot += 1
      }
      return children[slot].entry(at: rank)
    }
  }

  @inlinable
  func forEachEntry(_ body: (LeafEntry) -> Void) {
    switch node {
    case .leaf(let entries): for entry in entries { body(entry) }
    case .branch(let children): for child in children { child.forEachEntry(body) }
    }
  }

  // MARK: Editing

  @inlinable
  mutating func setChildren(_ children: Children) {
    node = .branch(children)
    identity = children.withUnsafeBufferPointer { Int(bitPattern: $0.baseAddress) }
  }

  @inlinable
  mutating func insert(_ value: Value, for key: UInt64) {
    edit(leafFor: key) { $0.insert(LeafEntry(key, value), at: Self.rank(of: key, in: $0)) }
  }

  /// Removes the first entry for a key, which must have one.
  @inlinable
  mutating func remove(_ key: UInt64) -> Value {
    edit(leafFor: key) { $0.remove(at: Self.rank(of: key, in: $0)).value }
  }

  /// Lets `body` add, change or remove an entry for `key`, then restores the tree's shape.
  @inlinable
  mutating func edit<Result>(leafFor key: UInt64, _ body: (inout Leaf) -> Result) -> Result {
    switch node {
    case .leaf(var entries):
      node = .leaf([])  // Release the array, so that it is copied only if another tree shares it.
      defer { self = Trie(sorted: entries) }
      return body(&entries)
    case .branch(var children):
      if !covers(key) {
        // The key differs from the prefix in a higher digit, so this branch becomes a child of a new one that splits
        // there.
        children = [self]
        shift = Self.shift(separating: key, prefix)
        digits = Self.digit(of: prefix, at: shift)
      }
      node = .leaf([])
      let digit = Self.digit(of: key, at: shift)
      let slot = Self.slot(of: digit, among: digits)
      if digits & digit == 0 {
        children.insert(Trie(), at: slot)
        digits |= digit
      }
      count -= children[slot].count
      let result = children[slot].edit(leafFor: key, body)
      count += children[slot].count
      if children[slot].count == 0 {
        children.remove(at: slot)
        digits ^= digit
      }
      if children.count == 1 { self = children[0] } else { setChildren(children) }
      return result
    }
  }

  /// Replaces the keys in a non-empty range. The new keys must keep their order, and stay in that range.
  ///
  /// The range is all keys that differ from `key` only in the lowest `bits` bits, a multiple of four.
  @inlinable
  mutating func rekey(around key: UInt64, bits: UInt8, _ newKey: (LeafEntry) -> UInt64) {
    if case .branch(var children) = node, shift >= bits {
      node = .leaf([])
      let slot = Self.slot(of: Self.digit(of: key, at: shift), among: digits)
      children[slot].rekey(around: key, bits: bits, newKey)
      setChildren(children)
      return
    }
    var entries = Leaf()
    entries.reserveCapacity(count)
    forEachEntry { entry in
      entries.append((entry.key ^ key) &>> bits == 0 ? LeafEntry(newKey(entry), entry.value) : entry)
    }
    self = Trie(sorted: entries)
  }
}

extension Trie: Sendable where Value: Sendable {}
extension Trie.LeafEntry: Sendable where Value: Sendable {}
extension Trie.Node: Sendable where Value: Sendable {}

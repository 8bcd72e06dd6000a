/// A persistent hash trie, from the hashes of ids to labels. A hash may have several labels, and a pair may repeat.
///
/// A branch has one child for each value of three bits of the hash, the lowest bits first. A leaf is unordered, and is
/// split when it outgrows `leafCapacity`, unless all its hashes are equal. Removals leave the branches as they are.
@usableFromInline struct LabelIndex: Sendable {
  @usableFromInline typealias Pair = (hash: UInt64, label: UInt64)
  @usableFromInline typealias Leaf = ContiguousArray<Pair>

  private enum Node {
    case leaf(Leaf)
    case branch(ContiguousArray<Node>)
  }

  private static var leafCapacity: Int { 48 }

  private var root: Node = .leaf([])
  @usableFromInline private(set) var count: Int = 0

  @usableFromInline init() {}

  /// Builds an index with one pass over the pairs for each level.
  @usableFromInline init(_ pairs: Leaf) {
    root = Self.subtree(of: pairs, shift: 0)
    count = pairs.count
  }

  /// The one leaf that may hold a hash.
  @usableFromInline func leaf(for hash: UInt64) -> Leaf { Self.leaf(for: hash, under: root) }

  /// Whether any hash occurs twice.
  @usableFromInline var hasCollisions: Bool { Self.hasCollisions(under: root) }

  @usableFromInline mutating func insert(_ pair: Pair) {
    count += 1
    Self.edit(&root, hash: pair.hash, shift: 0) { $0.append(pair) }
  }

  /// Changes the label of one pair, or removes the pair if `label` is `nil`. Does nothing if there is no such pair.
  @usableFromInline mutating func replace(_ pair: Pair, withLabel label: UInt64?) {
    var removedCount = 0
    Self.edit(&root, hash: pair.hash, shift: 0) { pairs in
      guard let position = pairs.firstIndex(where: { $0 == pair }) else { return }
      if let label {
        pairs[position].label = label
      } else {
        pairs.remove(at: position)
        removedCount = 1
      }
    }
    count -= removedCount
  }

  private static func leaf(for bits: UInt64, under node: Node) -> Leaf {
    switch node {
    case .leaf(let pairs): pairs
    case .branch(let children): leaf(for: bits >> 3, under: children[Int(bits & 7)])
    }
  }

  private static func edit(_ node: inout Node, hash: UInt64, shift: Int, _ body: (inout Leaf) -> Void) {
    // The array is moved out, so that it is copied only if another index shares it.
    switch exchange(&node, with: .leaf([])) {
    case .leaf(var pairs):
      body(&pairs)
      node = subtree(of: pairs, shift: shift)
    case .branch(var children):
      edit(&children[Int(hash >> shift & 7)], hash: hash, shift: shift + 3, body)
      node = .branch(children)
    }
  }

  /// Builds the subtree for pairs whose hashes agree below `shift`.
  private static func subtree(of pairs: Leaf, shift: Int) -> Node {
    guard pairs.count > leafCapacity, pairs.contains(where: { $0.hash != pairs[0].hash }) else { return .leaf(pairs) }
    var parts = ContiguousArray<Leaf>(repeating: [], count: 8)
    for pair in pairs { parts[Int(pair.hash >> shift & 7)].append(pair) }
    return .branch(ContiguousArray(parts.map { subtree(of: $0, shift: shift + 3) }))
  }

  private static func hasCollisions(under node: Node) -> Bool {
    switch node {
    case .branch(let children): children.contains(where: hasCollisions)
    case .leaf(let pairs): pairs.indices.contains { later in pairs[..<later].contains { $0.hash == pairs[later].hash } }
    }
  }
}

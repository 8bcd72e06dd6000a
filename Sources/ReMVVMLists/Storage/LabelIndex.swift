/// A persistent hash trie, from the hashes of ids to labels. A hash may have several labels, and a pair may repeat.
///
/// A branch has one child for each value of three bits of the hash, the lowest bits first. A leaf is unordered, and is
/// split when it outgrows `leafCapacity`, unless all its hashes are equal. Removals leave the branches as they are.
@usableFromInline struct LabelIndex: Sendable {
  @usableFromInline struct Pair: Equatable, Sendable {
    @usableFromInline let hash: UInt64
    @usableFromInline var label: UInt64

    @inlinable init(hash: UInt64, label: UInt64) {
      self.hash = hash
      self.label = label
    }
  }

  @usableFromInline typealias Leaf = ContiguousArray<Pair>

  private enum Node {
    case leaf(Leaf)
    case branch(ContiguousArray<Node>)
  }

  private static var leafCapacity: Int { 48 }
  /// The most pairs that a new index has in a leaf, on average.
  private static var leafLoad: Int { 32 }

  private var root = Node.leaf([])
  @usableFromInline private(set) var count = 0

  @usableFromInline init() {}

  /// Builds an index in linear time.
  @usableFromInline init(_ pairs: Leaf) {
    root = Self.subtree(of: pairs, shift: 0)
    count = pairs.count
  }

  /// The one leaf that may hold a hash.
  @usableFromInline func leaf(for hash: UInt64) -> Leaf {
    var (node, bits) = (root, hash)
    while true {
      switch node {
      case .leaf(let pairs): return pairs
      case .branch(let children): (node, bits) = (children[Int(bits & 7)], bits >> 3)
      }
    }
  }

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
      guard let position = pairs.firstIndex(of: pair) else { return }
      if let label {
        pairs[position].label = label
      } else {
        pairs.remove(at: position)
        removedCount = 1
      }
    }
    count -= removedCount
  }

  private static func edit(_ node: inout Node, hash: UInt64, shift: Int, _ body: (inout Leaf) -> Void) {
    // The array is moved out, so that it is copied only if another index shares it.
    switch exchange(&node, with: .leaf([])) {
    case .leaf(var pairs):
      body(&pairs)
      node = pairs.count > leafCapacity ? subtree(of: pairs, shift: shift) : .leaf(pairs)
    case .branch(var children):
      edit(&children[Int(hash >> shift & 7)], hash: hash, shift: shift + 3, body)
      node = .branch(children)
    }
  }

  /// Builds the subtree for pairs whose hashes agree below `shift`. One counting sort gives every leaf its pairs.
  private static func subtree(of pairs: Leaf, shift: Int) -> Node {
    guard pairs.count > leafLoad, pairs.contains(where: { $0.hash != pairs[0].hash }) else { return .leaf(pairs) }
    var leafCount = 8
    while leafCount * leafLoad < pairs.count { leafCount *= 8 }
    func leafNumber(_ pair: Pair) -> Int { Int(truncatingIfNeeded: pair.hash >> shift) & (leafCount - 1) }

    var starts = [Int](repeating: 0, count: leafCount + 1)
    for pair in pairs { starts[leafNumber(pair)] += 1 }
    for number in 1...leafCount { starts[number] += starts[number - 1] }
    var sorted = pairs
    for pair in pairs {
      starts[leafNumber(pair)] -= 1
      sorted[starts[leafNumber(pair)]] = pair
    }

    func node(_ number: Int, step: Int) -> Node {
      guard step < leafCount else { return .leaf(Leaf(sorted[starts[number]..<starts[number + 1]])) }
      return .branch(ContiguousArray((0..<8).lazy.map { node(number + $0 * step, step: step * 8) }))
    }
    return node(0, step: 1)
  }

  private static func hasCollisions(under node: Node) -> Bool {
    switch node {
    case .branch(let children): return children.contains(where: hasCollisions)
    case .leaf(let pairs):
      for later in pairs.indices {
        for earlier in 0..<later where pairs[earlier].hash == pairs[later].hash { return true }
      }
      return false
    }
  }
}

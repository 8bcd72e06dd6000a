/// A row on the heap. Copies of a collection, and the live lists made from it, all refer to the one box.
///
/// So copying a node costs the same however large the rows are, and an unchanged row is recognised without `==`.
@usableFromInline final class RowBox<Element> {
  @usableFromInline let element: Element

  @inlinable init(_ element: consuming Element) {
    self.element = element
  }
}

extension RowBox where Element: Identifiable {
  /// Code that is not specialised would copy the whole element to read `element.id`.
  @inline(never) var id: Element.ID { element.id }
}

/// A persistent B-tree of rows, sorted by unique 64-bit labels. An edit copies only the shared nodes on one path.
///
/// Invariants, which hold between edits:
///
/// - All leaves are at the same depth. No node is empty, except the root of an empty tree.
/// - A parent's slot has the exact first label and number of rows of its child.
/// - Every row is a `RowBox<Element>`, which makes the casts here safe.
///
/// A node splits only when it is full, and merges with a neighbour when it is under half full and the two fit in one.
/// So the height is logarithmic in the number of insertions, and two trees with equal rows may differ in shape.
///
/// The nodes know nothing of `Element`, so their code is compiled once, and not again in each app for each kind of row.
@usableFromInline struct RowTree<Element> {
  @usableFromInline typealias Box = RowBox<Element>

  @usableFromInline var root: TreeNode
  @usableFromInline var count: Int

  @inlinable init(_ rows: TreeNode.Builder = TreeNode.Builder()) {
    root = rows.root
    count = rows.count
  }

  @inlinable @inline(__always) static func box(_ row: AnyObject) -> Box { unsafeDowncast(row, to: Box.self) }

  // MARK: Reading

  @inlinable subscript(label: UInt64) -> Box? { root.row(for: label).map(Self.box) }

  @inlinable func label(at rank: Int) -> UInt64 {
    let (leaf, slot) = root.locate(rank: rank)
    return leaf.label(at: slot)
  }

  @inlinable func element(at rank: Int) -> Element {
    let (leaf, slot) = root.locate(rank: rank)
    return leaf.withChild(at: slot, as: Box.self) { $0.element }
  }

  /// How many rows have a label less than `label`.
  @inlinable func rank(of label: UInt64) -> Int { root.rank(of: label) }

  @inlinable func forEachBox(_ visit: (UInt64, Box) -> Void) {
    root.forEachRow { visit($0, Self.box($1)) }
  }

  /// Visits, in order, the labels whose boxes differ, until `visit` returns `false`. Returns whether it reached the end.
  @inlinable @discardableResult func compare(
    with old: RowTree, _ visit: (UInt64, _ old: Box?, _ new: Box?, TreeNode.Ranks) -> Bool
  ) -> Bool {
    TreeNode.compare(old.root, root) { visit($0, $1.map(Self.box), $2.map(Self.box), $3) }
  }

  @inlinable func prefix(_ limit: Int) -> RowTree {
    guard limit < count else { return self }
    var prefix = self
    prefix.root = root.root(keepingFirst: limit)
    prefix.count = max(limit, 0)
    return prefix
  }

  // MARK: Editing

  @inlinable mutating func makeRootUnique() {
    if !isKnownUniquelyReferenced(&root) { root = root.copy() }
  }

  /// Adds a row, or replaces the one that has the label.
  @inlinable mutating func set(_ box: Box, for label: UInt64) {
    makeRootUnique()
    if TreeNode.set(box, for: label, under: &root) { count += 1 }
  }

  /// Removes the row or the vacancy with a label, if there is one.
  @inlinable mutating func remove(_ label: UInt64) {
    makeRootUnique()
    if TreeNode.remove(label, under: &root) != nil { count -= 1 }
  }

  /// A slot of a unique leaf, whose row has been taken out to be edited. The tree must not be read until it is filled
  /// or removed.
  @usableFromInline typealias Vacancy = (leaf: TreeNode, slot: Int)

  /// Takes out the row with a label, if there is one and it passes a test.
  ///
  /// Its box is released, so that an edit does not copy the row's own arrays unless another tree has the row.
  @inlinable mutating func take(_ label: UInt64, if isWanted: (Element) -> Bool) -> (Element?, Vacancy)? {
    makeRootUnique()
    guard let (leaf, slot) = root.uniqueLeaf(for: label),
      leaf.withChild(at: slot, as: Box.self, { isWanted($0.element) })
    else { return nil }
    return (leaf.replaceChild(at: slot, with: nil).map { Self.box($0).element }, (leaf, slot))
  }

  @inlinable func fill(_ vacancy: Vacancy, with box: Box) {
    _ = vacancy.leaf.replaceChild(at: vacancy.slot, with: box)
  }

  /// Gives new labels, in order, to the rows in a range of ranks. They must keep their order among all the rows.
  @inlinable mutating func relabel(_ ranks: Range<Int>, _ newLabel: (UInt64, Element) -> UInt64) {
    makeRootUnique()
    root.relabel(ranks) { newLabel($0, Self.box($1).element) }
  }
}

// Safe: a node is changed only while one tree alone refers to it, and a box never is.
extension RowTree: @unchecked Sendable where Element: Sendable {}

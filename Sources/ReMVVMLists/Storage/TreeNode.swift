/// One node of a `RowTree`: a short array of slots, in one allocation.
///
/// All of the tree's pointer code is in this file. A Swift array would do the same job safely, but it copies and releases
/// each element through the runtime's generic code, and an edit does little else.
///
/// Invariants:
///
/// - The first `size` slots are initialised, and the others are not.
/// - A slot holds a `RowBox` if `height` is zero, and otherwise a node whose height is one less.
/// - A node is changed only through a reference that is known to be unique. So a shared node is immutable, and it is
///   safe to read from any thread.
@usableFromInline final class TreeNode: ManagedBuffer<TreeNode.Header, TreeNode.Slot> {
  @usableFromInline struct Header {
    @usableFromInline var size: Int
    @usableFromInline let height: Int
  }

  @usableFromInline struct Slot {
    /// The label of the row, or of the first row under the node.
    @usableFromInline var label: UInt64
    /// How many rows it stands for.
    @usableFromInline var count: Int = 1
    /// `nil` only while `Entities` has taken the row out to edit it.
    @usableFromInline var child: AnyObject?
  }

  /// An edit retains every child of each node on its path. Smaller nodes make the path longer, and are no faster.
  @inlinable static var slotCapacity: Int { 8 }

  /// Safe to share between threads: this reference keeps it from ever being unique.
  @usableFromInline nonisolated(unsafe) static let empty: TreeNode = make(height: 0)

  @usableFromInline static func make(height: Int) -> TreeNode {
    // Safe: `create` makes an instance of the class that it is called on.
    unsafeDowncast(create(minimumCapacity: slotCapacity) { _ in Header(size: 0, height: height) }, to: TreeNode.self)
  }

  deinit {
    withUnsafeMutablePointers { header, slots in
      for slot in 0..<header.pointee.size { _ = (slots + slot).move() }
    }
  }

  // MARK: Reading

  @inlinable var size: Int { withUnsafeMutablePointerToHeader { $0.pointee.size } }

  @inlinable var height: Int { withUnsafeMutablePointerToHeader { $0.pointee.height } }

  /// Safe: the slot is checked to be initialised, and the node outlives the call.
  @inlinable @inline(__always) func withSlot<Result>(_ slot: Int, _ body: (UnsafeMutablePointer<Slot>) -> Result)
    -> Result
  {
    precondition(UInt(bitPattern: slot) < UInt(bitPattern: size))
    return withUnsafeMutablePointerToElements { body($0 + slot) }
  }

  @inlinable subscript(slot: Int) -> Slot { withSlot(slot) { $0.pointee } }

  @inlinable func label(at slot: Int) -> UInt64 { withSlot(slot) { $0.pointee.label } }

  @inlinable func count(at slot: Int) -> Int { withSlot(slot) { $0.pointee.count } }

  /// Lends a child without retaining it, which would cost more than most visits do.
  ///
  /// Safe: this node retains the child, and no caller changes a node while it is reading it. The caller names the
  /// child's class, which follows from `height`.
  @inlinable @inline(__always) func withChild<Child: AnyObject, Result>(
    at slot: Int, as _: Child.Type, _ body: (Child) -> Result
  ) -> Result {
    withSlot(slot) {
      Unmanaged.passUnretained(unsafeDowncast($0.pointee.child!, to: Child.self)).withoutRetaining(body)
    }
  }

  @inlinable @inline(__always) func withNode<Result>(at slot: Int, _ body: (TreeNode) -> Result) -> Result {
    assert(height > 0)
    return withChild(at: slot, as: TreeNode.self, body)
  }

  /// Brings a child into the processor's cache. Such reads overlap, where each retain would wait for memory in turn.
  ///
  /// Safe: this node retains the child, whose first word is its class.
  @inline(__always) func prefetchChild(at slot: Int) {
    withSlot(slot) { precondition(Unmanaged.passUnretained($0.pointee.child!).toOpaque().load(as: UInt.self) != 0) }
  }

  /// One bit for each slot whose child is not the same object in `other`, or `nil` unless the two nodes are aligned:
  /// they have the same height and size, and the same labels. The first label of a branch does not count.
  @inline(__always) func differingSlots(from other: TreeNode) -> UInt? {
    let size = size
    guard size > 0, size == other.size, height == other.height, height > 0 || label(at: 0) == other.label(at: 0) else {
      return nil
    }
    // Safe: both nodes have `size` slots.
    return withUnsafeMutablePointerToElements { ours in
      other.withUnsafeMutablePointerToElements { theirs in
        var slots: UInt = ours[0].child === theirs[0].child ? 0 : 1
        var labelBits: UInt64 = 0
        for slot in 1..<size {
          labelBits |= ours[slot].label ^ theirs[slot].label
          slots |= (ours[slot].child === theirs[slot].child ? 0 : 1) &<< slot
        }
        return labelBits == 0 ? slots : nil
      }
    }
  }

  // MARK: Changing a unique node

  /// Safe: there is room for one more slot, and those from `slot` on are moved up to leave it uninitialised.
  func insert(_ new: consuming Slot, at slot: Int) {
    let size = size
    precondition(slot >= 0 && slot <= size && size < Self.slotCapacity)
    let slots = withUnsafeMutablePointerToElements { $0 }
    if slot < size { (slots + slot + 1).moveInitialize(from: slots + slot, count: size - slot) }
    (slots + slot).initialize(to: new)
    withUnsafeMutablePointerToHeader { $0.pointee.size = size + 1 }
  }

  func append(_ new: consuming Slot) {
    insert(new, at: size)
  }

  /// Safe: the later slots are moved down into the gap, and the last one is then no longer counted.
  @discardableResult func remove(at slot: Int) -> Slot {
    withSlot(slot) { pointer in
      let removed = pointer.move()
      pointer.moveInitialize(from: pointer + 1, count: size - slot - 1)
      withUnsafeMutablePointerToHeader { $0.pointee.size -= 1 }
      return removed
    }
  }

  @usableFromInline func replaceChild(at slot: Int, with child: consuming AnyObject?) -> AnyObject? {
    let new = child
    return withSlot(slot) { exchange(&$0.pointee.child, with: new) }
  }

  func set(label: UInt64, count: Int, at slot: Int) {
    withSlot(slot) { $0.pointee.label = label }
    withSlot(slot) { $0.pointee.count = count }
  }

  /// Lends a child node to be changed, first replacing it with a copy if it is shared.
  @inline(__always) func withUniqueNode<Result>(at slot: Int, _ body: (TreeNode) -> Result) -> Result {
    if !withSlot(slot, { isKnownUniquelyReferenced(&$0.pointee.child) }) {
      _ = replaceChild(at: slot, with: withNode(at: slot) { $0.copy() })
    }
    return withNode(at: slot, body)
  }

  @usableFromInline func copy() -> TreeNode {
    let copy = Self.make(height: height)
    let size = size
    // Safe: `size` slots are read from this node, and as many are initialised in one of the same capacity.
    withUnsafeMutablePointerToElements { source in
      copy.withUnsafeMutablePointers { header, slots in
        for slot in 0..<size { (slots + slot).initialize(to: source[slot]) }
        header.pointee.size = size
      }
    }
    return copy
  }
}

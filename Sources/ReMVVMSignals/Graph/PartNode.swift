/// The part of another node's value at a key path.
@MainActor @usableFromInline final class PartNode<Whole, Value: Equatable>: ValueNode<Value> {
  /// Safe: `inputs` retains it.
  @usableFromInline unowned(unsafe) let whole: ValueNode<Whole>
  /// Where a stored part lies within the whole. Following a key path costs several times as much as a load from there.
  @usableFromInline let offset: Int
  @usableFromInline let compute: @MainActor (PartNode) -> Void

  @inlinable init(of whole: ValueNode<Whole>, at keyPath: KeyPath<Whole, Value>) {
    self.whole = whole
    if let offset = MemoryLayout<Whole>.offset(of: keyPath) {
      self.offset = offset
      // The whole is there to unwrap, because nothing is computed from a source that is being edited.
      compute = { $0.storeComparing(Self.load(from: &$0.whole.storage!, at: $0.offset)) }
    } else {
      offset = 0
      compute = { $0.storeComparing($0.whole.value[keyPath: keyPath]) }
    }
    super.init(inputs: [whole]) { whole.value[keyPath: keyPath] }
  }

  /// Safe: `offset(of:)` promises that this is the same as following the key path.
  @inlinable nonisolated static func load(from whole: UnsafePointer<Whole>, at offset: Int) -> Value {
    UnsafeRawPointer(whole).load(fromByteOffset: offset, as: Value.self)
  }

  override func recompute() {
    compute(self)
  }
}

extension ValueNode {
  @inlinable final func part<Part: Equatable>(at keyPath: KeyPath<Value, Part>) -> ValueNode<Part> {
    sharedNode(for: keyPath) { PartNode(of: self, at: keyPath) }
  }
}

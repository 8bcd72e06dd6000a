/// Objects by type. Addresses need no strong hash, so a look-up costs a fraction of a dictionary's, whatever the count.
@usableFromInline struct TypeTable<Value: AnyObject> {
  @usableFromInline typealias Slot = (type: ObjectIdentifier, value: Value)

  /// A power of two in number, and at most a quarter full.
  @usableFromInline var slots = ContiguousArray<Slot?>(repeating: nil, count: 16)
  private var count = 0

  @usableFromInline init() {}

  @inlinable subscript(type: ObjectIdentifier) -> Value? { slots[slot(for: type)]?.value }

  /// Adds the value for a type that has none.
  mutating func insert(_ value: Value, for type: ObjectIdentifier) {
    count += 1
    if count * 4 > slots.count {
      let old = exchange(&slots, with: ContiguousArray(repeating: nil, count: slots.count * 2))
      for case let entry? in old { slots[slot(for: entry.type)] = entry }
    }
    slots[slot(for: type)] = (type, value)
  }

  /// Where a type is, or would go: the first such slot from its Fibonacci hash.
  @inlinable func slot(for type: ObjectIdentifier) -> Int {
    let mask = slots.count - 1
    var slot = Int(truncatingIfNeeded: (UInt64(UInt(bitPattern: type)) &* 0x9E37_79B9_7F4A_7C15) >> 40) & mask
    while let other = slots[slot]?.type, other != type { slot = (slot + 1) & mask }
    return slot
  }
}

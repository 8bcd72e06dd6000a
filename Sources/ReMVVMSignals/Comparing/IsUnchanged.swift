/// Whether nobody need be told that `new` has taken the place of `old`. It is the library's one rule for that.
///
/// The same bits are unchanged, and `!=` is changed. An `==` that says yes is not believed, because many compare ids
/// alone: what the two store decides.
@inlinable @inline(__always) package func isUnchanged<Value: Equatable>(_ old: Value, _ new: Value) -> Bool {
  haveSameBits(old, new) || (new == old && StoredValues.areSame(old, new))
}

/// Two values that are both alive, and have the same bits, are copies of one. Copies may differ in their padding, though.
@inlinable @inline(__always) func haveSameBits<Value>(_ left: Value, _ right: Value) -> Bool {
  // Safe: the bytes are only read, and only during the call.
  withUnsafeBytes(of: left) { left in withUnsafeBytes(of: right) { haveSameBytes(left, $0) } }
}

/// Never inlined, so that the optimiser cannot tell which bytes are padding, and draw conclusions from reading those.
@usableFromInline @inline(never) func haveSameBytes(_ left: UnsafeRawBufferPointer, _ right: UnsafeRawBufferPointer)
  -> Bool
{
  guard left.count == right.count else { return false }
  // Safe: every offset is within both buffers.
  var offset = 0
  while offset &+ 8 <= left.count {
    let word = left.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
    guard word == right.loadUnaligned(fromByteOffset: offset, as: UInt64.self) else { return false }
    offset &+= 8
  }
  while offset < left.count {
    guard left[offset] == right[offset] else { return false }
    offset &+= 1
  }
  return true
}

extension Equatable {
  package func isEqual(to other: Any) -> Bool { self == other as? Self }
}

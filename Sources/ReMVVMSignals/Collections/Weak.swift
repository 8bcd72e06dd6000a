/// A weak reference that can be kept in a collection.
package struct Weak<Object: AnyObject> {
  package weak var object: Object?

  package init(_ object: Object) {
    self.object = object
  }
}

extension Dictionary {
  /// For weak values: call it before an insertion, to drop the dead ones at a constant cost, amortised.
  package mutating func sweepIfFull(keeping isAlive: (Value) -> Bool) {
    guard count == capacity else { return }
    self = filter { isAlive($0.value) }
    reserveCapacity(2 * count)
  }
}

extension Unmanaged {
  /// Calls `body` with an object that something else retains until it returns.
  @inlinable @inline(__always) package func withoutRetaining<Result>(_ body: (Instance) throws -> Result) rethrows
    -> Result
  {
    try _withUnsafeGuaranteedRef(body)
  }
}

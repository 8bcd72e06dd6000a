/// What a writer needs of a slice, whatever its type.
@MainActor protocol AnyTrackedSlice: AnyObject {
  var name: String { get }

  /// Returns the work that encodes what the storage lacks, and what to call once that has been written.
  func prepareWrite(includingChange: Bool) throws -> (work: CodingWork<SliceWrite>, didWrite: @MainActor () -> Void)?

  /// Call when the slice is cleared. Nothing is written until it next changes.
  func discard()

  /// Call when the storage has lost the slice, so that all of it is written again.
  func rewrite()
}

/// A slice's value as the storage has it, and as it should have it.
@MainActor class TrackedSlice<Value>: AnyTrackedSlice {
  let name: String
  let coder: any SliceCoder<Value>
  let isSendable: Bool
  /// The value that was last read or written, or else the initial one. `nil` after a clear.
  private(set) var stored: Value?
  /// A change that has not been written.
  private(set) var changed: Value?

  /// A newer change, which is computed only when it is needed.
  private var makeChange: (@MainActor () throws -> Value)?
  /// Whether the storage does not hold `stored` yet. See `SliceWrite.base`.
  private var needsBase: Bool = false
  // A write takes time. These record what has happened to the slice meanwhile.
  private var changeCount: Int = 0
  private var clearCount: Int = 0

  init(name: String, coder: any SliceCoder<Value>, isSendable: Bool) {
    self.name = name
    self.coder = coder
    self.isSendable = isSendable
  }

  func didLoad(_ value: Value?, needsBase: Bool) {
    stored = value
    self.needsBase = needsBase
  }

  /// `nil` takes the waiting change back.
  func change(to value: Value?) {
    changed = value
    makeChange = nil
    changeCount += 1
  }

  func change(lazily make: @escaping @MainActor () throws -> Value) {
    extendLifetime(exchange(&makeChange, with: make))
    changeCount += 1
  }

  /// The value with every change.
  func newest() throws -> Value? {
    if let makeChange { change(to: try makeChange()) }
    return changed ?? stored
  }

  func discard() {
    didLoad(nil, needsBase: false)
    change(to: nil)
    clearCount += 1
  }

  func rewrite() {
    needsBase = true
  }

  func prepareWrite(includingChange: Bool) throws -> (work: CodingWork<SliceWrite>, didWrite: @MainActor () -> Void)? {
    if includingChange { _ = try newest() }
    let change = includingChange ? changed : nil
    let base = needsBase && (change == nil || coder.isIncremental) ? stored : nil
    guard base != nil || change != nil else { return nil }
    let work = coder.encoding(base: base, change: change, since: stored, as: name, isSendable: isSendable)
    let didWrite: @MainActor () -> Void = { [self, changes = changeCount, clears = clearCount] in
      guard clears == clearCount else { return }
      needsBase = false
      guard change != nil else { return }
      stored = change
      if changes == changeCount { changed = nil }
    }
    return (work, didWrite)
  }
}

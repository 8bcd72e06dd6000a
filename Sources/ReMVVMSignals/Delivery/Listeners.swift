/// The subscribers of a hot signal, in order. Adding takes constant time and removing logarithmic time, amortised.
///
/// A delivery works on a copy, so subscribers may come and go during it.
@MainActor @usableFromInline struct Listeners<Value> {
  @usableFromInline struct Listener {
    @usableFromInline let id: Int
    @usableFromInline let scope: Scope
    /// `nil` once removed, which releases what the closure holds before the list is next compacted.
    @usableFromInline var receive: (@MainActor (Value) -> Void)?

    @inlinable init(id: Int, scope: Scope, receive: @escaping @MainActor (Value) -> Void) {
      self.id = id
      self.scope = scope
      self.receive = receive
    }
  }

  @usableFromInline var all: [Listener] = []
  @usableFromInline var count = 0
  /// Everyone who has subscribed so far has a lower id. A queued value is not given to later subscribers.
  @usableFromInline var nextListenerID = 0

  @inlinable init() {}

  /// Unlike `count`, it leaves out those whose scope has ended but has yet to clean up.
  var isAnyoneListening: Bool { all.contains { !$0.scope.isEnded } }

  /// Returns the id to remove it by, once `scope` has ended.
  @inlinable mutating func add(in scope: Scope, _ receive: @escaping @MainActor (Value) -> Void) -> Int {
    all.append(Listener(id: nextListenerID, scope: scope, receive: receive))
    count += 1
    nextListenerID += 1
    return nextListenerID - 1
  }

  /// Returns the listener, so that its closure is released after this access ends: a `deinit` may use the signal.
  @inlinable mutating func remove(_ id: Int) -> Listener {
    count -= 1
    let index = index(of: id)
    let listener = all[index]
    if index == all.count - 1 { all.removeLast() } else { all[index].receive = nil }
    if count * 2 < all.count { all.removeAll { $0.receive == nil } }
    return listener
  }

  @inlinable consuming func deliver(_ value: Value, toIDsBelow limit: Int) {
    // Reading field by field saves retaining the whole listener.
    let all = all
    for index in all.indices where all[index].id < limit && !all[index].scope.isEnded {
      all[index].receive?(value)
    }
  }

  @inlinable func index(of id: Int) -> Int {
    var (low, high) = (0, all.count - 1)
    while low < high {
      let middle = (low + high) / 2
      if all[middle].id < id { low = middle + 1 } else { high = middle }
    }
    return low
  }
}

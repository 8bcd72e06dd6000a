import Observation

extension CurrentValue {
  /// Makes a current value of whatever `read` reads: `@Observable` properties and current values alike.
  ///
  ///     CurrentValue(observing: { self.query })
  ///       .debounce(for: .milliseconds(300))
  ///       .subscribe(in: router.lifetime) { self.search($0) }
  ///
  /// It follows what the latest run of `read` has read, so `read` may branch. It must not change anything. A
  /// property of a class that is not `@Observable` cannot be followed.
  ///
  /// - Reading ``value`` straight after an edit gives the new value. After a read from inside the edit, as from a
  ///   `willSet`, it takes until the next turn.
  /// - Subscribers are notified of edits to `@Observable` properties on a later turn of the main actor, once for all the
  ///   edits until then, because Observation reports an edit before it is made. `AppClock.settle()` waits for that.
  /// - A change of a current value reaches them at once, and is never mixed with an older one.
  /// - It retains `read`, and what that captures, until nobody holds it or subscribes to it. A model that stores the
  ///   result must capture itself weakly.
  ///
  /// Edit on the main actor. An edit from another thread is noticed on a later turn, which may come before it is complete.
  public init(observing read: @escaping @MainActor () -> Value) {
    self.init(DerivedNode(inputs: [], derive: read))
  }

  /// Makes a current value of whatever `read` reads, which notifies only when the result has changed.
  ///
  /// An edit that is undone in the same turn notifies only if something read the value in between. In all else it is the
  /// same as the one for a value that is not `Equatable`.
  public init(observing read: @escaping @MainActor () -> Value) where Value: Equatable {
    self.init(DerivedNode(inputs: [], comparing: read))
  }

  /// Makes a current value of one property of an `@Observable` model, which notifies only when that has changed.
  ///
  ///     @ObservationIgnored lazy var searches = CurrentValue(self, \.searchText)
  ///
  /// The model is held weakly, so it may store the result. Once it is deallocated, the value last read stays.
  public init<Model: AnyObject & Observable>(_ model: Model, _ property: KeyPath<Model, Value>) where Value: Equatable {
    var last = model[keyPath: property]
    let node = DerivedNode(
      inputs: [],
      comparing: { [weak model] in
        if let model { extendLifetime(exchange(&last, with: model[keyPath: property])) }
        return last
      })
    node.property = (Weak(model), property)
    self.init(node)
  }
}

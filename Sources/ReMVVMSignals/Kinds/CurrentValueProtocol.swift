/// A signal that always has a value, gives it at once to each subscriber, and never fails or finishes.
///
/// Mapping, combining and selecting give current values again, and one change makes one consistent update however the
/// paths meet. Every other operator gives a stream. The closure of a `map`, a `select` or a live list follows whatever else
/// it reads, as that of `CurrentValue(observing:)` does.
///
/// Each subscriber is given the changes in order, and its calls never overlap. If a subscriber sets a ``ValueSignal``, the
/// value can be read back at once, and is delivered after the change that is being delivered. If it dispatches to an idle
/// store, that store's selections are notified before the dispatch returns.
@MainActor public protocol CurrentValueProtocol<Value>: SignalProtocol where Failure == Never {
  /// The same value, with no way to set it.
  var readOnly: CurrentValue<Value> { get }
}

extension CurrentValueProtocol {
  /// The current value and then each new one, as a plain stream.
  @inlinable public var stream: StreamSignal<Value> {
    AnySignal { [readOnly] in readOnly.listen(in: $0.scope, $0.send) }
  }

  /// Calls `receive` with the current value at once, then with each new one, until `lifetime` ends.
  @inlinable public func subscribe(in lifetime: Lifetime, _ receive: @escaping @MainActor (Value) -> Void) {
    readOnly.listen(in: lifetime.scope, receive)
  }

  /// A current value that is `transform` of this one. It is computed when needed, at most once for each change.
  ///
  /// It notifies whenever this one does. To be notified only of real changes, use `select`.
  @inlinable public func map<Output>(_ transform: @escaping (Value) -> Output) -> CurrentValue<Output> {
    let input = readOnly
    return input.node.mapped { transform($0) }.makeHandle(with: [input.handleToken])
  }

  /// The part at `keyPath`, which notifies only when it has changed.
  ///
  ///     let name = store.select(\.user).select(\.name)
  ///
  /// Selections of an unchanged selection are skipped. Equal selections share their work, and unused ones cost nothing.
  @inlinable public func select<Part: Equatable>(_ keyPath: KeyPath<Value, Part>) -> CurrentValue<Part> {
    let whole = readOnly
    return CurrentValue(whole.node.part(at: keyPath), handleToken: whole.handleToken)
  }

  /// A cached result of `derive`, which notifies only when the result has changed.
  ///
  ///     let total = combineLatest(prices, discount).select { prices, discount in prices.reduce(0, +) - discount }
  ///
  /// Closures cannot be compared, so keep the result and share it rather than deriving it twice. A view that reads
  /// a result that nobody keeps is refreshed whenever the input changes.
  @inlinable public func select<Output: Equatable>(
    _ derive: @escaping @MainActor (Value) -> Output
  ) -> CurrentValue<Output> {
    let input = readOnly
    return DerivedNode(inputs: [input.node], comparing: { [unowned node = input.node] in derive(node.value) })
      .makeHandle(with: [input.handleToken])
  }

  /// Like `select`, for a function that builds on its earlier calls. `start` makes it, and makes another whenever
  /// something that either has read changes.
  ///
  /// - Parameter size: How many rows a new function has to go through, which decides how seldom one is made to save memory.
  package func select<Output: Equatable>(
    size: @escaping @MainActor (Value) -> Int,
    incrementally start: @escaping @MainActor () -> @MainActor (Value) -> Output
  ) -> CurrentValue<Output> {
    let input = readOnly
    let reads = ClosureReads(argumentCount: 1)
    var update: (@MainActor (Value) -> Output)?
    let node = DerivedNode(inputs: [input.node], reads: reads) { [unowned node = input.node] in
      if let update, !reads.isFreshRun { return update(node.value) }
      reads.incrementalLimit = 256 + size(node.value) / 8
      let fresh = start()
      extendLifetime(exchange(&update, with: fresh))
      return fresh(node.value)
    }
    return node.makeHandle(with: [input.handleToken])
  }
}

/// A current value made of the values of all the inputs. It never shows one from before a change beside one from after.
@MainActor public func combineLatest<each Input: CurrentValueProtocol>(
  _ input: repeat each Input
) -> CurrentValue<(repeat (each Input).Value)> {
  let values = (repeat (each input).readOnly)
  let nodes = (repeat UnownedNode(node: (each values).node))
  var inputs: [Node] = []
  var tokens: [HandleToken?] = []
  repeat inputs.append((each values).node)
  repeat tokens.append((each values).handleToken)
  return DerivedNode(inputs: inputs) { (repeat (each nodes).node.value) }.makeHandle(with: tokens)
}

private struct UnownedNode<Value> {
  unowned let node: ValueNode<Value>
}

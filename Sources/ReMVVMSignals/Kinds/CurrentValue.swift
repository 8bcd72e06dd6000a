/// A read-only current value: a view model's output, or a selection of a store's state.
///
/// It takes part in Observation, so a SwiftUI view that reads ``value`` is refreshed when it changes.
/// It does not retain its source. Once the source is deallocated, it keeps its last value.
@MainActor public struct CurrentValue<Value>: CurrentValueProtocol {
  @usableFromInline package let node: ValueNode<Value>
  @usableFromInline let handleToken: HandleToken?

  @inlinable package init(_ node: ValueNode<Value>, handleToken: HandleToken? = nil) {
    self.node = node
    self.handleToken = handleToken
  }

  /// Makes a value that never changes, for previews and tests.
  public static func constant(_ value: Value) -> CurrentValue<Value> {
    let node = SourceNode(value)
    node.freeze()
    return CurrentValue(node)
  }

  /// The value now.
  @inlinable public var value: Value {
    node.refresh()
    node.track()
    return node.value
  }

  /// The value now, without Observation tracking the read.
  @inlinable package var untrackedValue: Value {
    node.refresh()
    return node.value
  }

  /// Like `map`, but callers that give the same `key` share one result, and so share their selections of it.
  package func sharedMap<Output>(
    key: AnyKeyPath, _ transform: @escaping @MainActor (Value) -> Output
  ) -> CurrentValue<Output> {
    let shared = node.sharedNode(for: key) { node.mapped(transform) }
    return CurrentValue<Output>(shared, handleToken: handleToken)
  }

  /// The same value, which keeps `owner` alive, as does whatever is derived from it or subscribes to it.
  package func retaining(_ owner: AnyObject) -> CurrentValue<Value> {
    CurrentValue(node, handleToken: HandleToken(inputs: handleToken.map { [$0] } ?? [], owner: owner))
  }

  /// Those of the current values that it is made from which have this type.
  package func ancestors<Part>(of type: Part.Type) -> [CurrentValue<Part>] {
    node.refresh()
    var found: [CurrentValue<Part>] = []
    _ = Node.contains(inOrUpstreamOf: [node]) {
      if let part = $0 as? ValueNode<Part> { found.append(CurrentValue<Part>(part, handleToken: handleToken)) }
      return false
    }
    return found
  }

  @inlinable func listen(in scope: Scope, _ receive: @escaping @MainActor (Value) -> Void) {
    if let handleToken { scope.keep(handleToken) }
    node.subscribe(in: scope, receive)
  }

  /// This signal.
  @inlinable public var readOnly: CurrentValue<Value> { self }
}

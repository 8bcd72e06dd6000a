/// A value that a closure works out from other nodes.
@MainActor @usableFromInline final class DerivedNode<Value>: ValueNode<Value> {
  @usableFromInline let rederive: @MainActor (DerivedNode) -> Bool
  /// Whether it can stay as it is when an input changes.
  @usableFromInline let compares: Bool
  private weak var handleToken: HandleToken?
  private var hadHandle = false

  /// Makes a node that changes whenever an input does.
  @inlinable init(inputs: [Node], derive: @escaping @MainActor () -> Value) {
    rederive = {
      $0.value = derive()
      return true
    }
    compares = false
    for input in inputs { input.refresh() }
    super.init(derive(), inputs: inputs)
  }

  /// Makes a node that changes only when the result does.
  @inlinable init(input: Node, comparing derive: @escaping @MainActor () -> Value) where Value: Equatable {
    rederive = { $0.replace(with: derive()) }
    compares = true
    input.refresh()
    super.init(derive(), inputs: [input])
  }

  /// The handle on a node that nobody can find again without it.
  @usableFromInline func makeHandle(with inputTokens: [HandleToken?]) -> CurrentValue<Value> {
    let handleToken = HandleToken(inputs: inputTokens)
    self.handleToken = handleToken
    hadHandle = true
    return CurrentValue(self, handleToken: handleToken)
  }

  override var hasLostAllHandles: Bool { hadHandle && handleToken == nil }

  override func recompute() -> Bool {
    rederive(self)
  }

  /// Readers of a node that does not compare can watch its inputs instead, which leaves it to be worked out on demand.
  @usableFromInline override func track() {
    guard !compares else { return super.track() }
    for input in inputs { input.track() }
  }
}

/// Held by every handle on, and every subscription to, a derived node or anything that follows from it.
///
/// A view may derive new nodes each time it is drawn, and Observation never says when it has lost interest. Once the
/// claim is gone, the graph drops such nodes at the next change of their inputs.
@usableFromInline package final class HandleToken {
  private let inputs: [HandleToken?]

  fileprivate init(inputs: [HandleToken?]) {
    self.inputs = inputs
  }
}

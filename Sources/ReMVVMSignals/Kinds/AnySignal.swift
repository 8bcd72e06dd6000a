/// A stream of values that cannot fail: what operators make of push and value signals.
public typealias StreamSignal<Value> = AnySignal<Value, Never>

/// A cold signal: it runs once for each subscriber, can fail, and is cancelled when the subscriber's lifetime ends.
public typealias PullSignal<Value> = AnySignal<Value, any Error>

/// A recipe for a stream of values, spelled ``StreamSignal`` or ``PullSignal``.
///
/// It does nothing until someone subscribes, and each subscriber gets its own run of the operators.
@MainActor public struct AnySignal<Value, Failure: Error>: SignalProtocol {
  /// Starts one run. A run attaches all that it holds to the sink's scope, makes no call during another, and makes none
  /// after `finish` or once the scope has ended. Whoever made the scope ends it on `finish`, so an operator that holds
  /// `finish` back runs its upstream through `subscribe`.
  @usableFromInline package let connect: @MainActor (Sink<Value, Failure>) -> Void
  /// Set if the signal is made of others that run one after another, so that nesting such signals adds no depth.
  @usableFromInline var tree: SignalTree<Value, Failure>?

  @inlinable package init(connect: @escaping @MainActor (Sink<Value, Failure>) -> Void) {
    self.connect = connect
  }

  /// This signal.
  @inlinable public var stream: AnySignal<Value, Failure> { self }

  /// Starts one run in a new child of `parent`, which ends when the run does.
  @discardableResult
  @inlinable package func subscribe(
    in parent: Scope, _ receive: @escaping @MainActor (Value) -> Void,
    finish: @escaping @MainActor (Failure?) -> Void
  ) -> Scope {
    let scope = parent.child()
    guard !scope.isEnded else { return scope }
    connect(
      Sink(scope: scope, send: receive) { failure in
        scope.end()
        if !parent.isEnded { finish(failure) }
      })
    return scope
  }
}

extension SignalProtocol {
  /// The same signal, for use beside one that can fail.
  @inlinable var asPull: PullSignal<Value> {
    let stream = stream
    return stream as? PullSignal<Value>
      ?? AnySignal { sink in stream.connect(Sink(scope: sink.scope, send: sink.receive) { sink.finish($0) }) }
  }
}

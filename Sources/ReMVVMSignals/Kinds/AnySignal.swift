/// A stream of values that cannot fail: what operators make of push and value signals.
public typealias StreamSignal<Value> = AnySignal<Value, Never>

/// A cold signal: it runs once for each subscriber, can fail, and is cancelled when the subscriber's lifetime ends.
public typealias PullSignal<Value> = AnySignal<Value, any Error>

/// A recipe for a stream of values, spelled ``StreamSignal`` or ``PullSignal``.
///
/// It does nothing until someone subscribes, and each subscriber gets its own run of the operators.
@MainActor public struct AnySignal<Value, Failure: Error>: SignalProtocol {
  /// Starts one run; call it through `connect`. A run attaches all that it holds to the sink's scope, makes no call during
  /// another, and makes none after `finish` or once the scope has ended. Whoever made the scope ends it on `finish`, so
  /// an operator that delays `finish` runs its upstream through `subscribe`.
  @usableFromInline let start: @MainActor (Sink<Value, Failure>) -> Void
  /// Set for a concatenation or a merge, so that joining it with more signals adds no depth.
  @usableFromInline var tree: SignalTree<Value, Failure>?
  @usableFromInline package var nesting: Nesting = Nesting()

  /// Makes a source: a signal whose closure retains no other signal.
  @inlinable package init(start: @escaping @MainActor (Sink<Value, Failure>) -> Void) {
    self.start = start
  }

  /// Makes an operator: a signal whose closure retains others, which have the nesting `inputs`.
  @inlinable package init(
    over inputs: Nesting, start: @escaping @MainActor (Sink<Value, Failure>) -> Void
  ) {
    var signal = AnySignal(start: start)
    signal.nesting = inputs
    signal.nesting.levels += 1
    self = signal.nesting.levels < Nesting.limit ? signal : signal.anchored()
  }

  /// This signal.
  @inlinable public var stream: AnySignal<Value, Failure> { self }

  /// Starts one run in the sink's own scope.
  @inlinable @inline(__always) package func connect(_ sink: Sink<Value, Failure>) {
    sink.scope.operatorDepth &+= 1
    start(sink)
  }

  /// Starts one run for an operator that passes the end on as it is, and gives each value to `receive`.
  @inlinable @inline(__always) package func connect<Output>(
    _ sink: Sink<Output, Failure>, _ receive: @escaping @MainActor (Value) -> Void
  ) {
    connect(Sink(scope: sink.scope, send: receive, finish: sink.end))
  }

  /// Starts one run for an operator, in a new child of `parent`, which ends when the run does.
  @discardableResult @inlinable package func subscribe(
    in parent: Scope, _ receive: @escaping @MainActor (Value) -> Void,
    finish: @escaping @MainActor (Failure?) -> Void
  ) -> Scope {
    let sink = Sink(inChildOf: parent, send: receive, finish: finish)
    if !sink.scope.isEnded { connectAtAnyDepth(sink) }
    return sink.scope
  }

  /// Starts one run for the last subscriber. That never needs a relay, which lets the compiler fuse a short chain.
  @inlinable func subscribe(
    in lifetime: Lifetime, _ receive: @escaping @MainActor (Value) -> Void,
    finish: @escaping @MainActor (Failure?) -> Void
  ) {
    let sink = Sink(inChildOf: lifetime.scope, send: receive, finish: finish)
    if !sink.scope.isEnded { connect(sink) }
  }
}

extension SignalProtocol {
  /// Makes an operator over this signal. `run` is called for each subscriber.
  @inlinable package func chained<Output, NewFailure>(
    _ run: @escaping @MainActor (AnySignal<Value, Failure>, Sink<Output, NewFailure>) -> Void
  ) -> AnySignal<Output, NewFailure> {
    let stream = stream
    return AnySignal(over: stream.nesting) { run(stream, $0) }
  }

  /// Makes an operator over this signal and another.
  @inlinable func chained<Other, OtherFailure, Output>(
    beside other: AnySignal<Other, OtherFailure>,
    _ run:
      @escaping @MainActor (AnySignal<Value, Failure>, AnySignal<Other, OtherFailure>, Sink<Output, Failure>) -> Void
  ) -> AnySignal<Output, Failure> {
    let stream = stream
    return AnySignal(over: stream.nesting.joined(with: other.nesting)) { run(stream, other, $0) }
  }

  /// The same signal, for use beside one that can fail.
  @inlinable var asPull: PullSignal<Value> {
    stream as? PullSignal<Value>
      ?? chained { stream, sink in stream.connect(Sink(scope: sink.scope, send: sink.receive) { sink.finish($0) }) }
  }
}

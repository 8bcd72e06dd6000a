/// What `flatMap` does with a value that comes while the signal of an earlier one is running.
public enum FlatMapPolicy: Sendable {
  /// Both run side by side.
  case merge
  /// The new value waits until the earlier ones have finished.
  case queue
  /// The new value cancels the running signal.
  case latest
  /// The new value is dropped.
  case first
}

extension SignalProtocol where Failure == Never {
  /// Runs a signal for each value, and sends what those send. It finishes when this signal and they all have.
  ///
  ///     query.flatMap(.latest) { text in PullSignal { try await api.search(text) }.results() }
  @inlinable public func flatMap<Inner: SignalProtocol>(
    _ policy: FlatMapPolicy, _ transform: @escaping @MainActor (Value) -> Inner
  ) -> StreamSignal<Inner.Value> where Inner.Failure == Never {
    stream.flattened(policy) { transform($0).stream }
  }
}

extension SignalProtocol {
  /// Runs a signal for each value, and sends what those send. It finishes when this signal and they all have.
  ///
  /// The first failure ends it all. To go on listening, handle the failure inside `transform`.
  @_disfavoredOverload
  @inlinable public func flatMap<Inner: SignalProtocol>(
    _ policy: FlatMapPolicy, _ transform: @escaping @MainActor (Value) -> Inner
  ) -> PullSignal<Inner.Value> {
    asPull.flattened(policy) { transform($0).asPull }
  }
}

extension AnySignal {
  @inlinable func flattened<Output>(
    _ policy: FlatMapPolicy, _ transform: @escaping @MainActor (Value) -> AnySignal<Output, Failure>
  ) -> AnySignal<Output, Failure> {
    AnySignal<Output, Failure>(over: nesting) { sink in
      let run = Flattening(into: sink, policy: policy, transform: transform)
      subscribe(in: sink.scope, { run.receive($0) }, finish: { run.outerDidFinish($0) })
    }
  }
}

/// One run of `flatMap`.
@MainActor @usableFromInline final class Flattening<Input, Output, Failure: Error> {
  @usableFromInline let output: SerialSink<Output, Failure>
  @usableFromInline let policy: FlatMapPolicy
  @usableFromInline let transform: @MainActor (Input) -> AnySignal<Output, Failure>
  @usableFromInline let trampoline: ReentrancyQueue = ReentrancyQueue()
  @usableFromInline var waiting: FIFOQueue<(input: Input, cause: Int?)> = FIFOQueue()
  /// Unchecked for `switch`. Safe: it is a plain value.
  @exclusivity(unchecked) @usableFromInline var running: Int = 0
  @usableFromInline var newest: Scope?
  @usableFromInline var isOuterFinished: Bool = false

  @inlinable init(
    into sink: Sink<Output, Failure>, policy: FlatMapPolicy,
    transform: @escaping @MainActor (Input) -> AnySignal<Output, Failure>
  ) {
    output = SerialSink(sink)
    self.policy = policy
    self.transform = transform
  }

  @inlinable func receive(_ input: Input) {
    switch policy {
    case .merge:
      start(input)
    case .queue:
      enqueue(input)
    case .latest:
      if running > 0, let newest, !newest.isEnded {
        running -= 1
        newest.end()
      }
      start(input)
    case .first:
      if running == 0 { start(input) }
    }
  }

  @usableFromInline func enqueue(_ input: Input) {
    waiting.append((input, ActionCause.current))
    advance()
  }

  @inlinable func outerDidFinish(_ failure: Failure?) {
    guard failure == nil else { return output.finish(failure) }
    isOuterFinished = true
    advance()
  }

  @inlinable func start(_ input: Input) {
    guard !output.sink.scope.isEnded else { return }
    running += 1
    newest = transform(input).subscribe(
      in: output.sink.scope, { self.output.send($0) }, finish: { self.innerDidFinish($0) })
  }

  @inlinable func innerDidFinish(_ failure: Failure?) {
    guard failure == nil else { return output.finish(failure) }
    running -= 1
    if isOuterFinished || policy == .queue { advance() }
  }

  @usableFromInline func advance() {
    trampoline.run { [self] in
      guard running == 0 else { return }
      if let (input, cause) = waiting.next() {
        ActionCause.with(cause) { start(input) }
      } else if isOuterFinished {
        output.finish(nil)
      }
    }
  }
}

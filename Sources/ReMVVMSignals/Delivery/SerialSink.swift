/// Stands before a sink that has more than one caller, and makes a call that comes during another wait its turn.
@MainActor @usableFromInline final class SerialSink<Value, Failure: Error> {
  @usableFromInline let sink: Sink<Value, Failure>
  // The sink is never called while one of these is accessed, so exclusivity needs no checks.
  @exclusivity(unchecked) @usableFromInline var isBusy = false
  @exclusivity(unchecked) @usableFromInline var backlog = FIFOQueue<Message<Value, Failure>>()

  @inlinable init(_ sink: Sink<Value, Failure>) {
    self.sink = sink
  }

  @inlinable var scope: Scope { sink.scope }

  @inlinable func send(_ value: Value) {
    guard !isBusy else { return backlog.append(.value(value)) }
    holdingCalls { sink.send(value) }
  }

  @inlinable func finish(_ failure: Failure?) {
    isBusy ? backlog.append(.finish(failure)) : sink.finish(failure)
  }

  /// Runs `body`, then makes the calls that came meanwhile.
  @inlinable func holdingCalls(during body: () -> Void) {
    isBusy = true
    body()
    if !backlog.isEmpty { drain() }
    isBusy = false
  }

  @usableFromInline func drain() {
    for _ in 0..<FIFOQueue<Value>.limit {
      guard let message = backlog.next() else { return }
      sink.take(message)
    }
    guard !backlog.isEmpty else { return }
    backlog = FIFOQueue()
    Misuse.reportEndlessLoop(through: "a signal of \(Value.self)", at: CallSite(#fileID, #line))
  }
}

/// Goes in front of a sink that has more than one caller, and queues a call that comes during another.
@MainActor @usableFromInline final class SerialSink<Value, Failure: Error>: ReentrancyQueue<Message<Value, Failure>> {
  @usableFromInline let sink: Sink<Value, Failure>

  @inlinable init(_ sink: Sink<Value, Failure>) {
    self.sink = sink
  }

  @inlinable var scope: Scope { sink.scope }

  @inlinable func send(_ value: Value) {
    guard !isRunning else { return append(.value(value)) }
    holdingCalls { sink.send(value) }
  }

  @inlinable func finish(_ failure: Failure?) {
    isRunning ? append(.finish(failure)) : sink.finish(failure)
  }

  /// Runs `body`, then makes the calls that came meanwhile.
  @inlinable func holdingCalls(during body: @MainActor () -> Void) {
    run(
      body, thenEach: { sink.take($0) },
      onEndlessLoop: { _ in Misuse.reportEndlessLoop(through: "a signal of \(Value.self)", at: CallSite(#fileID, #line))
      })
  }
}

extension Sink {
  /// This sink behind a `SerialSink`.
  package func serialised() -> Sink {
    let serial = SerialSink(self)
    return Sink(scope: scope, send: serial.send, finish: serial.finish)
  }
}

/// Goes in front of a sink that has more than one caller, and queues a call that comes during another.
@MainActor @usableFromInline final class SerialSink<Value, Failure: Error>: ReentrancyQueue {
  @usableFromInline let sink: Sink<Value, Failure>

  @inlinable init(_ sink: Sink<Value, Failure>) {
    self.sink = sink
  }

  @inlinable func send(_ value: Value) {
    guard !isRunning else { return append { [sink] in sink.send(value) } }
    holdingJobs {
      sink.send(value)
    } onEndlessLoop: {
      Misuse.reportEndlessLoop(through: "a signal of \(Value.self)", at: CallSite(#fileID, #line))
    }
  }

  @inlinable func finish(_ failure: Failure?) {
    if isRunning { append { [sink] in sink.finish(failure) } } else { sink.finish(failure) }
  }
}

extension Sink {
  /// This sink behind a `SerialSink`.
  package func serialised() -> Sink {
    let serial = SerialSink(self)
    return Sink(scope: scope, send: serial.send, finish: serial.finish)
  }
}

extension SignalProtocol {
  /// Sends the first `count` values and finishes. With a count of zero or less, this signal is never started.
  public func take(_ count: Int) -> AnySignal<Value, Failure> {
    guard count > 0 else { return .empty }
    return chained { stream, sink in
      var left = count
      stream.connect(sink) { value in
        left -= 1
        sink.send(value)
        if left == 0 { sink.finish(nil) }
      }
    }
  }

  /// Sends values until one fails `condition`, and finishes without sending that one.
  public func take(while condition: @escaping @MainActor (Value) -> Bool) -> AnySignal<Value, Failure> {
    chained { stream, sink in stream.connect(sink) { condition($0) ? sink.send($0) : sink.finish(nil) } }
  }

  /// Sends values until `trigger` sends one, and finishes.
  public func take<Trigger: SignalProtocol>(until trigger: Trigger) -> AnySignal<Value, Failure>
  where Trigger.Failure == Never {
    chained(beside: trigger.take(1)) { stream, trigger, sink in
      let output = SerialSink(sink)
      trigger.subscribe(in: sink.scope, { _ in output.finish(nil) }, finish: { _ in })
      stream.subscribe(in: sink.scope, output.send, finish: output.finish)
    }
  }

  /// Drops the first `count` values.
  public func skip(_ count: Int) -> AnySignal<Value, Failure> {
    chained { stream, sink in
      var left = count
      stream.connect(sink) { if left > 0 { left -= 1 } else { sink.send($0) } }
    }
  }

  /// Drops values until one fails `condition`, and sends that one and all after it.
  public func skip(while condition: @escaping @MainActor (Value) -> Bool) -> AnySignal<Value, Failure> {
    chained { stream, sink in
      var isSkipping = true
      stream.connect(sink) { value in
        isSkipping = isSkipping && condition(value)
        if !isSkipping { sink.send(value) }
      }
    }
  }

  /// Drops values until `trigger` sends one.
  public func skip<Trigger: SignalProtocol>(until trigger: Trigger) -> AnySignal<Value, Failure>
  where Trigger.Failure == Never {
    chained(beside: trigger.take(1)) { stream, trigger, sink in
      var isSkipping = true
      trigger.subscribe(in: sink.scope, { _ in isSkipping = false }, finish: { _ in })
      stream.subscribe(in: sink.scope, { if !isSkipping { sink.send($0) } }, finish: sink.end)
    }
  }
}

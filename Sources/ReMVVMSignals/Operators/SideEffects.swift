extension SignalProtocol {
  /// Calls `action` with each value, and then sends the value on. It runs once for each subscriber.
  public func onValue(_ action: @escaping @MainActor (Value) -> Void) -> AnySignal<Value, Failure> {
    stream.map { value in
      action(value)
      return value
    }
  }

  /// Calls `action` when this signal finishes, before the finish is sent on. A failure or a cancellation does not call it.
  public func onFinish(_ action: @escaping @MainActor () -> Void) -> AnySignal<Value, Failure> {
    chained { stream, sink in
      stream.subscribe(in: sink.scope, sink.receive) { failure in
        if failure == nil { action() }
        sink.finish(failure)
      }
    }
  }

  /// Passes everything on, and writes a line for each subscription, value, finish, failure and cancellation.
  public func debug(
    _ name: String, to write: @escaping @MainActor (String) -> Void = { print($0) }
  ) -> AnySignal<Value, Failure> {
    chained { stream, sink in
      write("\(name): subscribed")
      var isFinished = false
      sink.scope.child { if !isFinished { write("\(name): cancelled") } }
      stream.subscribe(in: sink.scope) { value in
        write("\(name): \(String(reflecting: value))")
        sink.send(value)
      } finish: { failure in
        isFinished = true
        write(failure.map { "\(name): failed with \($0)" } ?? "\(name): finished")
        sink.finish(failure)
      }
    }
  }
}

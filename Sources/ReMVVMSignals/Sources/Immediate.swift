extension AnySignal {
  /// Finishes at once, with no value.
  public static var empty: AnySignal<Value, Failure> {
    AnySignal { $0.finish(nil) }
  }

  /// Never sends, fails or finishes. It does not hold up `AppClock.settle()`.
  public static var never: AnySignal<Value, Failure> {
    AnySignal { _ in }
  }

  /// Sends `value` and finishes, before `subscribe` returns.
  @inlinable public static func just(_ value: Value) -> AnySignal<Value, Failure> {
    AnySignal { sink in
      sink.send(value)
      sink.finish(nil)
    }
  }

  /// Sends each element and finishes, before `subscribe` returns. It stops reading when the subscription ends.
  public static func sequence(_ elements: some Sequence<Value>) -> AnySignal<Value, Failure> {
    AnySignal { sink in
      var iterator = elements.makeIterator()
      while !sink.scope.isEnded, let element = iterator.next() { sink.send(element) }
      sink.finish(nil)
    }
  }

  /// Calls `make` for each subscriber, and runs the signal that it returns.
  public static func deferred(
    _ make: @escaping @MainActor () -> AnySignal<Value, Failure>
  ) -> AnySignal<Value, Failure> {
    AnySignal(Tree(.concat, .deferred(make)))
  }
}

extension AnySignal where Failure == any Error {
  /// Fails with `error`, before `subscribe` returns.
  public static func failure(_ error: any Error) -> PullSignal<Value> {
    AnySignal { $0.finish(error) }
  }
}

extension SignalProtocol {
  /// Sends `transform` of each value.
  @inlinable public func map<Output>(_ transform: @escaping (Value) -> Output) -> AnySignal<Output, Failure> {
    chained { stream, sink in stream.connect(sink) { sink.send(transform($0)) } }
  }

  /// Sends the results of `transform` that are not `nil`.
  @inlinable public func compactMap<Output>(
    _ transform: @escaping (Value) -> Output?
  ) -> AnySignal<Output, Failure> {
    chained { stream, sink in stream.connect(sink) { if let output = transform($0) { sink.send(output) } } }
  }

  /// Sends the values that pass `isIncluded`.
  @inlinable public func filter(_ isIncluded: @escaping (Value) -> Bool) -> AnySignal<Value, Failure> {
    chained { stream, sink in stream.connect(sink) { if isIncluded($0) { sink.send($0) } } }
  }

  /// Sends the running result of `combine`. Each subscriber starts from `initial`, which is not itself sent.
  @inlinable public func scan<Output>(
    _ initial: Output, _ combine: @escaping @MainActor (Output, Value) -> Output
  ) -> AnySignal<Output, Failure> {
    chained { stream, sink in
      var result = initial
      stream.connect(sink) { value in
        let next = combine(result, value)
        result = next
        sink.send(next)
      }
    }
  }

  /// Drops a value if `isDuplicate` holds for the last one sent and it.
  public func removeDuplicates(by isDuplicate: @escaping @MainActor (Value, Value) -> Bool) -> AnySignal<Value, Failure>
  {
    chained { stream, sink in
      var last: Value?
      stream.connect(sink) { value in
        if let last, isDuplicate(last, value) { return }
        last = value
        sink.send(value)
      }
    }
  }

  /// Drops a value that equals the one before it.
  public func removeDuplicates() -> AnySignal<Value, Failure> where Value: Equatable {
    chained { stream, sink in
      var last: Value?
      stream.connect(sink) { value in
        // An equal value is kept too. It shares storage with the next one, which makes that `==` fast.
        let previous = exchange(&last, with: value)
        if previous != .some(value) { sink.send(value) }
      }
    }
  }

  /// Sends `first` before `subscribe` returns, and then this signal's values, even those that `first` causes.
  public func start(with first: Value) -> AnySignal<Value, Failure> {
    chained { stream, sink in
      let output = SerialSink(sink)
      var unsent = Optional(first)
      @MainActor func begin() {
        if let first = unsent.take() { output.send(first) }
      }
      stream.subscribe(in: sink.scope) { value in
        begin()
        output.send(value)
      } finish: { failure in
        begin()
        output.finish(failure)
      }
      begin()
    }
  }
}

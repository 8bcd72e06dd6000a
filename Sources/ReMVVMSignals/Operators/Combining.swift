// An operator with two inputs comes as a pair: a stream if neither can fail, and otherwise a pull signal.

extension SignalProtocol where Failure == Never {
  /// Sends the values of both signals as they come, and finishes when both have. However many are merged, the stack
  /// stays flat.
  public func merge(with other: some SignalProtocol<Value, Never>) -> StreamSignal<Value> {
    stream.joined(with: other.stream, as: .merge)
  }

  /// Pairs the values of both signals in order, keeping those that have no partner yet. It finishes when no more pairs
  /// can come.
  public func zip<Other>(with other: some SignalProtocol<Other, Never>) -> StreamSignal<(Value, Other)> {
    stream.zipped(with: other.stream)
  }

  /// Runs `next` once this signal has finished. However many are joined, the stack stays flat.
  public func concat(_ next: some SignalProtocol<Value, Never>) -> StreamSignal<Value> {
    stream.joined(with: next.stream, as: .concat)
  }
}

extension SignalProtocol {
  /// Sends the values of both signals as they come. It finishes when both have, and fails when either does.
  @_disfavoredOverload
  public func merge<Other: SignalProtocol>(with other: Other) -> PullSignal<Value> where Other.Value == Value {
    asPull.joined(with: other.asPull, as: .merge)
  }

  /// Pairs the values of both signals in order, keeping those that have no partner yet. It finishes when no more pairs
  /// can come, and fails when either signal does.
  @_disfavoredOverload
  public func zip<Other: SignalProtocol>(with other: Other) -> PullSignal<(Value, Other.Value)> {
    asPull.zipped(with: other.asPull)
  }

  /// Runs `next` once this signal has finished without failing. However many are joined, the stack stays flat.
  @_disfavoredOverload
  public func concat<Next: SignalProtocol>(_ next: Next) -> PullSignal<Value> where Next.Value == Value {
    asPull.joined(with: next.asPull, as: .concat)
  }

  /// For each value, sends the latest of `other`. Values that come before `other` has one are dropped.
  ///
  ///     taps.withLatestFrom(name).map(SignIn.init)
  public func withLatestFrom<Other>(_ other: some SignalProtocol<Other, Never>) -> AnySignal<Other, Failure> {
    withLatestFrom(other) { $1 }
  }

  /// For each value, sends `combine` of it and the latest of `other`, once `other` has one.
  public func withLatestFrom<Other, Output>(
    _ other: some SignalProtocol<Other, Never>, _ combine: @escaping @MainActor (Value, Other) -> Output
  ) -> AnySignal<Output, Failure> {
    // A current value is read rather than followed, since its latest change may still be waiting to be delivered.
    if let current = (other as? any CurrentValueProtocol<Other>)?.readOnly {
      return map { combine($0, current.untrackedValue) }
    }
    return chained(beside: other.stream) { stream, other, sink in
      var latest: Other?
      // The old value is released after the access, since its `deinit` may send to this signal.
      other.subscribe(in: sink.scope, { extendLifetime(exchange(&latest, with: $0)) }, finish: { _ in })
      stream.subscribe(in: sink.scope, { if let latest { sink.send(combine($0, latest)) } }, finish: sink.end)
    }
  }
}

extension AnySignal {
  /// Sends the values of all the signals as they come. It finishes when all have, or at once if there are none, and
  /// fails when any does.
  ///
  ///     StreamSignal.merge([saveTaps, returnKey, autosave])
  public static func merge(_ signals: [any SignalProtocol<Value, Failure>]) -> AnySignal<Value, Failure> {
    signals.reduce(.empty) { $0.joined(with: $1.stream, as: .merge) }
  }

  fileprivate func zipped<Other>(with other: AnySignal<Other, Failure>) -> AnySignal<(Value, Other), Failure> {
    chained(beside: other) { stream, other, sink in
      let output = SerialSink(sink)
      let left = ZipInput<Value>()
      let right = ZipInput<Other>()
      @MainActor func advance() {
        if !left.unpaired.isEmpty, let rightValue = right.unpaired.next(), let leftValue = left.unpaired.next() {
          output.send((leftValue, rightValue))
        }
        if left.isExhausted || right.isExhausted { output.finish(nil) }
      }
      @MainActor func follow<Input>(_ signal: AnySignal<Input, Failure>, into input: ZipInput<Input>) {
        signal.subscribe(in: sink.scope) { value in
          input.unpaired.append(value)
          advance()
        } finish: { failure in
          input.isFinished = true
          failure == nil ? advance() : output.finish(failure)
        }
      }
      follow(stream, into: left)
      follow(other, into: right)
    }
  }
}

@MainActor private final class ZipInput<Value> {
  var unpaired: FIFOQueue<Value> = FIFOQueue()
  var isFinished: Bool = false

  var isExhausted: Bool { isFinished && unpaired.isEmpty }
}

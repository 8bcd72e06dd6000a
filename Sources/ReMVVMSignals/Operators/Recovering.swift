/// How long `retry` waits before each new attempt.
public struct RetryDelay: Sendable {
  fileprivate let first: Duration
  fileprivate let limit: Duration

  /// The same wait each time.
  public static func constant(_ delay: Duration) -> RetryDelay {
    RetryDelay(first: delay.clamped, limit: delay.clamped)
  }

  /// A wait that starts at `first` and doubles each time, but never exceeds `limit`.
  public static func doubling(from first: Duration, upTo limit: Duration) -> RetryDelay {
    RetryDelay(first: min(first, limit).clamped, limit: limit.clamped)
  }
}

extension SignalProtocol where Failure == any Error {
  /// Runs this signal again when it fails, at most `count` more times, and then fails with the last error.
  ///
  ///     request.retry(3, delay: .doubling(from: .seconds(1), upTo: .seconds(30))) { $0 is URLError }
  ///
  /// Values of failed attempts are sent too. With no delay an attempt starts at once, and the stack stays flat.
  /// A caller that awaits an action waits through the delays.
  public func retry(
    _ count: Int, delay: RetryDelay = .constant(.zero),
    when isWorthRetrying: @escaping @MainActor (any Error) -> Bool = { _ in true }
  ) -> PullSignal<Value> {
    chained { stream, sink in
      var left = count
      var pause = delay.first
      let trampoline = ReentrancyQueue()
      @MainActor func attempt() {
        stream.subscribe(in: sink.scope, sink.receive) { failure in
          guard let failure, left > 0, isWorthRetrying(failure) else { return sink.finish(failure) }
          left -= 1
          guard pause > .zero else { return trampoline.run(attempt) }
          let timer = sink.scope.schedule(after: pause, attempt)
          WorkGroup.current.wrappedValue?.add(timer)
          pause = min(pause * 2, delay.limit)
        }
      }
      trampoline.run(attempt)
    }
  }

  /// On failure, goes on with the stream that `recover` returns. The result cannot fail.
  ///
  ///     request.catch { _ in .just([]) }
  public func `catch`(_ recover: @escaping @MainActor (any Error) -> StreamSignal<Value>) -> StreamSignal<Value> {
    stream.recovering(with: recover)
  }

  /// On failure, goes on with the signal that `recover` returns. The result fails only if that one does.
  @_disfavoredOverload
  public func `catch`<Fallback: SignalProtocol>(
    _ recover: @escaping @MainActor (any Error) -> Fallback
  ) -> AnySignal<Value, Fallback.Failure> where Fallback.Value == Value {
    stream.recovering { recover($0).stream }
  }

  /// On failure, sends `fallback` and finishes. The result cannot fail.
  public func replaceError(with fallback: Value) -> StreamSignal<Value> {
    stream.recovering { _ in .just(fallback) }
  }

  /// Sends each value as a success, and a failure as the last value. The result cannot fail.
  public func results() -> StreamSignal<Result<Value, any Error>> {
    map(Result.success).recovering { .just(.failure($0)) }
  }
}

extension AnySignal {
  fileprivate func recovering<NewFailure>(
    with recover: @escaping @MainActor (Failure) -> AnySignal<Value, NewFailure>
  ) -> AnySignal<Value, NewFailure> {
    chained { stream, sink in
      stream.subscribe(in: sink.scope, sink.receive) { failure in
        guard let failure else { return sink.finish(nil) }
        recover(failure).subscribe(in: sink.scope, sink.receive, finish: sink.end)
      }
    }
  }
}

extension Lifetime {
  /// Whether anything is unfinished under `key`: work, queued or not, or a signal that is counted with `trackRunning`.
  ///
  ///     var isLoading: Bool { router.lifetime.isRunning(key: "load") }
  ///
  /// It takes part in Observation. It is `true` as soon as `run` returns, stays so while one piece of work replaces
  /// another, and turns `false` after the last result has been delivered, or on cancellation.
  public func isRunning(key: AnyHashable) -> Bool {
    let publisher = runningKeysPublisher as? RunningKeysSignal ?? RunningKeysSignal(runningKeys)
    runningKeysPublisher = publisher
    return publisher.signal.select(\.[isRunning: key]).value
  }
}

extension SignalProtocol {
  /// Makes `lifetime.isRunning(key:)` true from each subscription until its finish, failure or cancellation.
  ///
  ///     query.flatMap(.latest) { search($0).trackRunning(key: "search", in: lifetime).replaceError(with: []) }
  ///
  /// It only counts: `lifetime.cancel(key:)` does not cancel the signal.
  public func trackRunning(key: AnyHashable, in lifetime: Lifetime) -> AnySignal<Value, Failure> {
    let stream = stream
    return AnySignal(over: stream.nesting) { [weak lifetime] sink in
      var endRunning = lifetime?.beginRunning(key)
      sink.scope.child { endRunning.take()?() }
      lifetime?.runningKeysPublisher?.runningKeysDidChange()
      stream.subscribe(in: sink.scope, sink.receive) { failure in
        // Taken first, so that a failure is handled, and perhaps retried, before the key is idle.
        let end = endRunning.take()
        sink.finish(failure)
        end?()
      }
    }
  }
}

@MainActor private final class RunningKeysSignal: RunningKeysPublisher {
  let signal: ValueSignal<RunningKeys>
  private let keys: RunningKeys

  init(_ keys: RunningKeys) {
    self.keys = keys
    signal = ValueSignal(keys)
  }

  func runningKeysDidChange() {
    signal.value = keys
  }
}

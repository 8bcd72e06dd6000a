extension Lifetime {
  /// Whether anything is unfinished under `key`: work, queued or not, or a signal that is counted with `trackRunning`.
  ///
  ///     var isLoading: Bool { router.lifetime.isRunning(key: "load") }
  ///
  /// It takes part in Observation. It is `true` as soon as `run` returns, stays so while one piece of work replaces
  /// another, and turns `false` after the last result has been delivered, or on cancellation.
  public func isRunning(key: AnyHashable) -> Bool {
    runningKeys.signal.select(\.[isRunning: key]).value
  }
}

extension SignalProtocol {
  /// Makes `lifetime.isRunning(key:)` true from each subscription until its finish, failure or cancellation.
  ///
  ///     query.flatMap(.latest) { search($0).trackRunning(key: "search", in: lifetime).replaceError(with: []) }
  ///
  /// It only counts: `lifetime.cancel(key:)` does not cancel the signal.
  public func trackRunning(key: AnyHashable, in lifetime: Lifetime) -> AnySignal<Value, Failure> {
    chained { [weak lifetime] stream, sink in
      var endRunning = lifetime?.runningKeys.begin(key)
      sink.scope.child { endRunning.take()?() }
      lifetime?.runningKeys.publish()
      stream.subscribe(in: sink.scope, sink.receive) { failure in
        // Taken first, so that a failure is handled, and perhaps retried, before the key is idle.
        let end = endRunning.take()
        sink.finish(failure)
        end?()
      }
    }
  }
}

/// Counts what is unfinished under each key of one lifetime.
@MainActor final class RunningKeys {
  @MainActor fileprivate final class Counts {
    var byKey: [AnyHashable: Int] = [:]

    subscript(isRunning key: AnyHashable) -> Bool { byKey[key] != nil }
  }

  fileprivate let signal: ValueSignal<Counts> = ValueSignal(Counts())

  /// Counts `key` as running, and returns the closure to call once when that ends. Call `publish` afterwards.
  func begin(_ key: AnyHashable) -> @MainActor () -> Void {
    let counts = signal.node.value
    counts.byKey[key, default: 0] += 1
    return { [self] in
      counts.byKey[key] = counts.byKey[key].flatMap { $0 > 1 ? $0 - 1 : nil }
      publish()
    }
  }

  /// Runs subscribers.
  func publish() {
    signal.value = signal.node.value
  }
}

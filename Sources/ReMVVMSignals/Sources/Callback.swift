extension AnySignal where Failure == any Error {
  /// Wraps a callback that may be called from any thread.
  ///
  ///     PullSignal<Image>.callback { emitter, lifetime in
  ///       let request = loader.load(url) { emitter.finish(with: $0) }
  ///       lifetime.onEnd { request.cancel() }
  ///     }
  ///
  /// - Parameters:
  ///   - isEndless: Whether it may go on for ever, as a location feed does. Otherwise it is running work until it
  ///     finishes, and holds up `AppClock.settle()` and a caller that awaits an action.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - start: Called for each subscriber, at once. Its lifetime ends when the run finishes or is cancelled.
  /// - Returns: A signal of what the emitter is given.
  public static func callback(
    isEndless: Bool = false, fileID: StaticString = #fileID, line: UInt = #line,
    _ start: @escaping @MainActor (Emitter<Value>, Lifetime) -> Void
  ) -> PullSignal<Value> {
    AnySignal { (sink: Sink<Value, any Error>) in
      let scope = sink.scope
      // The callback's owner may keep the emitter long after the run, so it must not keep the subscriber.
      var target = Optional(sink)
      scope.child { extendLifetime(target.take()) }
      if !isEndless { scope.countAsRunningWork(fileID: fileID, line: line) }
      start(Emitter(inbox: Inbox(in: scope)) { if let sink = target { sink.take($0) } }, Lifetime(scope.child()))
    }
  }
}

extension Scope {
  /// Holds up `AppClock.settle()`, and a caller that awaits an action, until this scope ends.
  package func countAsRunningWork(fileID: StaticString, line: UInt) {
    // A wait that the library does not know of counts as running. Only cancellation ends this one.
    let work = lifetime.run(fileID: fileID, line: line) { for await _ in AsyncStream(Void.self, { _ in }) {} }
    work.isExpendable = true
  }
}

/// Feeds one run of a callback's pull signal, from any thread.
///
/// Each call arrives on a later turn of the main actor, in order, and none is lost. Calls after the run has finished or
/// was cancelled do nothing. The run finishes when the emitter is deallocated.
public final class Emitter<Value>: Sendable {
  private let inbox: Inbox
  private let receive: @MainActor (Message<Value, any Error>) -> Void

  fileprivate init(inbox: Inbox, receive: @escaping @MainActor (Message<Value, any Error>) -> Void) {
    self.inbox = inbox
    self.receive = receive
  }

  deinit {
    finish()
  }

  /// Sends a value.
  public func send(_ value: sending Value) {
    inbox.post { [receive] in receive(.value(value)) }
  }

  /// Finishes the run, with a failure if `error` is given.
  public func finish(throwing error: (any Error)? = nil) {
    inbox.post { [receive] in receive(.finish(error)) }
  }

  /// Sends the result's value and finishes, or fails with its error.
  public func finish(with result: sending Result<Value, some Error>) {
    switch result {
    case .success(let value):
      send(value)
      finish()
    case .failure(let error):
      finish(throwing: error)
    }
  }
}

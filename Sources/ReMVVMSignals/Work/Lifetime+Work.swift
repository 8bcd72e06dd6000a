/// What happens to work that starts while other work under the same key is unfinished.
public enum WorkPolicy: Sendable {
  /// The new work cancels the old.
  case latest
  /// The new work is dropped.
  case first
  /// The new work starts when the old has returned.
  case queue
}

extension Lifetime {
  /// Starts async work that is cancelled with this lifetime.
  ///
  ///     lifetime.run(key: "search") {
  ///       try await api.search(text)
  ///     } then: { found in
  ///       results.value = found
  ///     } catch: { error in
  ///       problem.value = "\(error)"
  ///     }
  ///
  /// At most one of `then` and `catch` is called, once. Cancelled work calls neither, even if it ignored the
  /// cancellation. An error with no `catch` is reported as ``Misuse``, so none is lost. An ended lifetime runs nothing.
  /// Work that never begins, because the next call closes its screen or ends its `during`, is reported too.
  ///
  /// - Parameters:
  ///   - key: Names the work within this lifetime.
  ///   - policy: What to do if work under `key` is unfinished.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  ///   - operation: Starts on the main actor, on a later turn.
  ///   - deliver: Receives the result.
  ///   - recover: Receives a thrown error.
  /// - Returns: The work; under ``WorkPolicy/first``, the unfinished work that was there first.
  @discardableResult public func run<Value>(
    key: AnyHashable? = nil, policy: WorkPolicy = .latest, fileID: StaticString = #fileID, line: UInt = #line,
    _ operation: @escaping @MainActor () async throws -> Value,
    then deliver: @escaping @MainActor (Value) -> Void = { _ in },
    catch recover: (@MainActor (any Error) -> Void)? = nil
  ) -> Work {
    let site = CallSite(fileID, line)
    let work = start(key: key, policy: policy, at: site) {
      do {
        let value = try await operation()
        Origin.current?.isHandedOn = Value.self != Void.self
        return { deliver(value) }
      } catch {
        if let recover { return { recover(error) } }
        let problem = "Async work threw \(error), and nothing handles it."
        return { Misuse.report(problem, remedy: "Give `run` a `catch:` closure.", at: site) }
      }
    }
    WorkGroup.current.wrappedValue?.add(work.awaitedScope)
    clock.activity.recordEvent()
    return work
  }

  /// Cancels the work under `key`, queued work included.
  public func cancel(key: AnyHashable) {
    clock.activity.recordEvent()
    keyedQueues.removeValue(forKey: key)?.scope.end()
  }

  private func start(
    key: AnyHashable?, policy: WorkPolicy, at site: CallSite,
    _ operation: @escaping @MainActor () async -> (@MainActor () -> Void)
  ) -> Work {
    guard let key, !isEnded else {
      let work = Work(in: scope, at: site)
      if !isEnded { work.start(operation) }
      work.isExpendable = Work.isReaction
      return work
    }
    if policy == .first, let unfinished = keyedQueues[key]?.unfinished { return unfinished }
    // Before the old work is cancelled, so that the key is never idle in between.
    let endRunning = runningKeys.begin(key)
    defer { runningKeys.publish() }
    if policy != .queue { cancel(key: key) }

    let ahead = keyedQueues[key]
    let queueScope = ahead?.scope ?? scope.child()
    let work = Work(in: queueScope, at: site)
    keyedQueues[key] = KeyedQueue(scope: queueScope, last: work)
    work.onQueueEmpty = { [weak self, weak work] in
      queueScope.end()
      if self?.keyedQueues[key]?.last === work { self?.keyedQueues[key] = nil }
    }
    work.onFinish = endRunning
    work.start(behind: ahead?.last, operation)
    work.isExpendable = Work.isReaction
    return work
  }
}

/// The work under one key. Each piece waits for the one ahead of it, and the last one removes the queue.
@MainActor struct KeyedQueue {
  let scope: Scope
  let last: Work

  /// The newest first.
  var all: [Work] { Array(sequence(first: last) { $0.ahead }) }

  /// The newest work that can stand in for new work.
  var unfinished: Work? {
    scope.hasChildren ? sequence(first: last) { $0.ahead }.first(where: \.canBeJoined) : nil
  }
}

extension Lifetime {
  /// Runs `operation` once for all who ask while it is unfinished, and gives each of them its result or error.
  ///
  ///     let token = try await lifetime.runShared(key: "token") { try await server.refreshToken() }
  ///
  /// The run belongs to this lifetime, not to a caller. A cancelled caller leaves at once, and the run goes on, even with
  /// no caller left. A call after it has finished starts a new one.
  ///
  /// The key is one of those that ``run(key:policy:fileID:line:_:then:catch:)`` and ``cancel(key:)`` take. If other work is
  /// unfinished under it, the run waits its turn. A shared run of another type cannot be joined, so that is ``Misuse``.
  ///
  /// - Throws: The operation's error, or `CancellationError` if the caller or the run is cancelled, as it is when this
  ///   lifetime ends. An operation under `key` that awaits this would wait for itself, so that is ``Misuse`` and throws
  ///   too. The same mistake through a child task or another key is not detected.
  public func runShared<Value>(
    key: AnyHashable, fileID: StaticString = #fileID, line: UInt = #line,
    _ operation: @escaping @MainActor () async throws -> Value
  ) async throws -> Value {
    try Task.checkCancellation()
    let queue = keyedQueues[key]?.all ?? []
    guard !queue.contains(where: { $0.isCurrentTask }) else {
      Misuse.report(
        "The work under the key \(key) called `runShared` with that key, and would wait for itself.",
        remedy: "Make the inner call without `runShared`, or give it another key.", at: CallSite(fileID, line))
      throw CancellationError()
    }

    let joined = queue.first { $0.canBeJoined && $0.sharedResult is SharedResult<Value> }
    if joined == nil, let other = queue.first(where: { $0.canBeJoined && $0.sharedResult != nil })?.sharedResult {
      Misuse.report(
        "The run under the key \(key) gives \(other.valueType), so a caller that wants \(Value.self) could not share it, "
          + "and runs again.", remedy: "Call `runShared` from one method, or use another key.",
        at: CallSite(fileID, line))
    }
    let shared = joined?.sharedResult as? SharedResult<Value> ?? SharedResult()
    let work =
      joined
      ?? run(key: key, policy: .queue, fileID: fileID, line: line, operation) {
        shared.result = .success($0)
      } catch: {
        shared.result = .failure($0)
      }
    work.sharedResult = shared

    await work.wait()
    guard !Task.isCancelled, let result = shared.result else { throw CancellationError() }
    return try result.get()
  }
}

@MainActor protocol AnySharedResult: AnyObject {
  var valueType: Any.Type { get }
}

@MainActor private final class SharedResult<Value>: AnySharedResult {
  var valueType: Any.Type { Value.self }
  /// It stays `nil` if the run is cancelled.
  var result: Result<Value, any Error>?
}

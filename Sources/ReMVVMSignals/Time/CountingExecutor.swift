import Dispatch

/// Runs the parts of idling work that are off the main actor, so that a manual clock can wait for them.
/// It runs them on the main queue, in order, so going back to the main actor takes no hop that it could not count.
///
/// Yielding to an `AsyncStream` enqueues its reader here before it returns. So a value is never on its way unseen.
final class CountingExecutor: Sendable {
  private let enqueued: Locked<Int> = Locked(0)
  private let didRunJob: @MainActor () -> Void
  /// Set while `prefer` is on its way into its body or out of it, which takes no turn of the main actor.
  @MainActor private var runsJobsAtOnce: Bool = false

  /// - Parameter didRunJob: Called after each job, and so after anything that the job has put on the main actor.
  init(didRunJob: @escaping @MainActor () -> Void) {
    self.didRunJob = didRunJob
  }

  var enqueuedCount: Int { enqueued.value }
}

@available(iOS 18, macOS 15, tvOS 18, watchOS 11, visionOS 2, *)
extension CountingExecutor: TaskExecutor {
  /// Carries a value that is not `Sendable` from the main actor back to it.
  @MainActor private struct Outcome<Value> {
    let value: Value
  }

  /// Runs `body` with this as its task's preferred executor.
  ///
  /// A change of preference suspends a task, which would lose a wake-up between a caller's check and its wait. So the
  /// hops into and out of the closure are sent here, and run at once on the main actor.
  @MainActor func prefer<Value>(_ body: @MainActor () async throws -> Value) async rethrows -> Value {
    runsJobsAtOnce = true
    defer { runsJobsAtOnce = false }
    let result = try await withTaskExecutorPreference(self) { @concurrent in
      // The compiler removes a hop that no work follows, and taking the lock is work.
      _ = enqueuedCount
      defer { _ = enqueuedCount }
      return try await run(body)
    }
    return result.value
  }

  @MainActor private func run<Value>(_ body: @MainActor () async throws -> Value) async rethrows -> Outcome<Value> {
    runsJobsAtOnce = false
    defer { runsJobsAtOnce = true }
    return Outcome(value: try await body())
  }

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    if MainQueue.isCurrent, MainActor.assumeIsolated({ runsJobsAtOnce }) { return run(job) }
    enqueued.update { $0 += 1 }
    DispatchQueue.main.async { [self] in
      run(job)
      didRunJob()
    }
  }

  private func run(_ job: UnownedJob) {
    job.runSynchronously(isolatedTo: MainActor.sharedUnownedExecutor, taskExecutor: asUnownedTaskExecutor())
  }
}

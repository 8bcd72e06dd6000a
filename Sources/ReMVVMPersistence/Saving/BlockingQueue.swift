import Foundation

/// Runs blocking calls on a thread of its own, so that a slow disk does not block a thread of the cooperative pool.
actor BlockingQueue {
  /// `@unchecked Sendable` is safe because `condition` guards every mutable property.
  private final class Executor: SerialExecutor, @unchecked Sendable {
    /// Coding recurses as deeply as the JSON is nested, which the 512 KB of a dispatch queue's thread may not hold.
    private static let stackSize = 16 << 20

    private let condition = NSCondition()
    private var jobs: [UnownedJob] = []
    private var isStarted = false
    private var isStopped = false

    func enqueue(_ job: consuming ExecutorJob) {
      let job = UnownedJob(job)
      condition.withLock {
        jobs.append(job)
        condition.signal()
        guard !exchange(&isStarted, with: true) else { return }
        let thread = Thread { [self] in
          while let job = next() { inAutoreleasePool { job.runSynchronously(on: asUnownedSerialExecutor()) } }
        }
        thread.name = "ReMVVMPersistence"
        thread.stackSize = Self.stackSize
        thread.start()
      }
    }

    func asUnownedSerialExecutor() -> UnownedSerialExecutor { UnownedSerialExecutor(ordinary: self) }

    func stop() {
      condition.withLock {
        isStopped = true
        condition.signal()
      }
    }

    private func next() -> UnownedJob? {
      condition.withLock {
        while jobs.isEmpty, !isStopped { condition.wait() }
        return jobs.isEmpty ? nil : jobs.removeFirst()
      }
    }

    private func inAutoreleasePool(_ body: () -> Void) {
      #if canImport(ObjectiveC)
        autoreleasepool(invoking: body)
      #else
        body()
      #endif
    }
  }

  private let executor = Executor()

  deinit { executor.stop() }

  nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

  func run<Value: Sendable>(_ body: @Sendable () throws -> Value) rethrows -> Value {
    try body()
  }
}

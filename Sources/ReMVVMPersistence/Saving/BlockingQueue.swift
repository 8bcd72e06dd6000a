import Dispatch

/// Runs blocking calls on its own dispatch queue, so that a slow disk does not block a thread of the cooperative pool.
actor BlockingQueue {
  private final class Executor: SerialExecutor {
    private let queue = DispatchQueue(label: "ReMVVMPersistence")

    func enqueue(_ job: consuming ExecutorJob) {
      let job = UnownedJob(job)
      queue.async { job.runSynchronously(on: self.asUnownedSerialExecutor()) }
    }

    func asUnownedSerialExecutor() -> UnownedSerialExecutor { UnownedSerialExecutor(ordinary: self) }
  }

  private let executor = Executor()

  nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

  func run<Value: Sendable>(_ body: @Sendable () throws -> Value) rethrows -> Value {
    try body()
  }
}

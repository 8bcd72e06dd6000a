/// The most jobs that may follow from one call before they count as an endless loop.
@inlinable package var endlessLoopLimit: Int { 1_000_000 }

/// Makes an object do one thing at a time, although what it calls may call it again.
///
/// The outermost call runs at once. A call that arrives meanwhile becomes a job, and the outermost call performs the
/// jobs in order before it returns. So calls never overlap, and the stack stays flat however long the feedback goes on.
///
///     guard !queue.isRunning else { return queue.append(value) }
///     queue.run({ deliver(value) }, thenEach: deliver, onEndlessLoop: report)
///
/// A job runs with the ``ActionCause`` of the call that appended it, as it would have if it had not had to wait.
@MainActor @usableFromInline package class ReentrancyQueue<Job> {
  @usableFromInline final var jobs = FIFOQueue<(job: Job, cause: Int?)>()
  @usableFromInline package final var isRunning = false
  /// False only if `jobs` is empty. Most calls append nothing, and so never touch `jobs`.
  @usableFromInline final var mayHaveJobs = false

  @inlinable package init() {}

  @inlinable package final var count: Int { jobs.count }

  /// Adds a job for the `run` that is in progress, or else for the next one.
  @inlinable package final func append(_ job: Job) {
    jobs.append((job, ActionCause.current))
    mayHaveJobs = true
  }

  /// Runs `body`, and then `perform` for each job until none is left. The queue must not be running.
  ///
  /// After `limit` jobs it drops the rest, and calls `onEndlessLoop`.
  @inlinable @inline(__always) package final func run(
    _ body: () -> Void, thenEach perform: (Job) -> Void, limit: Int = endlessLoopLimit, onEndlessLoop: () -> Void = {}
  ) {
    isRunning = true
    body()
    if mayHaveJobs { performJobs(perform, limit: limit, onEndlessLoop: onEndlessLoop) }
    isRunning = false
  }

  @inlinable final func performJobs(_ perform: (Job) -> Void, limit: Int, onEndlessLoop: () -> Void) {
    var remaining = limit
    while remaining > 0, let (job, cause) = jobs.next() {
      remaining -= 1
      ActionCause.with(cause) { perform(job) }
    }
    if !jobs.isEmpty {
      // The jobs are released after the access has ended, because a `deinit` may append another.
      let dropped = exchange(&jobs, with: FIFOQueue())
      withExtendedLifetime(dropped, onEndlessLoop)
    }
    mayHaveJobs = !jobs.isEmpty
  }
}

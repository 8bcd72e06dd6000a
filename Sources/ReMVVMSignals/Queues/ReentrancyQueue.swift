/// The most jobs that may follow from one call before they count as an endless loop.
@inlinable package var endlessLoopLimit: Int { 1_000_000 }

/// Makes an object do one thing at a time, although what it calls may call it again.
///
/// The outermost call runs at once. A call that arrives meanwhile becomes a job, and the outermost call performs the
/// jobs in order before it returns. So calls never overlap, and the stack stays flat however long the feedback goes on.
///
///     guard !queue.isRunning else { return queue.append(value) }
///     queue.run({ deliver(value) }, thenEach: deliver, onEndlessLoop: { _ in report() })
///
/// A job runs with the ``ActionCause`` of the call that appended it, as it would have if it had not had to wait.
@MainActor @usableFromInline package class ReentrancyQueue<Job> {
  // Unchecked for the `dispatch` and `rows` benchmarks. Safe: a job is moved out before it is performed or released.
  @exclusivity(unchecked) @usableFromInline final var jobs = FIFOQueue<(job: Job, cause: Int?)>()
  @exclusivity(unchecked) @usableFromInline final var running = false
  /// False only if `jobs` is empty. Most calls append nothing, and so never touch `jobs`.
  @exclusivity(unchecked) @usableFromInline final var mayHaveJobs = false

  @inlinable package init() {}

  /// An accessor, because another module would check its access to the stored property.
  @inlinable package final var isRunning: Bool { running }
  @inlinable package final var count: Int { jobs.count }

  /// Adds a job for the `run` that is in progress, or else for the next one.
  @inlinable package final func append(_ job: Job) {
    jobs.append((job, ActionCause.current))
    mayHaveJobs = true
  }

  /// While suspended the queue counts as running, so jobs wait for the first `run` after that. It must be idle at first.
  package final func setSuspended(_ isSuspended: Bool) {
    running = isSuspended
  }

  /// Runs `body`, and then `perform` for each job until none is left. The queue must not be running.
  ///
  /// After `limit` jobs it drops the rest, and gives `onEndlessLoop` what `perform` returned for the last hundred.
  @inlinable @inline(__always) package final func run<Label>(
    _ body: @MainActor () -> Void, thenEach perform: @MainActor (Job) -> Label, limit: Int = endlessLoopLimit,
    onEndlessLoop: @MainActor ([Label]) -> Void = { _ in }
  ) {
    running = true
    body()
    if mayHaveJobs { performJobs(perform, limit: limit, onEndlessLoop: onEndlessLoop) }
    running = false
  }

  @inlinable final func performJobs<Label>(
    _ perform: @MainActor (Job) -> Label, limit: Int, onEndlessLoop: @MainActor ([Label]) -> Void
  ) {
    var remaining = limit
    var lastLabels: [Label] = []
    while remaining > 0, let (job, cause) = jobs.next() {
      remaining -= 1
      // Testing first saves a closure into another module, which would check its executor on every call.
      let label = cause == ActionCause.current ? perform(job) : ActionCause.with(cause) { perform(job) }
      if remaining < 100 { lastLabels.append(label) }
    }
    mayHaveJobs = false
    guard remaining == 0, !jobs.isEmpty else { return }
    // The jobs are released after the access has ended, because a `deinit` may append another.
    let dropped = exchange(&jobs, with: FIFOQueue())
    onEndlessLoop(lastLabels)
    extendLifetime(dropped)
  }
}

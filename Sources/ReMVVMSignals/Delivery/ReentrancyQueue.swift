/// Makes an object do one thing at a time, although what it calls may call it again.
///
/// The outermost call runs at once. A call that arrives meanwhile becomes a job, and the outermost call performs the
/// jobs in order before it returns. So calls never overlap, and the stack stays flat however long the feedback goes on.
///
///     guard !queue.isRunning else { return queue.append { [self] in deliver(value) } }
///     queue.holdingJobs { deliver(value) } onEndlessLoop: { report() }
///
/// A job runs with the ``ActionCause`` of the call that appended it, as it would have if it had not had to wait.
@MainActor @usableFromInline package class ReentrancyQueue {
  private struct Job {
    let cause: Int?
    let perform: @MainActor () -> Void
  }

  /// The most jobs that may follow from one call before they count as an endless loop.
  @inlinable package static var limit: Int { 1_000_000 }

  private final var jobs: FIFOQueue<Job> = FIFOQueue()
  /// How many jobs the call in progress has begun.
  private final var performedCount: Int32 = 0
  // Unchecked for `dispatch` and `operators`. Safe: they are plain values, so no code runs during an access.
  @exclusivity(unchecked) @usableFromInline final var isBusy: Bool = false
  @exclusivity(unchecked) @usableFromInline final var hasJobs: Bool = false

  @usableFromInline package init() {}

  /// Set it while the queue is idle to make jobs wait, until it is reset and something runs.
  @inlinable package final var isRunning: Bool {
    get { isBusy }
    set { isBusy = newValue }
  }

  package final var isNearLimit: Bool { performedCount > Self.limit - 100 }
  package final var count: Int { jobs.count }

  /// Adds a job for the call that is in progress, or else for the next one.
  @usableFromInline package final func append(_ job: @escaping @MainActor () -> Void) {
    jobs.append(Job(cause: ActionCause.current, perform: job))
    hasJobs = true
  }

  /// Drops the jobs that were added after it had `count`, and returns how many. None may have run meanwhile.
  package final func dropJobs(after count: Int) -> Int { jobs.takeLast(jobs.count - count).count }

  /// Runs `step` now or in its turn, with no limit. It turns steps that ask for further steps into a loop.
  @usableFromInline package final func run(_ step: @escaping @MainActor () -> Void) {
    if isRunning { append(step) } else { holdingJobs(during: step, limit: .max, onEndlessLoop: {}) }
  }

  /// Runs `body`, and then the jobs. The queue must not be running.
  ///
  /// Once `limit` jobs have followed, it drops the rest and calls `onEndlessLoop`.
  @inlinable @inline(__always) package final func holdingJobs(
    during body: @MainActor () -> Void, limit: Int = limit, onEndlessLoop: @MainActor () -> Void
  ) {
    isRunning = true
    body()
    let hasEnded = !hasJobs || performJobs(limit: limit)
    isRunning = false
    if !hasEnded { onEndlessLoop() }
  }

  /// Returns `false` if it had to drop any.
  @usableFromInline final func performJobs(limit: Int) -> Bool {
    while performedCount < limit, let job = jobs.next() {
      performedCount &+= 1
      ActionCause.with(job.cause, job.perform)
    }
    hasJobs = false
    // The jobs are released after the access has ended, because a `deinit` may append another.
    return exchange(&performedCount, with: 0) < limit || exchange(&jobs, with: FIFOQueue()).isEmpty
  }
}

extension Misuse {
  @MainActor @usableFromInline package static func reportEndlessLoop(through signal: String, at site: CallSite) {
    report(
      "A subscriber of \(signal) keeps feeding it, so the loop was cut after \(ReentrancyQueue.limit) values.",
      remedy: "Send only when something has changed, or bind both ways with `TwoWayValue`.", at: site)
  }
}

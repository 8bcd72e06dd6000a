/// Runs a persistence's jobs one at a time, in the order in which they were added. Nothing cancels one.
///
/// A job carries no data, and looks at what there is to do when it starts. So saves that pile up behind a slow disk become
/// one write, and one that was queued before a clear cannot bring the data back.
@MainActor final class StorageQueue {
  /// Set when the system is about to suspend the app, until the next job starts.
  nonisolated let isInterrupted: Locked<Bool> = Locked(false)

  private let lifetime: Lifetime
  private var jobs: [StorageJob] = []
  private var isKilled: Bool = false

  init(clock: AppClock) {
    lifetime = Lifetime(clock: clock)
  }

  var isIdle: Bool { jobs.isEmpty }

  /// The clock is busy, and `dispatchAndWait` waits, until `finish` has been called.
  ///
  /// - Parameter canWait: Whether it may be refused, if the system will not keep the app awake for it.
  func add(
    canWait: Bool, _ prepare: @escaping @MainActor (StorageJob) -> StorageJob.Body,
    then finish: @escaping @MainActor ((any Error)?) -> Void
  ) {
    let running = lifetime.scope.child()
    WorkGroup.current.wrappedValue?.add(running)
    lifetime.clock.activity.busyCount += 1
    let job = StorageJob { [isInterrupted] job in
      isInterrupted.update { $0 = false }
      let body = prepare(job)
      return { job in
        let time = BackgroundTime { isInterrupted.update { $0 = true } }
        guard time.waitUntilGranted() || !canWait else { throw Interruption() }
        try withExtendedLifetime(time) { try body(job) }
      }
    } then: { [self] error in
      jobs.removeFirst()
      finish(error)
      jobs.first?.start()
      running.end()
      lifetime.clock.activity.busyCount -= 1
    }
    job.isKilled = isKilled
    jobs.append(job)
    jobs[0].start()
  }

  /// Blocks the main actor until there are no jobs. Called from a job's own step, it does nothing.
  func finishNow() {
    while let job = jobs.first, !job.isInStep { job.finishNow() }
  }

  /// Makes every job, from now on, stop at its next step.
  func kill() {
    isKilled = true
    for job in jobs { job.isKilled = true }
    finishNow()
  }
}

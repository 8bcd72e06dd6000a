/// Runs `body`, and cancels it if `progress` stays the same for `timeout` of real time. Returns whether it ran to its end.
@MainActor func withWatchdog(
  timeout: Duration, progress: @escaping @MainActor () -> Int, _ body: @escaping @MainActor () async -> Void,
  onTimeout: @escaping @MainActor () -> Void
) async -> Bool {
  let task = Task { await body() }
  let watchdog = Task {
    // In slices, so that another test that hogs the main actor uses up only one of them.
    var seen = progress()
    var stalls = 0
    while stalls < 20 {
      try await AppClock.system.sleep(for: timeout / 20)
      stalls = exchange(&seen, with: progress()) == seen ? stalls + 1 : 0
    }
    onTimeout()
    task.cancel()
  }
  await withTaskCancellationHandler {
    await task.value
  } onCancel: {
    task.cancel()
  }
  watchdog.cancel()
  return !task.isCancelled
}

extension ManualClock {
  /// Like `advance(by:)`, but if work is still busy after `timeout` of real time, it fails the test and returns `false`.
  func advance(by duration: Duration, timeout: Duration, at location: CallSite) async -> Bool {
    await withWatchdog(timeout: timeout) {
      self.activity.settlingProgress
    } _: {
      await self.advance(by: duration)
    } onTimeout: {
      let busy = self.activity.running.values.filter(\.isBusy).map { "The work started at \($0.site) is busy." }
      let remedy = "Sleep on the lifetime's clock, and wrap a wait that may never end in `Work.idling`."
      fail("Work did not settle within \(timeout) of real time. \(remedy)", busy.sorted(), at: location)
    }
  }
}

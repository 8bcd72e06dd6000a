import ReMVVM
import Testing

extension ManualClock {
  /// Like `advance(by:)`, but if work is still busy after `timeout` of real time, it fails the test and returns `false`.
  func advance(by duration: Duration, timeout: Duration, at location: SourceLocation) async -> Bool {
    let advancing = Task { await advance(by: duration) }
    let watchdog = Task {
      // In slices, so that another test that hogs the main actor uses up only one of them.
      for _ in 0..<20 { try await AppClock.system.sleep(for: timeout / 20) }
      advancing.cancel()
      let busy = activity.running.values.filter(\.isBusy).map { "The work started at \($0.site) is busy." }
      let remedy = "Sleep on the lifetime's clock, and wrap a wait that may never end in `Work.idling`."
      fail("Work did not settle within \(timeout) of real time. \(remedy)", busy.sorted(), at: location)
    }
    await withTaskCancellationHandler {
      await advancing.value
    } onCancel: {
      advancing.cancel()
    }
    watchdog.cancel()
    return !advancing.isCancelled
  }
}

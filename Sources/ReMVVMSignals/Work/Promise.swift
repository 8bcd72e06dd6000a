/// One value for one waiting task. The library suspends a task only through one of these.
///
/// The waiting work counts as idle, and as busy again as soon as `fulfil` is called. So a task that has been resumed
/// but has not yet run is never mistaken for settled.
@MainActor package final class Promise<Value> {
  private var value: Value?
  private var isResolved: Bool = false
  private var waiter: (continuation: CheckedContinuation<Void, Never>, work: Work?)?

  package init() {}

  /// Gives the value. Only the first call counts.
  package func fulfil(_ value: Value) {
    guard !isResolved else { return }
    self.value = value
    wake()
  }

  /// The value, or `nil` if the task is cancelled first.
  ///
  /// - Parameter isOpenEnded: Whether the value depends on the user or on an endless stream.
  @discardableResult package func value(isOpenEnded: Bool) async -> Value? {
    guard !isResolved, !Task.isCancelled else { return value.take() }
    await withTaskCancellationHandler {
      await withCheckedContinuation { continuation in
        // Getting here may have taken a turn.
        guard !isResolved else { return continuation.resume() }
        waiter = (continuation, Work.current.wrappedValue)
        waiter?.work?.beginWait(isOpenEnded: isOpenEnded)
      }
    } onCancel: {
      AppClock.current.later(self.wake)
    }
    return value.take()
  }

  private func wake() {
    isResolved = true
    guard let (continuation, work) = waiter.take() else { return }
    work?.endWait()
    continuation.resume()
  }
}

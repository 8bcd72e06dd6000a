/// Fires a queue's timers in real time.
///
/// A timer cannot simply be a `Task.sleep`: the runtime keeps a cancelled sleep's memory until its deadline, and traps on
/// a very long one. So all timers share a few sleeping tasks, which are never cancelled.
@MainActor final class SystemTime {
  private let origin: ContinuousClock.Instant = .now
  private let timers: TimerQueue
  /// When each sleeping task wakes, the soonest last. The soonest is no later than the next timer's deadline.
  private var wakeUps: [Duration] = []

  nonisolated init(timers: TimerQueue) {
    self.timers = timers
  }

  nonisolated var now: Duration { origin.duration(to: .now) }

  /// Call after adding a timer.
  func scheduleWakeUp() {
    guard let deadline = timers.next?.deadline else { return }
    if let soonest = wakeUps.last, soonest <= deadline { return }

    // A long sleep goes half way. Then a new one is needed only for a timer that is twice as near, so there are few.
    let now = now
    let remaining = max(deadline - now, .zero)
    let time = now + (remaining > .seconds(1) ? min(remaining / 2, .seconds(3600)) : remaining)
    wakeUps.append(time)
    // Detached, so that it retains none of the caller's task-local values.
    Task.detached(priority: .userInitiated) { await self.sleep(until: time) }
  }

  private func sleep(until time: Duration) async {
    try? await Task.sleep(until: origin + time)
    if let index = wakeUps.lastIndex(of: time) { wakeUps.remove(at: index) }
    let now = now
    while let timer = timers.next, timer.deadline <= now { timer.fire() }
    scheduleWakeUp()
  }
}

/// A clock that moves only when a test says so, with the same outcome every time.
///
///     let clock = ManualClock()
///     let store = Store(with: AppState(), reducer: reducer, clock: clock)
///     store.dispatch(action: Search(text: "swift"))
///     await clock.advance(by: .milliseconds(300))
///
/// It drives both the operators of its lifetimes and ``AppClock/sleep(for:)``.
@MainActor public final class ManualClock: AppClock {
  var network: SimulatedNetwork = SimulatedNetwork()

  /// Makes a clock that reads zero.
  public init() {
    super.init(isManual: true)
  }

  /// Moves time on by `duration`.
  ///
  /// Timers fire in the order of their deadlines, and for equal deadlines in the order they were set. Work settles before
  /// the first and after each, so a timer that is set on the way fires too, if it falls due. If the calling task is
  /// cancelled, time stops where it has got to.
  public func advance(by duration: Duration) async {
    let target = min(now + max(duration.clamped, .zero), .longest)
    repeat {
      await settle()
      if Task.isCancelled { return }
    } while fireNextTimer(dueBy: target)
    manualTime.update { $0 = max($0, target) }
  }

  private func fireNextTimer(dueBy limit: Duration) -> Bool {
    guard let timer = timers.next, timer.deadline <= limit else { return false }
    manualTime.update { $0 = max($0, timer.deadline) }
    timer.fire()
    return true
  }

  /// The test's clock, if it has one.
  static var currentOrNew: ManualClock { current as? ManualClock ?? ManualClock() }

  /// Describes the unfinished work and the timers that a test should not have left.
  func leftovers(work countsWork: (Work) -> Bool, timers countsTimer: (TimerQueue.Timer) -> Bool) -> [String] {
    let work = activity.running.values.filter { !$0.isFinished && countsWork($0) }
    return work.map { "The work started at \($0.site) is unfinished." }.sorted()
      + timers.all.filter(countsTimer).map(\.deadline).sorted().map { "A timer is due in \($0 - now)." }
  }
}

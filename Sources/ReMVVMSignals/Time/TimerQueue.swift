/// What a timer is for, which decides who waits for it.
package enum TimerKind {
  case single
  /// One of an endless series. Nothing waits for it.
  case endless
  /// The delay before an automatic save. An app always has one after a change, so it is no sign of unfinished work.
  case autosave
}

/// The timers of one clock, by deadline and then in the order they were set.
///
/// It is a binary heap in which each timer knows its position. So a timer whose scope ends is removed at once, in
/// O(log n) time, and keeps no memory.
@MainActor package final class TimerQueue {
  @MainActor package final class Timer {
    package let deadline: Duration
    package let scope: Scope
    /// It is set only on a manual clock.
    package let kind: TimerKind
    fileprivate let number: Int
    fileprivate let action: @MainActor () -> Void
    fileprivate var position: Int = 0

    fileprivate init(
      deadline: Duration, kind: TimerKind, number: Int, scope: Scope, action: @escaping @MainActor () -> Void
    ) {
      self.deadline = deadline
      self.kind = kind
      self.number = number
      self.scope = scope
      self.action = action
    }

    /// Removes the timer, and calls its action unless it has been cancelled.
    package func fire() {
      let wasCancelled = scope.isEnded
      scope.end()
      if !wasCancelled { action() }
    }

    fileprivate func isDue(before other: Timer) -> Bool { (deadline, number) < (other.deadline, other.number) }
  }

  /// In heap order: each is due before the two at `2 * position + 1` and `2 * position + 2`.
  package private(set) var all: [Timer] = []
  private var lastNumber: Int = 0

  nonisolated init() {}

  package var next: Timer? { all.first }

  func add(
    at deadline: Duration, in parent: Scope, kind: TimerKind = .single, _ action: @escaping @MainActor () -> Void
  ) {
    lastNumber += 1
    let timer = Timer(deadline: deadline, kind: kind, number: lastNumber, scope: parent.child(), action: action)
    timer.position = all.count
    all.append(timer)
    restoreOrder(around: timer)
    timer.scope.child { self.remove(timer) }
  }

  private func remove(_ timer: Timer) {
    let last = all[all.count - 1]
    swapPlaces(timer, last)
    all.removeLast()
    if last !== timer { restoreOrder(around: last) }
  }

  private func restoreOrder(around timer: Timer) {
    while timer.position > 0, timer.isDue(before: all[(timer.position - 1) / 2]) {
      swapPlaces(timer, all[(timer.position - 1) / 2])
    }
    while let child = earlierChild(of: timer), child.isDue(before: timer) { swapPlaces(timer, child) }
  }

  private func earlierChild(of timer: Timer) -> Timer? {
    all.dropFirst(2 * timer.position + 1).prefix(2).min { $0.isDue(before: $1) }
  }

  private func swapPlaces(_ first: Timer, _ second: Timer) {
    all.swapAt(first.position, second.position)
    first.position = exchange(&second.position, with: first.position)
  }
}

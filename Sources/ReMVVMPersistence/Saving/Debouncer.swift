/// Calls back once a burst of changes has ended, or has gone on too long. It has one timer for the whole burst.
@MainActor final class Debouncer {
  typealias Delays = (quiet: Duration, maximum: Duration)

  private let scope: Scope
  private let delays: Delays
  private var timer: Scope?
  private var lastChange: Duration = .zero

  init(in scope: Scope, delays: Delays) {
    self.scope = scope
    self.delays = delays
  }

  func recordChange(then action: @escaping @MainActor () -> Void) {
    lastChange = scope.clock.now
    guard timer == nil else { return }
    timer = scope.child()
    wait(noLaterThan: lastChange + delays.maximum, then: action)
  }

  func cancel() {
    timer.take()?.end()
  }

  private func wait(noLaterThan limit: Duration, then action: @escaping @MainActor () -> Void) {
    let deadline = min(lastChange + delays.quiet, limit)
    timer?.schedule(at: deadline, kind: .autosave) { [self] in
      guard min(lastChange + delays.quiet, limit) <= deadline else { return wait(noLaterThan: limit, then: action) }
      cancel()
      action()
    }
  }
}

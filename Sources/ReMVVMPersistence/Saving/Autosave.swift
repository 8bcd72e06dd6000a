/// Decides when to save: once a burst of changes has ended or has gone on too long, and again after a failure.
@MainActor final class Autosave {
  typealias Delays = (quiet: Duration, maximum: Duration)

  private static let pauses: ClosedRange<Duration> = .seconds(5) ... .seconds(300)

  /// Independent of the store's lifetime, so that a retry can outlive the store.
  private let lifetime: Lifetime
  private let delays: Delays
  /// One for the whole burst.
  private var timer: Scope?
  private var lastChange: Duration = .zero
  private var retry: Scope?
  private var pause: Duration = pauses.lowerBound

  init(clock: AppClock, delays: Delays) {
    lifetime = Lifetime(clock: clock)
    self.delays = delays
  }

  func recordChange(then save: @escaping @MainActor () -> Void) {
    lastChange = lifetime.clock.now
    guard timer == nil else { return }
    timer = lifetime.scope.child()
    // An app that was launched in the background may be suspended before the timer fires, and is not told.
    timer?.keep(BackgroundTime())
    wait(noLaterThan: lastChange + delays.maximum, then: save)
  }

  /// Call when a save begins.
  func cancel() {
    timer.take()?.end()
    retry.take()?.end()
  }

  func didSave() {
    retry.take()?.end()
    pause = Self.pauses.lowerBound
  }

  /// Each pause is twice as long as the last.
  func didFail(then save: @escaping @MainActor () -> Void) {
    retry?.end()
    // In real time, settling would wait for any other kind of timer.
    retry = lifetime.scope.schedule(after: pause, kind: lifetime.clock === AppClock.system ? .endless : .autosave, save)
    pause = min(pause * 2, Self.pauses.upperBound)
  }

  func stop() {
    lifetime.end()
  }

  private func wait(noLaterThan limit: Duration, then save: @escaping @MainActor () -> Void) {
    let deadline = min(lastChange + delays.quiet, limit)
    timer?.schedule(at: deadline, kind: .autosave) { [weak self] in
      guard let self else { return }
      guard min(lastChange + delays.quiet, limit) <= deadline else { return wait(noLaterThan: limit, then: save) }
      cancel()
      save()
    }
  }
}

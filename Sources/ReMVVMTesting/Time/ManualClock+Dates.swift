import Foundation

extension ManualClock {
  /// A replacement for `{ Date() }` that gives `start` now, and moves as this clock is advanced.
  ///
  ///     let services = Services(now: clock.dateProvider(startingAt: Date(timeIntervalSince1970: 0)))
  ///
  /// It can be called from any thread.
  public func dateProvider(startingAt start: Date) -> @Sendable () -> Date {
    { [origin = now] in start + (self.nowOnAnyThread - origin) / .seconds(1) }
  }
}

extension AppClock {
  /// This clock, for code that takes a Swift `Clock`.
  ///
  ///     let uploader = Uploader(clock: router.lifetime.clock.swiftClock)
  ///
  /// It can be read and slept on from any thread. A sleep counts for ``settle()`` just as ``sleep(for:)`` does, and one
  /// whose deadline has passed returns at once.
  public final nonisolated var swiftClock: some Clock<Duration> { SwiftClock(base: self) }
}

private struct SwiftClock: Clock {
  struct Instant: InstantProtocol {
    /// The time since the clock started.
    let offset: Duration

    func advanced(by duration: Duration) -> Instant { Instant(offset: (offset + duration.clamped).clamped) }

    func duration(to other: Instant) -> Duration { other.offset - offset }

    static func < (left: Instant, right: Instant) -> Bool { left.offset < right.offset }
  }

  let base: AppClock

  var now: Instant { Instant(offset: base.nowOnAnyThread) }

  var minimumResolution: Duration { .nanoseconds(1) }

  @MainActor func sleep(until deadline: Instant, tolerance: Duration?) async throws {
    try Task.checkCancellation()
    if deadline.offset > base.now { try await base.sleep(until: deadline.offset) }
  }
}

/// The pause before another attempt. It doubles from a second to a minute.
@MainActor package struct Backoff {
  package private(set) var failureCount: Int = 0
  /// When the pause is over.
  package var end: Duration = .zero

  package init() {}

  package mutating func recordFailure(on clock: AppClock) {
    // Devices that failed together should not all come back together. A test has the same outcome every time.
    let jitter = clock === AppClock.system ? Double.random(in: 0.5...1) : 1
    end = clock.now + .seconds(min(1 << min(failureCount, 6), 60)) * jitter
    failureCount += 1
  }
}

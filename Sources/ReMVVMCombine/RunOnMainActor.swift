#if canImport(Combine)
  extension AppClock {
    /// Runs `body` at once on the main queue. From elsewhere it runs on a later turn, which `settle()` waits for.
    nonisolated func runOnMainActor(_ body: @escaping @MainActor () -> Void) {
      guard !MainQueue.isCurrent else { return MainActor.assumeIsolated(body) }
      Task { @MainActor in
        activity.recordEvent()
        body()
      }
    }
  }
#endif

import Observation

/// Tracks one run of a closure after another, and ends the tracking of the last run as the next begins.
///
/// Observation offers no way to end a tracker, and each run would leave one in every model that it has read until that
/// model changes. So a run also tracks a `Canceller`, and a change of that fires the tracker.
@MainActor final class ObservationTracker {
  /// While any closure runs: whether a view, or another tracker that is not one of these, encloses it.
  private static var isInsideView: Bool?

  private let canceller = Canceller()
  private var isCancelling = false

  /// Runs `read`, and calls `willChange` on the main actor before a property that it has read is edited.
  func track<Value>(_ read: () -> Value, willChange: @escaping @MainActor () -> Void) -> Value {
    isCancelling = true
    canceller.cancel()
    isCancelling = false

    let outer = Self.isInsideView
    let isInsideView = outer ?? ObservationProxy.isTrackingReads
    Self.isInsideView = isInsideView
    defer { Self.isInsideView = outer }

    let report: @MainActor () -> Void = { [weak self] in if self?.isCancelling == false { willChange() } }
    return withObservationTracking {
      // An enclosing tracker sees every access too. Cancelling would refresh its view, perhaps again and again.
      if !isInsideView { canceller.access() }
      return read()
    } onChange: {
      if MainQueue.isCurrent { MainActor.assumeIsolated(report) } else { Task { await report() } }
    }
  }
}

private final class Canceller: Observable, Sendable {
  private let registrar = ObservationRegistrar()

  deinit {
    cancel()
  }

  func access() {
    registrar.access(self, keyPath: \.registrar)
  }

  func cancel() {
    registrar.withMutation(of: self, keyPath: \.registrar) {}
  }
}

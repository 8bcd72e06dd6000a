import Observation

/// Tracks one run of a closure after another, and ends the tracking of the last run as the next begins.
///
/// Observation offers no way to end a tracker, and each run would leave one in every model that it has read until that
/// model changes. So a run also tracks a `Canceller`, and a change of that fires the tracker.
@MainActor final class ObservationTracker {
  private let canceller: Canceller = Canceller()
  private var isCancelling: Bool = false

  /// Runs `read`, and calls `willChange` on the main actor before a property that it has read is edited. The current values
  /// that it reads are added to `nodes`.
  func track<Value>(_ read: () -> Value, into nodes: NodeList, willChange: @escaping @MainActor () -> Void) -> Value {
    isCancelling = true
    canceller.cancel()
    isCancelling = false

    let isInsideView = Graph.reader.isInsideView ?? ObservationProxy.isTrackingReads
    let report: @MainActor () -> Void = { [weak self] in if self?.isCancelling == false { willChange() } }
    return withObservationTracking {
      // An enclosing tracker sees every access too. Cancelling would refresh its view, perhaps again and again.
      if !isInsideView { canceller.access() }
      return Reader(recorder: nodes, isInsideView: isInsideView, duplicate: Graph.reader.duplicate).read(read)
    } onChange: {
      if MainQueue.isCurrent { MainActor.assumeIsolated(report) } else { Task { await report() } }
    }
  }
}

private final class Canceller: Observable, Sendable {
  private let registrar: ObservationRegistrar = ObservationRegistrar()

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

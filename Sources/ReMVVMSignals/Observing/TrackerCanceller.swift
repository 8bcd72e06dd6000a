import Observation

/// Ends the trackers that have accessed it, when it is deallocated.
///
/// Observation offers no way to end a tracker, so each run of a closure would leave one in every model that it has read,
/// until that model changes. Only the run that first reads a model does, since nothing knew that it needed this.
final class TrackerCanceller: Observable, Sendable {
  private let registrar: ObservationRegistrar = ObservationRegistrar()

  deinit {
    registrar.withMutation(of: self, keyPath: \.registrar) {}
  }

  func access() {
    registrar.access(self, keyPath: \.registrar)
  }
}

import ReMVVM

/// Weak references to what a navigator builds, shown or not, to find what outlives its screen.
@MainActor final class LeakTracker {
  private struct TrackedObject {
    let name: String
    let entry: NavigationID
    /// A coordinator can outlive its first screen.
    let isCoordinator: Bool
    weak var object: AnyObject?
  }

  private let navigator: Navigator
  private let lifetime: Lifetime
  private var tracked: [TrackedObject] = []
  private var openEntries: Set<NavigationID> = []

  init(of navigator: Navigator) {
    self.navigator = navigator
    lifetime = Lifetime(clock: navigator.lifetime.clock)
    trackNewEntries()
    // The navigator's own listener came first, so each state's entries have been built by now.
    navigator.store.onCommit(in: lifetime) { [weak self] outcome, _ in if !outcome.isDropped { self?.trackNewEntries() }
    }
  }

  /// Names each object that is still alive although its screen has closed, once. It skips those that an open screen shares.
  func takeSurvivors() -> [String] {
    let inUse = tracked.filter {
      !navigator.lifetime.isEnded && openEntries.contains($0.entry)
        && ($0.isCoordinator || navigator.entry($0.entry) != nil)
    }
    defer { tracked = inUse }
    return tracked.filter { candidate in candidate.object != nil && !inUse.contains { $0.object === candidate.object } }
      .map(\.name)
  }

  private func trackNewEntries() {
    tracked.removeAll { $0.object == nil }
    let entries = navigator.state.entriesAndFlows
    for item in entries where !openEntries.contains(item.id) {
      func track(_ object: AnyObject, isCoordinator: Bool = false) {
        let name = "The \(type(of: object)) of \(type(of: item.route))"
        tracked.append(TrackedObject(name: name, entry: item.id, isCoordinator: isCoordinator, object: object))
      }
      let screen = navigator.entry(item.id)
      if let screen { track(screen) }
      for coordinator in navigator.coordinators(of: item.id) { track(coordinator, isCoordinator: true) }
      if let model = screen?.viewModel, type(of: model) is AnyClass { track(model as AnyObject) }
    }
    openEntries = Set(entries.map(\.id))
  }
}

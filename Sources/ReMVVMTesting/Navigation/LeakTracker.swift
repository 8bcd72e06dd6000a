import ReMVVM

/// Weak references to what a navigator builds, shown or not, to find what outlives its screen.
@MainActor final class LeakTracker {
  private struct TrackedObject {
    let name: String
    let entry: NavigationID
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
    let inUse = tracked.filter { openEntries.contains($0.entry) }
    defer { tracked = inUse }
    return tracked.filter { candidate in candidate.object != nil && !inUse.contains { $0.object === candidate.object } }
      .map(\.name)
  }

  private func trackNewEntries() {
    tracked.removeAll { $0.object == nil }
    let entries = navigator.state.entries.compactMap { navigator.entry($0.id) }
    for entry in entries where !openEntries.contains(entry.id) {
      var objects: [AnyObject] = [entry] + entry.coordinators.compactMap { $0() }
      if type(of: entry.viewModel) is AnyClass { objects.append(entry.viewModel as AnyObject) }
      let route = type(of: entry.router.route)
      tracked += objects.map { TrackedObject(name: "The \(type(of: $0)) of \(route)", entry: entry.id, object: $0) }
    }
    openEntries = Set(entries.map(\.id))
  }
}

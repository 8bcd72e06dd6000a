import ReMVVM

/// Weak references to what a navigator builds, shown or not, to find what outlives its screen.
@MainActor final class LeakTracker {
  private struct Member {
    let name: String
    let entry: NavigationID
    weak var object: AnyObject?
  }

  private let navigator: Navigator
  private let lifetime: Lifetime
  private var members: [Member] = []
  private var counted: Set<NavigationID> = []

  init(of navigator: Navigator) {
    self.navigator = navigator
    lifetime = Lifetime(clock: navigator.lifetime.clock)
    count()
    // The navigator's own tracer came first, so each state's entries have been built by now.
    navigator.store.trace(in: lifetime) { [weak self] trace, _ in if trace.phase == .reduced { self?.count() } }
  }

  /// Names, once, what is alive although its screen has closed. An object that an open screen shares is not among it.
  func takeSurvivors() -> [String] {
    let inUse = members.filter { counted.contains($0.entry) }
    defer { members = inUse }
    return members.filter { member in member.object != nil && !inUse.contains { $0.object === member.object } }
      .map(\.name)
  }

  private func count() {
    members.removeAll { $0.object == nil }
    let entries = navigator.state.entries.compactMap { navigator.entry($0.id) }
    for entry in entries where !counted.contains(entry.id) {
      var objects: [AnyObject] = [entry] + entry.coordinators.compactMap { $0() }
      if type(of: entry.viewModel) is AnyClass { objects.append(entry.viewModel as AnyObject) }
      let route = type(of: entry.router.route)
      members += objects.map { Member(name: "The \(type(of: $0)) of \(route)", entry: entry.id, object: $0) }
    }
    counted = Set(entries.map(\.id))
  }
}

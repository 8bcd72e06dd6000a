/// Weak references to what a navigator builds, shown or not, to find what outlives its screen.
@MainActor final class LeakTracker {
  private typealias Ended = (object: AnyObject, route: any Route.Type)

  private struct Entry {
    let id: NavigationID
    let route: any Route.Type
    weak var screen: NavigationEntry?
    var coordinators: [() -> AnyObject?]
    /// What its context and that context's children have built.
    let built: BuiltObjects?

    @MainActor var objects: [AnyObject] {
      (screen.map { [$0] } ?? []) + coordinators.compactMap { $0() } + (built?.records.compactMap(\.object) ?? [])
    }
  }

  private let navigator: Navigator
  private let lifetime: Lifetime
  private var tracked: [Entry] = []
  private var openEntries: Set<NavigationID> = []

  init(of navigator: Navigator) {
    self.navigator = navigator
    lifetime = Lifetime(clock: navigator.lifetime.clock)
    trackNewEntries()
    // The navigator's own listener came first, so each state's entries have been built by now.
    navigator.store.onCommit(in: lifetime) { [weak self] outcome, _ in
      if !outcome.isDropped { self?.trackNewEntries() }
    }
  }

  /// Names each object that is still alive although its context has ended, once. It skips those that an open one shares.
  static func takeSurvivors(of trackers: [LeakTracker]) -> [String] {
    var (inUse, ended) = (Set<ObjectIdentifier>(), [Ended]())
    for tracker in trackers { tracker.sortObjects(into: &inUse, or: &ended) }
    return ended.filter { inUse.insert(ObjectIdentifier($0.object)).inserted }
      .map { "The \(type(of: $0.object)) of \($0.route)" }
  }

  /// Forgets those that have ended.
  private func sortObjects(into inUse: inout Set<ObjectIdentifier>, or ended: inout [Ended]) {
    for (index, entry) in tracked.enumerated() {
      func note(_ object: AnyObject?, isOpen: Bool) {
        guard let object else { return }
        if isOpen { inUse.insert(ObjectIdentifier(object)) } else { ended.append((object, entry.route)) }
      }
      // A coordinator can outlive its first screen.
      let hasScreen = isOpen(entry) && navigator.entry(entry.id) != nil
      note(entry.screen, isOpen: hasScreen)
      for coordinator in entry.coordinators { note(coordinator(), isOpen: isOpen(entry)) }
      // A screen whose lifetime was ended by hand keeps its models for as long as it is shown.
      let isLive = { (record: BuiltObjects.Record) in
        hasScreen && (!record.scope.isEnded || record.scope === entry.screen?.lifetime.scope)
      }
      for record in entry.built?.records ?? [] { note(record.object, isOpen: isLive(record)) }
      entry.built?.remove { !isLive($0) }
      if !hasScreen { tracked[index].screen = nil }
    }
    tracked.removeAll { !isOpen($0) }
  }

  private func isOpen(_ entry: Entry) -> Bool { !navigator.lifetime.isEnded && openEntries.contains(entry.id) }

  private func trackNewEntries() {
    let entries = navigator.state.entriesAndFlows
    tracked.removeAll { !isOpen($0) && $0.objects.isEmpty }
    for item in entries where !openEntries.contains(item.id) {
      let screen = navigator.entry(item.id)
      let coordinators = navigator.coordinators(of: item.id).map { flow in { [weak flow] in flow as AnyObject? } }
      tracked.append(
        Entry(
          id: item.id, route: type(of: item.route), screen: screen, coordinators: coordinators,
          built: screen?.viewModelStore.built))
    }
    openEntries = Set(entries.map(\.id))
  }
}

/// Keeps a live entry for each entry in a navigator's state.
///
/// Building and ending run the app's code, which may read or ask anything. That is safe because:
///
/// - The navigator's store is busy meanwhile, so requests wait and the state stays as it is.
/// - An entry is added in a step that runs none of that code, and `stage` is advanced before any does. So each is built
///   once, even if a view model reads the top screen while it is built itself.
/// - Nothing is released while one of these collections is being changed.
@MainActor final class LiveEntries {
  /// Set once the navigator exists. It owns this object.
  weak var navigator: Navigator?

  let vetoes: Vetoes = Vetoes()

  private var byID: [NavigationID: LiveEntry] = [:]
  /// In the order of their making, so that a screen ends before the one that opened it.
  private var all: [LiveEntry] = []
  /// The state's entries and flows as of the last update, in the state's order.
  private var updated: [NavigationID] = []
  /// Whether the last update has left any of those unbuilt.
  private var hasUnbuilt: Bool = false
  /// Nothing is built until this has ended.
  private var awaitedLoad: Scope?

  var awaitsLoad: Bool { awaitedLoad?.isEnded == false }

  subscript(id: NavigationID) -> LiveEntry? { byID[id] }

  /// Ends what has left the state, and builds what is new in it.
  func update(isBuilding: Bool = true) {
    guard let items = navigator?.state.entriesAndFlows else { return }
    let before = exchange(&updated, with: items.map(\.id))
    // Most changes are near the top of a stack, and the entries before them need no looking up.
    let start = zip(updated, before).prefix(while: ==).count
    let flows = items.flatMap(\.flows).map(\.id)
    for item in items[start...] { add(item, hasScreen: !flows.contains(item.id)) }
    closing {
      end(Set(before[start...]).subtracting(updated[start...]))
      for flow in flows.reversed() { byID[flow]?.endScreen() }
    }
    let unbuilt = exchange(&hasUnbuilt, with: !isBuilding) ? items[...] : items[start...]
    guard isBuilding else { return }
    guard let load = navigator?.provider.store?.saver?.partialLoad else { return unbuilt.forEach(build) }
    buildEarly(unbuilt.filter { byID[$0.id]?.stage == .new }, during: load)
  }

  /// The store's long lists are still empty, so a screen must not act on them. Its work waits for them. If it reads the
  /// state or asks for anything, it is ended before anyone has seen it, and built again after the load.
  private func buildEarly(_ items: [NavigationState.Entry], during load: Scope) {
    guard let navigator, let appStore = navigator.provider.store else { return }
    let requestCount = navigator.store.pipeline.queue.count
    let outerGate = exchange(&Work.gate, with: load)
    let hasUsedStore = appStore.isUsed { items.forEach(build) }
    Work.gate = outerGate
    if navigator.store.pipeline.queue.dropJobs(after: requestCount) > 0 || hasUsedStore {
      logNotice(
        "A screen reads `store.state`, dispatches or navigates as it is built, so it waits for the whole state.")
      awaitedLoad = load
      _ = appStore.isUsed { end(Set(items.map(\.id))) }
      navigator.whenIdle { [weak navigator] in navigator?.buildScreens() }
    }
    guard awaitsLoad else { return }
    updated = []
    update(isBuilding: false)
  }

  /// Runs `body`, which ends screens, and reports any work that they have only just started.
  func closing(_ body: () -> Void) {
    (navigator?.lifetime.clock ?? .current).reportingLostWork(
      because: "its screen was closed",
      remedy: "Close the screen in `then:`, or run the work in a lifetime that outlasts it, such as the store's.", body)
  }

  /// The flows that would end with `entry`, as entries for another to carry on.
  func flowsStarting(at entry: NavigationState.Entry) -> [NavigationState.Entry] {
    var flow = entry
    flow.flows = []
    return entry.flows + (byID[entry.id]?.scope.flow == entry.id ? [flow] : [])
  }

  /// Ends entries that are still in the state. No update builds them again.
  func endAll(where isEnded: (NavigationID) -> Bool = { _ in true }) {
    end(Set(byID.keys.filter(isEnded)))
  }

  /// The screen of an entry in the state. One that is asked for while others are being built is built now, unless it
  /// has to wait for a flow under it to start. Its router works even then.
  func screen(for item: NavigationState.Entry) -> NavigationEntry {
    for missing in byID[item.id] == nil ? navigator?.state.entries ?? [] : [] {
      for flow in missing.flows { add(flow, hasScreen: false) }
      add(missing, hasScreen: true)
    }
    build(item)
    guard let screen = byID[item.id]?.screen else { preconditionFailure("Every entry of the state has a screen.") }
    return screen
  }

  private func add(_ item: NavigationState.Entry, hasScreen: Bool) {
    guard byID[item.id] == nil, let navigator else { return }
    if item.route is any LockRoute, navigator.state.layer(of: item.id) != .lock {
      Misuse.report(
        "\(type(of: item.route)) is shown as an ordinary screen, so it locks nothing.",
        remedy: "Show a `LockRoute` with `present`.", at: navigator.latestRequest)
    }
    let entry = LiveEntry(item, hasScreen: hasScreen, navigator: navigator)
    byID[item.id] = entry
    all.append(entry)
    entry.lifetime.onEnd { [weak self] in self?.closeIfEndedByHand(item.id) }
  }

  private func end(_ ids: Set<NavigationID>) {
    var gone: [LiveEntry] = []
    // From the end, where they usually are, until all are found.
    for index in all.indices.reversed() where gone.count < ids.count && ids.contains(all[index].id) {
      gone.append(all.remove(at: index))
    }
    gone.reverse()
    for id in ids { byID[id] = nil }
    while let entry = gone.popLast() { entry.lifetime.end() }
  }

  /// Builds the entries under it first, since it inherits their routes.
  private func build(_ item: NavigationState.Entry) {
    guard byID[item.id]?.stage == .new, let navigator, !navigator.lifetime.isEnded, !awaitsLoad else { return }
    var unbuilt = [item]
    var under = navigator.state.entry(under: item.id)
    while let next = under, byID[next.id]?.stage == .new {
      unbuilt.append(next)
      under = navigator.state.entry(under: next.id)
    }
    for item in unbuilt.reversed() {
      let outer = under.flatMap { byID[$0.id] }
      guard outer?.stage != .startingFlows, let entry = byID[item.id] else { return }
      if entry.stage == .new { build(entry, in: outer?.scope ?? RouteScope(tables: [navigator.routes])) }
      under = item
    }
  }

  private func build(_ entry: LiveEntry, in scope: RouteScope) {
    guard let navigator else { return }
    navigator.reportIfStoreIsGone(at: navigator.latestRequest)
    let saver = navigator.provider.store?.saver
    let outer = saver?.screenBeingBuilt
    saver?.screenBeingBuilt = entry.screen
    defer { saver?.screenBeingBuilt = outer }
    // A new screen is of the present, even if the late answer to a logout has opened it.
    guard let unknown = Origin.with(nil, { entry.build(in: scope) }) else { return }
    Misuse.report(
      "Nothing is registered for \(type(of: unknown)), so it cannot be shown.",
      remedy: "Call `routes.screen(\(type(of: unknown)).self) { … }`, for the app or in the flow.",
      at: navigator.latestRequest)
    navigator.send(.close(entry.id))
  }

  /// A screen whose lifetime has ended does nothing any more. It closes on a later turn, so that the code which ended it
  /// can still finish it with an answer.
  private func closeIfEndedByHand(_ id: NavigationID) {
    guard byID[id] != nil, let navigator, !navigator.lifetime.isEnded else { return }
    navigator.lifetime.run { [weak self] in if self?.byID[id] != nil { self?.navigator?.send(.close(id)) } }
  }
}

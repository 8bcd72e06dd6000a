/// The reconciler's record of what a host shows: the steps it has accepted, and the gestures it has reported since.
///
/// A report may be late: the host may have accepted more steps between the gesture and its report. The snapshot then
/// cannot be sure what the host shows. So a report also marks what the gesture touched, and a later step sets it again,
/// even if the host turns out to be correct already.
///
/// - A popped stack or an answered alert goes into `needsResync`, until it is set or hidden.
/// - A dismissed modal goes into `closedModals`, and stays in `given` until it is dismissed by a step.
/// - A tab selection sets `isSelectionKnown` to `false`, until a step selects a tab.
///
/// The same steps undo a gesture that was vetoed, or dropped by middleware. A report that names something the snapshot
/// no longer has leaves it unchanged, and marking something twice is the same as marking it once.
@MainActor struct HostSnapshot {
  private(set) var given: ShownNavigation = ShownNavigation()
  private(set) var isSelectionKnown: Bool = false
  /// The stacks to set again, and the alert to hide, even if they appear to match the state.
  private(set) var needsResync: Set<NavigationID> = []
  /// The stacks of the modals that the user has dismissed.
  private(set) var closedModals: Set<NavigationID> = []
  /// For each entry that is or was the first of a modal in `given`, that modal's stack. Former first entries are kept
  /// because a late report may name one that has since been replaced.
  private var modalOfFirstEntry: [NavigationID: NavigationID] = [:]

  /// What the host was given, without what the user has taken away.
  var shown: ShownNavigation {
    var shown = given
    if !closedModals.isEmpty { shown.modals = Array(given.modals.prefix { !closedModals.contains($0.id) }) }
    if let alert = given.alert, needsResync.contains(alert.id) { shown.alert = nil }
    return shown
  }

  /// Records a step, and clears the marks that it resolves.
  mutating func apply(_ step: HostStep) {
    switch step {
    case .setRoot(let stacks, let hasTabs, let tab):
      given.roots = stacks
      given.hasTabs = hasTabs
      needsResync.formIntersection(given.modals.map(\.id))
      apply(.selectTab(tab))
    case .setStack(let stack, _):
      needsResync.remove(stack.id)
      replace(stack)
      if stack.presentation != nil { modalOfFirstEntry[stack.entries[0].id] = stack.id }
    case .selectTab(let tab):
      given.selectedIndex = given.roots.firstIndex { $0.id == tab } ?? 0
      isSelectionKnown = true
    case .present(let stack):
      given.modals.append(stack)
      modalOfFirstEntry[stack.entries[0].id] = stack.id
    case .dismiss(let id):
      given.modals = Array(given.modals.prefix { $0.id != id })
      let modals = given.modals.map(\.id)
      needsResync.formIntersection(given.roots.map(\.id) + modals)
      closedModals.formIntersection(modals)
      modalOfFirstEntry = modalOfFirstEntry.filter { modals.contains($0.value) }
    case .showAlert(let request):
      given.alert = request
    case .hideAlert(let id):
      given.alert = nil
      needsResync.remove(id)
    }
  }

  /// Records that the user popped an entry and those above it, or dismissed the modal whose first entry it is.
  ///
  /// - Returns: Whether the entry was found. If not, the report is stale and must not reach the navigator.
  mutating func close(_ id: NavigationID) -> Bool {
    if let modal = modalOfFirstEntry[id] {
      closedModals.insert(modal)
      return true
    }
    for var stack in given.roots + given.modals {
      guard let index = stack.entries.firstIndex(where: { $0.id == id }) else { continue }
      stack.entries.removeSubrange(max(index, 1)...)
      replace(stack)
      needsResync.insert(stack.id)
      return true
    }
    return false
  }

  /// Records that the user answered an alert. It stays in `given` until a step hides it.
  mutating func noteAnswer(to id: NavigationID) {
    if given.alert?.id == id { needsResync.insert(id) }
  }

  /// Records that the user selected a tab, and returns whether that is one of the current tabs.
  mutating func noteSelection(of tab: NavigationID) -> Bool {
    guard let index = given.roots.firstIndex(where: { $0.id == tab }) else { return false }
    given.selectedIndex = index
    isSelectionKnown = false
    return true
  }

  private mutating func replace(_ stack: HostStack) {
    given.roots = given.roots.map { $0.id == stack.id ? stack : $0 }
    given.modals = given.modals.map { $0.id == stack.id ? stack : $0 }
  }
}

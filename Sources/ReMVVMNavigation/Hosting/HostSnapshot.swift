/// The reconciler's record of what a host shows: the steps it has accepted, and the gestures it has reported since.
///
/// A report may be late: the host may have accepted more steps between the gesture and its report. The snapshot then
/// cannot tell what the host shows. So a report marks what the gesture touched as unknown, and a later step sets it
/// again, even if the host turns out to be correct already.
///
/// - A popped stack or an answered alert goes into `needsResync`, until it is set or hidden.
/// - A dismissed modal goes into `closedModals`, and stays in `modals` until it is dismissed by a step.
/// - A tab selection sets `selected` to `nil`, until a step selects a tab.
///
/// The same steps undo a gesture that was vetoed, or dropped by middleware. A report that names something the snapshot
/// no longer has leaves it unchanged, and marking something twice is the same as marking it once.
@MainActor struct HostSnapshot {
  private var roots: [HostStack] = []
  private var modals: [HostStack] = []
  private var alert: NavigationID?
  /// The selected tab's stack, or `nil` if that is unknown.
  private var selected: NavigationID?
  /// The stacks to set again, and the alert to hide, even if they appear to match the state.
  private var needsResync: Set<NavigationID> = []
  /// The stacks of the modals that the user has dismissed. Each is still in `modals`.
  private var closedModals: Set<NavigationID> = []
  /// For each entry that is or was the first of a modal in `modals`, that modal's stack. Former first entries are kept
  /// because a late report may name one that has since been replaced.
  private var modalOfFirstEntry: [NavigationID: NavigationID] = [:]

  /// The next step toward the navigator's state, or `nil` if the host already matches it.
  ///
  /// The first phase that has something to do supplies the step. The order removes layers from the top down and then
  /// adds them from the bottom up, because a toolkit such as UIKit cannot replace a layer that is presenting another.
  /// Each phase relies on the earlier ones having nothing left to do.
  func nextStep(toward navigator: Navigator) -> HostStep? {
    let wanted = navigator.state
    func hostStack(_ stack: NavigationState.Stack) -> HostStack {
      HostStack(id: stack.id, entries: stack.entries.map(navigator.entry(for:)))
    }
    let keepsRoot = roots.map(\.id) == wanted.roots.map(\.id)
    let keptModals = keepsRoot ? zip(modals, wanted.modals).prefix { $0.id == $1.stack.id }.count : 0
    let keepsModals = closedModals.isEmpty && keptModals == modals.count && keptModals == wanted.modals.count
    let keepsLayers = keepsRoot && keepsModals
    let wantedTab = wanted.roots[wanted.selectedIndex].id

    // 1. Hide the alert if it is outdated or answered, or if the root or the modals under it are about to change. If it
    //    is still wanted, the last phase shows it again.
    if let alert, alert != wanted.alerts.first?.id || needsResync.contains(alert) || !keepsLayers {
      return .hideAlert(alert)
    }
    // 2. While a modal that the user dismissed is still recorded, dismiss the modals one at a time from the top. The
    //    host no longer has that modal, so it cannot tell which ones were presented above it.
    if !closedModals.isEmpty, let highest = modals.last { return .dismiss(highest.id) }
    // 3. Dismiss the lowest unwanted modal, which takes those above it too. If the root changes, all are unwanted.
    if keptModals < modals.count { return .dismiss(modals[keptModals].id) }
    // 4. Replace the root. No modal or alert is left by now.
    if !keepsRoot { return .setRoot(wanted.roots.map(hostStack), hasTabs: wanted.hasTabs, selected: wantedTab) }
    // 5. Update the stacks. The roots match and `modals` is a prefix of the wanted modals, so the pairs have equal ids.
    //    Only the visible stack is animated.
    for (shown, stack) in zip(roots + modals, wanted.stacks)
    where needsResync.contains(stack.id) || shown.entries.map(\.id) != stack.entries.map(\.id) {
      return .setStack(hostStack(stack), animated: stack.id == (modals.last?.id ?? selected))
    }
    // 6. Select the tab. Its stack is already up to date, so its old screens never appear.
    if selected != wantedTab { return .selectTab(wantedTab) }
    // 7. Present the missing modals, lowest first, now that everything under them is in place.
    if let modal = wanted.modals.dropFirst(keptModals).first { return .present(hostStack(modal.stack), modal.style) }
    // 8. Show the alert, above everything else.
    if alert == nil, let next = wanted.alerts.first { return .showAlert(next) }
    return nil
  }

  /// Records a step that the host has accepted, and clears the marks that the step resolves.
  mutating func apply(_ step: HostStep) {
    switch step {
    case .setRoot(let stacks, _, let tab):
      (roots, selected, needsResync) = (stacks, tab, [])
    case .setStack(let stack, _):
      needsResync.remove(stack.id)
      replace(stack)
      if modals.contains(where: { $0.id == stack.id }) { modalOfFirstEntry[stack.entries[0].id] = stack.id }
    case .selectTab(let tab):
      selected = tab
    case .present(let stack, _):
      modals.append(stack)
      modalOfFirstEntry[stack.entries[0].id] = stack.id
    case .dismiss(let id):
      modals = Array(modals.prefix { $0.id != id })
      needsResync.formIntersection((roots + modals).map(\.id))
      closedModals.formIntersection(modals.map(\.id))
      modalOfFirstEntry = modalOfFirstEntry.filter { modals.map(\.id).contains($0.value) }
    case .showAlert(let request):
      alert = request.id
    case .hideAlert(let id):
      alert = nil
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
    for var stack in roots + modals {
      guard let index = stack.entries.firstIndex(where: { $0.id == id }) else { continue }
      stack.entries.removeSubrange(index...)
      replace(stack)
      needsResync.insert(stack.id)
      return true
    }
    return false
  }

  /// Records that the user answered an alert. It stays in `alert` until a step hides it.
  mutating func noteAnswer(to id: NavigationID) {
    if alert == id { needsResync.insert(id) }
  }

  /// Records that the user selected a tab, and returns whether that is one of the current tabs.
  mutating func noteSelection(of tab: NavigationID) -> Bool {
    guard roots.contains(where: { $0.id == tab }) else { return false }
    selected = nil
    return true
  }

  private mutating func replace(_ stack: HostStack) {
    roots = roots.map { $0.id == stack.id ? stack : $0 }
    modals = modals.map { $0.id == stack.id ? stack : $0 }
  }
}

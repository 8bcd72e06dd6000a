/// What a host was last told to show, and what the user has done to it since.
@MainActor struct HostSnapshot {
  private var roots: [HostStack] = []
  private var modals: [HostStack] = []
  private var alert: NavigationID?
  /// A report may be late, and cross with a step. So what a gesture touched is stated again rather than assumed: the
  /// selection is forgotten, and the stack, the modal or the alert is doubted.
  private var selected: NavigationID?
  private var needsResync: Set<NavigationID> = []
  private var closedModals: Set<NavigationID> = []
  /// The modal of each entry that has been a modal's first. A late report may name one that was replaced since.
  private var modalOfFirstEntry: [NavigationID: NavigationID] = [:]

  /// The first step from here to the navigator's state, or `nil` on arrival.
  func nextStep(toward navigator: Navigator) -> HostStep? {
    let wanted = navigator.state
    func live(_ stack: NavigationState.Stack) -> HostStack {
      HostStack(id: stack.id, entries: stack.entries.map(navigator.entry(for:)))
    }
    let keepsRoot = roots.map(\.id) == wanted.roots.map(\.id)
    let keptModals = keepsRoot ? zip(modals, wanted.modals).prefix { $0.id == $1.stack.id }.count : 0
    let keepsModals = closedModals.isEmpty && keptModals == modals.count && keptModals == wanted.modals.count
    let keepsLayers = keepsRoot && keepsModals
    let wantedTab = wanted.roots[wanted.selectedIndex].id

    if let alert, alert != wanted.alerts.first?.id || needsResync.contains(alert) || !keepsLayers {
      return .hideAlert(alert)
    }
    // From the top down, since a host that has lost a modal cannot tell what was over it.
    if !closedModals.isEmpty, let highest = modals.last { return .dismiss(highest.id) }
    if keptModals < modals.count { return .dismiss(modals[keptModals].id) }
    if !keepsRoot { return .setRoot(wanted.roots.map(live), hasTabs: wanted.hasTabs, selected: wantedTab) }
    for (shown, stack) in zip(roots + modals, wanted.stacks)
    where needsResync.contains(stack.id) || shown.entries.map(\.id) != stack.entries.map(\.id) {
      return .setStack(live(stack), animated: stack.id == (modals.last?.id ?? selected))
    }
    if selected != wantedTab { return .selectTab(wantedTab) }
    if let modal = wanted.modals.dropFirst(keptModals).first { return .present(live(modal.stack), modal.style) }
    if alert == nil, let next = wanted.alerts.first { return .showAlert(next) }
    return nil
  }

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

  /// Takes away an entry and the rest of its stack, or the modal that it is the first of. Says whether it was shown.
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

  mutating func noteAnswer(to id: NavigationID) {
    if alert == id { needsResync.insert(id) }
  }

  /// Says whether the tab is shown.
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

// The reducer's edits. It calls `removeOrphans` after each.
extension NavigationState {
  /// Gives `edit` the stack that holds the entry, and the entry's index there.
  @discardableResult
  mutating func editStack<Result>(at id: NavigationID, _ edit: (inout Stack, Int) -> Result) -> Result? {
    position(of: id).map { edit(&self[stack: $0.stack], $0.entry) }
  }

  /// Removes an entry and the screens above it. A root stack's first entry stays.
  mutating func close(_ id: NavigationID) {
    guard let position = position(of: id) else { return }
    if position.entry > 0 {
      self[stack: position.stack].entries.removeSubrange(position.entry...)
    } else if position.stack >= roots.count {
      modals.remove(at: position.stack - roots.count)
    }
  }

  mutating func closeScreens(above id: NavigationID) {
    guard let position = position(of: id) else { return }
    self[stack: position.stack].entries.removeSubrange((position.entry + 1)...)
    modals.removeAll { [id = self[position].id] in $0.presenter == id }
  }

  /// Puts a modal at the top of its layer.
  mutating func add(_ modal: Modal) {
    modals.insert(modal, at: modals.firstIndex { $0.layer > modal.layer } ?? modals.count)
  }

  /// From now on its answer is unclaimed.
  mutating func forgetCaller(of id: NavigationID) {
    editStack(at: id) { stack, index in
      if let flow = stack.entries[index].flows.firstIndex(where: { $0.id == id }) {
        stack.entries[index].flows[flow].isAwaited = false
      } else {
        stack.entries[index].isAwaited = false
      }
    }
  }

  mutating func setRoot(_ root: NavigationState) {
    var root = root
    root.modals = root.modals.filter { $0.layer == .screens } + modals.filter { $0.layer == .lock }
    root.alerts += alerts
    // A waiting link carries over, unless it was vetoed: that one was meant for the old root, which may have been
    // another user's.
    root.waitingLink = waitingLink?.heldBy == nil ? waitingLink : nil
    root.restoration = restoration?.isLaunching == true ? restoration : nil
    root.isForOneRoute = false
    self = root
  }

  /// If the selected tab goes, the one that takes its place is selected.
  mutating func setTabs(_ routes: [any Route]) {
    guard !routes.isEmpty, !isForOneRoute else { return }
    let selected = roots[selectedIndex].id
    var unused = roots
    roots = routes.map { route in
      unused.firstIndex { $0.firstRoute.isEqual(to: route) }.map { unused.remove(at: $0) }
        ?? Stack(root: [Entry(route)])
    }
    selectedIndex = roots.firstIndex { $0.id == selected } ?? min(selectedIndex, roots.count - 1)
    hasTabs = true
    if waitingLink?.heldBy.map(contains) == false { waitingLink = nil }
  }

  /// Removes the modals whose presenter has closed, unless they outlive it, and the alerts whose owner has closed.
  mutating func removeOrphans(outlives: (Modal, NavigationState) -> Bool = { _, _ in false }) {
    // From the lowest up, since each may have presented the next.
    while let index = modals.firstIndex(where: { $0.presenter.map { position(of: $0) == nil } == true }) {
      if outlives(modals[index], self) { modals[index].presenter = nil } else { modals.remove(at: index) }
    }
    alerts = alerts.filter { position(of: $0.owner) != nil }
  }
}

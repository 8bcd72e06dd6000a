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
      modals.removeSubrange((position.stack - roots.count)...)
    }
  }

  mutating func closeScreens(above id: NavigationID) {
    guard let position = position(of: id) else { return }
    self[stack: position.stack].entries.removeSubrange((position.entry + 1)...)
    if let first = modals.firstIndex(where: { $0.presenter == self[position].id }) { modals.removeSubrange(first...) }
  }

  /// To cancel the question of a screen that holds a link is to decline the link.
  mutating func closeAlert(_ id: NavigationID, isCancelled: Bool) {
    guard let index = alerts.firstIndex(where: { $0.id == id }) else { return }
    if alerts.remove(at: index).owner == waitingLink?.heldBy, isCancelled { waitingLink = nil }
  }

  mutating func setRoot(_ root: NavigationState) {
    var root = root
    // A waiting link carries over, unless it was vetoed: that one was meant for the old root, which may have been
    // another user's.
    root.waitingLink = waitingLink?.heldBy == nil ? waitingLink : nil
    root.hasOpenedLink = hasOpenedLink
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

  /// Restores a saved stack only onto a root that the app already shows, so that restoring cannot bypass a login.
  mutating func restore(_ saved: NavigationState) {
    for (index, stack) in saved.roots.enumerated() {
      guard let root = indexOfRoot(stack.firstRoute) else { continue }
      roots[root].replaceEntries(with: stack.entries)
      removeOrphans()
      guard index == saved.selectedIndex, modals.isEmpty else { continue }
      selectedIndex = root
      for var modal in saved.modals {
        // In a split view the presenter need not be the top. It is found by position, since it may have a new id.
        let under = saved.position(of: modal.presenter).flatMap { topStack.entries.dropFirst($0.entry).first }
        modal.presenter = (under ?? topStack.top).id
        modals.append(modal)
      }
    }
  }

  /// Removes the modals whose presenter has closed, with those above them, and the alerts whose owner has closed.
  mutating func removeOrphans() {
    if let first = modals.firstIndex(where: { position(of: $0.presenter) == nil }) { modals.removeSubrange(first...) }
    alerts = alerts.filter { position(of: $0.owner) != nil }
  }
}

/// The rules of navigation, as a pure function.
///
/// Closing an entry closes all that is above it. A flow therefore needs no record of its own: it is an entry and the
/// screens above it. An entry can also be taken out from under others, and a flow then moves to the next screen.
enum NavigationReducer: InPlaceReducer {
  static func reduce(into state: inout NavigationState, with action: NavigationAction) {
    switch action {
    case .push(let entry, let source):
      state.push(entry, from: source)

    case .present(let modal, let source):
      guard state.position(ofUncovered: source) != nil, !state.contains(modal.stack.top.id),
        !(modal.presentation.kind == .window && state.canOpenWindows)
      else { return }
      state.present(modal, from: source)

    case .replaceStack(let entries, let source):
      guard let position = state.position(of: source) else { return }
      let keepsTop = entries.last?.isKept == true && entries.last?.id == state[stack: position.stack].top.id
      guard keepsTop || state.position(ofUncovered: source) != nil else { return }
      state.replaceEntries(ofStack: position.stack, with: entries)

    case .popTo(let id):
      state.closeScreens(above: id)

    case .close(let id), .finish(let id, _), .answerAlert(let id, _):
      state.close(id)

    case .userClosed(let id):
      if state.veto(ofClosing: id) == nil { state.close(id) }

    case .setVeto(let id, let vetoes):
      state.setVeto(vetoes, of: id)

    case .selectTab(let id):
      state.selectedIndex = state.roots.firstIndex { $0.id == id } ?? state.selectedIndex

    case .setRoot(let root):
      if root.keepsTabs { state.setTabs(root.roots) } else { state.setRoot(root) }

    case .alert(let alert):
      guard state.contains(alert.owner), !state.alerts.contains(where: alert.isDuplicate(of:)) else { return }
      state.alerts.append(alert)

    case .open(let link):
      if link.destination.navigates { state.waitingLink = link }

    case .restore(let saved):
      if state.openedLink == nil { state.restore(saved) }
    }
    state.openWaitingLink()
  }
}

extension NavigationState {
  /// Removes an alert, the waiting link, or an entry and the screens above it. A root stack's first entry stays.
  mutating func close(_ id: NavigationID) {
    alerts.removeAll { $0.id == id }
    if waitingLink?.id == id { waitingLink = nil }
    guard let position = position(of: id) else { return }
    if position.entry > 0 {
      self[stack: position.stack].entries.removeSubrange(position.entry...)
    } else if position.stack >= roots.count {
      modals.removeSubrange((position.stack - roots.count)...)
    }
    removeOrphans()
  }

  mutating func setVeto(_ isActive: Bool, of id: NavigationID) {
    guard let position = position(of: id) else { return }
    if let flow = self[position].flows.firstIndex(where: { $0.id == id }) {
      self[position].flows[flow].vetoesDismissal = isActive
    } else {
      self[position].vetoesDismissal = isActive
    }
  }

  mutating func present(_ modal: Modal, from presenter: NavigationID) {
    var modal = modal
    modal.presenter = presenter
    if modal.presentation.kind == .window { modal.presentation = .sheet }
    modals.append(modal)
  }

  fileprivate mutating func push(_ entry: Entry, from source: NavigationID) {
    guard let position = position(ofUncovered: source), !contains(entry.id), veto(ofPushing: entry, from: source) == nil
    else { return }
    self[stack: position.stack].push(entry, from: position.entry)
    removeOrphans()
  }

  fileprivate mutating func closeScreens(above id: NavigationID) {
    guard let position = position(of: id) else { return }
    self[stack: position.stack].entries.removeSubrange((position.entry + 1)...)
    if let first = modals.firstIndex(where: { $0.presenter == self[position].id }) { modals.removeSubrange(first...) }
    removeOrphans()
  }

  fileprivate mutating func replaceEntries(ofStack stack: Int, with new: [Entry]) {
    self[stack: stack].replaceEntries(with: new)
    removeOrphans()
  }

  fileprivate mutating func setRoot(_ root: NavigationState) {
    var root = root
    // A waiting link carries over, unless it was vetoed: that one was meant for the old root, which may have been
    // another user's.
    root.waitingLink = waitingLink?.heldBy == nil ? waitingLink : nil
    (root.openedLink, root.canOpenWindows, root.isForOneRoute) = (openedLink, canOpenWindows, false)
    self = root
  }

  /// If the selected tab goes, the one that takes its place is selected.
  fileprivate mutating func setTabs(_ tabs: [Stack]) {
    var (unused, selected) = (roots, roots[selectedIndex].id)
    roots = tabs.map { tab in
      unused.firstIndex { $0.firstRoute.isEqual(to: tab.firstRoute) }.map { unused.remove(at: $0) } ?? tab
    }
    selectedIndex = roots.firstIndex { $0.id == selected } ?? min(selectedIndex, roots.count - 1)
    hasTabs = true
    if let holder = waitingLink?.heldBy, position(of: holder) == nil { waitingLink = nil }
    removeOrphans()
  }

  /// Opens the waiting link if its tab exists and no screen vetoes it. The reducer tries this after every change, so
  /// the link opens as soon as it can.
  fileprivate mutating func openWaitingLink() {
    guard let link = waitingLink else { return }
    if let vetoingEntry = link.heldBy, contains(vetoingEntry) { return }
    if link.isCopy {
      waitingLink = nil
      return
    }
    guard let root = indexOfRoot(link.destination.root) else { return }
    var next = self
    next.modals = []
    next.selectedIndex = root
    next.replaceEntries(ofStack: root, with: link.entries)
    if let modal = link.modal { next.present(modal, from: next.topStack.top.id) }
    (next.waitingLink, next.openedLink) = (nil, link)
    if let veto = veto(ofChangingTo: next) { waitingLink?.heldBy = veto.id } else { self = next }
  }

  /// Restores a saved stack only onto a root that the app already shows, so that restoring cannot bypass a login.
  fileprivate mutating func restore(_ saved: NavigationState) {
    for (index, stack) in saved.roots.enumerated() {
      guard let root = indexOfRoot(stack.firstRoute) else { continue }
      replaceEntries(ofStack: root, with: stack.entries)
      guard index == saved.selectedIndex, modals.isEmpty else { continue }
      selectedIndex = root
      for modal in saved.modals {
        // In a split view the presenter need not be the top. It is found by position, since it may have a new id.
        let under = modal.presenter.flatMap(saved.position(of:)).flatMap { topStack.entries.dropFirst($0.entry).first }
        present(modal, from: (under ?? topStack.top).id)
      }
    }
  }

  /// Removes the modals whose presenter has closed, with those above them, and the alerts whose owner has closed.
  private mutating func removeOrphans() {
    if let first = modals.firstIndex(where: { $0.presenter.flatMap(position(of:)) == nil }) {
      modals.removeSubrange(first...)
    }
    alerts = alerts.filter { position(of: $0.owner) != nil }
  }
}

/// The rules of navigation, as a pure function.
///
/// Stacks and the chain of modals are only ever truncated from the top, so an entry never outlives those below it. A
/// flow therefore needs no record of its own: it is an entry and the screens above it.
enum NavigationReducer: InPlaceReducer {
  static func reduce(into state: inout NavigationState, with action: NavigationAction) {
    switch action {
    case .push(let entry, let source):
      guard let stack = state.stack(toppedBy: source), !state.contains(entry.id) else { return }
      state[stack: stack].entries.append(entry)

    case .present(let modal, let source):
      guard state.stack(toppedBy: source) != nil, !state.contains(modal.stack.top.id) else { return }
      state.present(modal, from: source)

    case .replaceStack(let entries, let source):
      guard let stack = state.stack(toppedBy: source) else { return }
      state.replaceEntries(ofStack: stack, with: entries)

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

    case .setRoot(var root):
      // A waiting link carries over, unless it was vetoed: that one was meant for the old root, which may have been
      // another user's.
      root.waitingLink = state.waitingLink?.heldBy == nil ? state.waitingLink : nil
      root.openedLink = state.openedLink
      state = root

    case .alert(let alert):
      guard state.contains(alert.owner), !state.alerts.contains(where: alert.isDuplicate(of:)) else { return }
      state.alerts.append(alert)

    case .open(let link):
      state.waitingLink = link

    case .restore(let saved):
      if state.openedLink == nil { state.restore(saved) }
    }
    state.openWaitingLink()
  }
}

extension NavigationState {
  /// Removes an alert, or an entry and the screens above it. The first entry of a root stack cannot be closed.
  mutating func close(_ id: NavigationID) {
    alerts.removeAll { $0.id == id }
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
    self[stack: position.stack].entries[position.entry].vetoesDismissal = isActive
  }

  fileprivate mutating func closeScreens(above id: NavigationID) {
    guard let position = position(of: id) else { return }
    self[stack: position.stack].entries.removeSubrange((position.entry + 1)...)
    if let first = modals.firstIndex(where: { $0.presenter == id }) { modals.removeSubrange(first...) }
    removeOrphans()
  }

  mutating func present(_ modal: Modal, from presenter: NavigationID) {
    modals.append(modal)
    modals[modals.count - 1].presenter = presenter
  }

  fileprivate mutating func replaceEntries(ofStack stack: Int, with new: [Entry]) {
    guard !new.isEmpty else { return }
    let kept = zip(self[stack: stack].entries, new).prefix { $0.route.isEqual(to: $1.route) }.map(\.0)
    self[stack: stack].entries = kept + new.dropFirst(kept.count)
    removeOrphans()
  }

  /// Opens the waiting link if its tab exists and no screen vetoes it. The reducer tries this after every change, so
  /// the link opens as soon as it can.
  fileprivate mutating func openWaitingLink() {
    guard let link = waitingLink, let root = indexOfRoot(link.destination.root) else { return }
    if let vetoingEntry = link.heldBy, contains(vetoingEntry) { return }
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
      guard let root = indexOfRoot(stack.entries[0].route) else { continue }
      replaceEntries(ofStack: root, with: stack.entries)
      guard index == saved.selectedIndex, modals.isEmpty else { continue }
      selectedIndex = root
      for modal in saved.modals { present(modal, from: topStack.top.id) }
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

extension NavigationState {
  /// The index of an entry's stack in `stacks`, and the entry's index in that stack.
  struct Position {
    let stack: Int
    let entry: Int
  }

  /// The roots, then the modals' stacks.
  package var stacks: [Stack] { roots + modals.map(\.stack) }

  /// Every entry, each after the flows that it carries on.
  package var entriesAndFlows: [Entry] {
    let entries = entries
    return entries.allSatisfy { $0.flows.isEmpty } ? entries : entries.flatMap { $0.flows + [$0] }
  }

  subscript(stack index: Int) -> Stack {
    get { index < roots.count ? roots[index] : modals[index - roots.count].stack }
    set { if index < roots.count { roots[index] = newValue } else { modals[index - roots.count].stack = newValue } }
  }

  subscript(position: Position) -> Entry { self[stack: position.stack].entries[position.entry] }

  func position(of id: NavigationID) -> Position? {
    for index in 0..<roots.count + modals.count {
      if let entry = self[stack: index].entries.lastIndex(where: { $0.isOrCarries(id) }) {
        return Position(stack: index, entry: entry)
      }
    }
    return nil
  }

  /// The flow that `id` carries on, or else the entry that it was pushed on or presented by.
  func entry(under id: NavigationID) -> Entry? {
    guard let position = position(of: id) else { return nil }
    if let flow = self[position].flows.prefix(while: { $0.id != id }).last { return flow }
    if position.entry > 0 { return self[stack: position.stack].entries[position.entry - 1] }
    guard position.stack >= roots.count else { return nil }
    return modals[position.stack - roots.count].presenter.flatMap(self.position).map { self[$0] }
  }

  /// The modal that an entry is in.
  func modal(of id: NavigationID) -> Modal? {
    position(of: id).flatMap { $0.stack < roots.count ? nil : modals[$0.stack - roots.count] }
  }

  func layer(of id: NavigationID) -> Layer { modal(of: id)?.layer ?? .screens }

  /// The stack that the user would see if there were no lock.
  var topUnlockedStack: Stack { modals.last { $0.layer != .lock }?.stack ?? roots[selectedIndex] }

  /// Whether closing `id` would lift a lock.
  func isLock(_ id: NavigationID) -> Bool {
    modals.contains { $0.layer == .lock && $0.request != nil && $0.stack.entries[0].isOrCarries(id) }
  }

  /// Whether both have the same tabs, or the same root, whatever is open in them.
  func hasSameRoots(as other: NavigationState) -> Bool {
    hasTabs == other.hasTabs && roots.elementsEqual(other.roots) { $0.firstRoute.isEqual(to: $1.firstRoute) }
  }

  func contains(_ id: NavigationID) -> Bool {
    position(of: id) != nil || alerts.contains { $0.id == id }
  }

  /// Whether nothing has been pushed over `source` in its column, or presented. This is what makes a double tap count once.
  private func isUncovered(_ source: NavigationID) -> Bool {
    guard let position = position(of: source) else { return false }
    let next = modals.dropFirst(max(position.stack - roots.count + 1, 0)).first
    return self[position].id == source && self[stack: position.stack].isTopOfColumn(position.entry)
      && (next == nil || next?.layer != layer(of: source))
  }

  /// Whether closing `id` closes the window.
  func isWindowRoot(_ id: NavigationID) -> Bool { isForOneRoute && roots[0].entries[0].isOrCarries(id) }

  func indexOfRoot(_ route: any Route) -> Int? {
    roots.firstIndex { $0.firstRoute.isEqual(to: route) }
  }

  /// Why `action` would change nothing, if that is because of when it comes. To close what has closed does what was wanted.
  func reasonToIgnore(_ action: NavigationAction) -> IgnoredRequest.Reason? {
    switch action {
    case .push(_, let id), .show(_, _, let id), .present(_, _, let id), .openWindow(_, let id),
      .replaceStack(_, let id, _):
      if !isUncovered(id) { return contains(id) ? .covered : .ended }
    case .replace(let id, _), .remove(let id):
      guard let position = position(of: id), self[position].id == id else { return .ended }
      if action.entry != nil, self[stack: position.stack].top.id == id, !isUncovered(id) { return .covered }
    case .alert(let alert) where alerts.contains(where: alert.isDuplicate(of:)): return .duplicate
    case .alert(let alert) where !contains(alert.owner): return .ended
    case .finish(let id, _) where !contains(id): return .ended
    case .close(let id) where !isForOneRoute && roots.contains { $0.entries[0].isOrCarries(id) }: return .root
    default: break
    }
    return action.entry.map { contains($0.id) } == true ? .duplicate : nil
  }
}

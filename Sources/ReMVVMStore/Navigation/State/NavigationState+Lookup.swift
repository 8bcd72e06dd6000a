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

  subscript(position: Position) -> Entry {
    get { self[stack: position.stack].entries[position.entry] }
    set { self[stack: position.stack].entries[position.entry] = newValue }
  }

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
    return modals[position.stack - roots.count].presenter.flatMap(self.position(of:)).map { self[$0] }
  }

  func contains(_ id: NavigationID) -> Bool {
    position(of: id) != nil || alerts.contains { $0.id == id }
  }

  /// The position of `source`, or `nil` if something has been pushed over it in its column, or presented. This is what
  /// makes a double tap count once.
  func position(ofUncovered source: NavigationID) -> Position? {
    guard let position = position(of: source), self[position].id == source,
      self[stack: position.stack].isTopOfColumn(position.entry)
    else { return nil }
    return modals.isEmpty || position.stack == roots.count + modals.count - 1 ? position : nil
  }

  /// Whether closing `id` closes the window.
  func isWindowRoot(_ id: NavigationID) -> Bool {
    isForOneRoute && roots[0].entries[0].isOrCarries(id)
  }

  func indexOfRoot(_ route: any Route) -> Int? {
    roots.firstIndex { $0.firstRoute.isEqual(to: route) }
  }

  @MainActor func indexOfRoot(_ route: any Route, orReportAt site: CallSite) -> Int? {
    if let index = indexOfRoot(route) { return index }
    Misuse.report("There is no tab for \(route).", remedy: "Name a tab by the first route of its stack.", at: site)
    return nil
  }

  // MARK: Vetoes

  var vetoes: [Entry] { entriesAndFlows.filter(\.vetoesDismissal) }

  /// The topmost entry that vetoes its dismissal and would be closed by changing to `next`.
  func veto(ofChangingTo next: NavigationState, ignoring ignored: Set<NavigationID> = []) -> Entry? {
    vetoes.last { next.position(of: $0.id) == nil && !ignored.contains($0.id) }
  }

  /// The entry that stops the user from closing `id`.
  func veto(ofClosing id: NavigationID) -> Entry? {
    if isWindowRoot(id) { return vetoes.last }
    var next = self
    next.close(id)
    return veto(ofChangingTo: next)
  }

  /// The entry that stops a push from replacing what a split view's columns show.
  func veto(ofPushing entry: Entry, from source: NavigationID) -> Entry? {
    guard let position = position(ofUncovered: source), !self[stack: position.stack].columns.isEmpty else { return nil }
    var next = self
    next[stack: position.stack].push(entry, from: position.entry)
    return veto(ofChangingTo: next, ignoring: entry.overriddenVetoes)
  }
}

extension NavigationState {
  /// The index of an entry's stack in `stacks`, and the entry's index in that stack.
  struct Position {
    let stack: Int
    let entry: Int
  }

  /// The roots, then the modals' stacks.
  var stacks: [Stack] { roots + modals.map(\.stack) }

  subscript(stack index: Int) -> Stack {
    get { index < roots.count ? roots[index] : modals[index - roots.count].stack }
    set { if index < roots.count { roots[index] = newValue } else { modals[index - roots.count].stack = newValue } }
  }

  func position(of id: NavigationID) -> Position? {
    for (index, stack) in stacks.enumerated() {
      if let entry = stack.entries.lastIndex(where: { $0.id == id }) { return Position(stack: index, entry: entry) }
    }
    return nil
  }

  /// The entry that `id` was pushed on, or presented by.
  func entry(under id: NavigationID) -> Entry? {
    guard let position = position(of: id) else { return nil }
    if position.entry > 0 { return self[stack: position.stack].entries[position.entry - 1] }
    guard position.stack >= roots.count else { return nil }
    return entries.first { $0.id == modals[position.stack - roots.count].presenter }
  }

  func contains(_ id: NavigationID) -> Bool {
    position(of: id) != nil || alerts.contains { $0.id == id }
  }

  /// The index of the stack of `source`, or `nil` if something has been pushed or presented above that entry. This is
  /// what makes a double tap count once.
  func stack(toppedBy source: NavigationID) -> Int? {
    guard let stack = position(of: source)?.stack, self[stack: stack].top.id == source else { return nil }
    return modals.isEmpty || stack == roots.count + modals.count - 1 ? stack : nil
  }

  func indexOfRoot(_ route: any Route) -> Int? {
    roots.firstIndex { $0.entries[0].route.isEqual(to: route) }
  }

  @MainActor func indexOfRoot(_ route: any Route, orReportAt site: CallSite) -> Int? {
    if let index = indexOfRoot(route) { return index }
    Misuse.report("There is no tab for \(route).", remedy: "Name a tab by the first route of its stack.", at: site)
    return nil
  }

  /// The topmost entry that vetoes its dismissal and would be closed by changing to `next`.
  func veto(ofChangingTo next: NavigationState) -> Entry? {
    entries.last { $0.vetoesDismissal && next.position(of: $0.id) == nil }
  }

  /// The entry that stops the user from closing `id`.
  func veto(ofClosing id: NavigationID) -> Entry? {
    var next = self
    next.close(id)
    return veto(ofChangingTo: next)
  }
}

extension NavigationReducer {
  // MARK: Saved screens

  /// The launch is over once the user has gone anywhere. A root that follows a change to the saved data is a login's.
  mutating func endLaunch(before action: NavigationAction) {
    guard let restoration = state.restoration, restoration.isLaunching else { return }
    let isOver =
      switch action {
      case .push(_, let id), .present(_, _, let id), .finish(let id, _): state.layer(of: id) == .screens
      case .selectTab, .userSelectedTab: true
      case .setRoot: saver?.hasChangedSinceLoad == true
      default: false
      }
    if isOver || clock.now > restoration.deadline { state.restoration?.endLaunch() }
  }

  /// Restores each waiting stack whose root is shown. It gives way to a screen that vetoes, which is newer.
  mutating func restoreWaitingScreens() {
    for stack in state.restoration?.stacks ?? [] {
      guard let root = state.indexOfRoot(stack.firstRoute) else { continue }
      let count = state.entries.count
      _ = attempt { $0.state.restore(stack, onRoot: root) }
      if stack.entries.count > 1 || state.entries.count > count { outcomes.append(.restoredScreens) }
      if stack.id == state.restoration?.selected { state.restoration?.endLaunch() }
      state.restoration?.stacks.removeAll { $0.id == stack.id }
    }
    if state.restoration?.stacks.isEmpty == true { state.restoration = nil }
  }

  // MARK: Links

  mutating func accept(_ link: NavigationState.Link) {
    var link = link
    if !isInAccount(of: link) { link.isForAnotherAccount = true }
    guard isInAccount(of: link), !link.destination.navigates, let action = link.action else {
      state.waitingLink = link
      return
    }
    if state.waitingLink == link { state.waitingLink = nil }
    outcomes.append(.dispatches(action))
  }

  private func isInAccount(of link: NavigationState.Link) -> Bool {
    link.destination.account.map { $0 == saver?.account } ?? true
  }

  /// Opens the waiting link if its account is in use, its tab exists and no screen vetoes it.
  mutating func openWaitingLink() {
    guard let link = state.waitingLink, link.heldBy.map(state.contains) != true, !state.isLocked,
      saver?.awaitsData != true, isInAccount(of: link)
    else { return }
    guard link.destination.navigates else { return accept(link) }
    guard let root = state.indexOfRoot(link.destination.root), let veto = attempt({ $0.open(link, inRoot: root) })
    else { return }
    state.waitingLink?.heldBy = veto.entry
    outcomes.append(.linkVetoed(veto, link: link.id))
  }

  private mutating func open(_ link: NavigationState.Link, inRoot root: Int) {
    let destination = link.destination
    let path = destination.path.map { NavigationState.Entry(route: $0.route, column: $0.column) }
    state.modals.removeAll { $0.layer == .screens }
    state.selectedIndex = root
    state.roots[root].replaceEntries(with: [.init(destination.root)] + path)
    state.roots[root].isNewerThanSaved = true
    if !destination.modal.isEmpty {
      present(destination.modal.map { .init($0) }, as: destination.presentation, from: state.roots[root].top.id)
    }
    state.waitingLink = nil
    if link.action != nil { outcomes.append(.openedLink(link, in: state.roots[root].id)) }
  }
}

/// Computes the next step from what a host shows toward the navigator's state.
///
/// The first phase that has something to do supplies the step. The order removes layers from the top down and then adds
/// them from the bottom up, because a toolkit such as UIKit cannot replace a layer that is presenting another. Each phase
/// relies on the earlier ones having nothing left to do.
///
/// To change a layer under a lock, the lock would have to be lifted. So those layers stay as they are until it has closed.
@MainActor struct StepPlanner {
  private let snapshot: HostSnapshot
  private let navigator: Navigator
  private let wanted: NavigationState
  /// Whether the host's root, and its first `frozenModals` modals, stay as they are.
  private let isFrozen: Bool
  private let frozenModals: Int
  /// The modals that are wanted above those.
  private let modals: ArraySlice<NavigationState.Modal>

  init(snapshot: HostSnapshot, navigator: Navigator) {
    self.snapshot = snapshot
    self.navigator = navigator
    wanted = navigator.state
    isFrozen = wanted.isLocked && !snapshot.given.roots.isEmpty
    let modals = isFrozen ? wanted.modals.drop { $0.layer != .lock } : wanted.modals[...]
    self.modals = modals
    frozenModals = isFrozen ? snapshot.given.modals.prefix { $0.id != modals.first?.stack.id }.count : 0
  }

  /// `nil` if the host matches the state.
  var nextStep: HostStep? {
    hideAlert() ?? dismissClosedModal() ?? dismissUnwantedModals() ?? replaceRoot() ?? updateStack() ?? selectTab()
      ?? presentModal() ?? showAlert()
  }

  // MARK: Phases

  /// Also if the root or the modals under it are about to change. If it is still wanted, the last phase shows it again.
  private func hideAlert() -> HostStep? {
    guard let alert = given.alert?.id else { return nil }
    let keepsModals =
      snapshot.closedModals.isEmpty && keptModals == given.modals.count && keptModals == frozenModals + modals.count
    let stays = alert == wanted.shownAlert?.id && !snapshot.needsResync.contains(alert) && keepsRoot && keepsModals
    return stays ? nil : .hideAlert(alert)
  }

  /// One at a time from the top: the host no longer has the closed modal, so it cannot tell which were above it.
  private func dismissClosedModal() -> HostStep? {
    snapshot.closedModals.isEmpty ? nil : given.modals.last.map { .dismiss($0.id) }
  }

  /// The lowest takes those above it too.
  private func dismissUnwantedModals() -> HostStep? {
    given.modals.dropFirst(keptModals).first.map { .dismiss($0.id) }
  }

  private func replaceRoot() -> HostStep? {
    keepsRoot ? nil : .setRoot(wanted.roots.map { hostStack($0) }, hasTabs: wanted.hasTabs, selected: wantedTab)
  }

  /// The roots match and the host's modals are a prefix of the wanted ones, so the pairs have equal ids.
  private func updateStack() -> HostStep? {
    let shownStacks = (isFrozen ? [] : given.roots) + given.modals.dropFirst(frozenModals)
    for (shown, stack) in zip(shownStacks, (isFrozen ? [] : wanted.roots) + modals.map(\.stack)) {
      // A loop, since a closure would check its executor for every entry.
      var same = 0
      while same < min(shown.entries.count, stack.entries.count), shown.entries[same].id == stack.entries[same].id {
        same += 1
      }
      let isSame = same == shown.entries.count && same == stack.entries.count
      guard !isSame || snapshot.needsResync.contains(stack.id) else { continue }
      let isVisible = stack.id == given.topStack?.id && (snapshot.isSelectionKnown || !given.modals.isEmpty)
      let skipsAnimation = !stack.top.isAnimated && !shown.entries.contains { $0.id == stack.top.id }
      return .setStack(hostStack(stack, keeping: shown.entries[..<same]), animated: isVisible && !skipsAnimation)
    }
    return nil
  }

  /// Its stack is up to date by now, so its old screens never appear.
  private func selectTab() -> HostStep? {
    isFrozen || snapshot.isSelectionKnown && given.selectedIndex == wanted.selectedIndex ? nil : .selectTab(wantedTab)
  }

  private func presentModal() -> HostStep? {
    modals.dropFirst(keptModals - frozenModals).first.map { .present(hostStack($0.stack)) }
  }

  private func showAlert() -> HostStep? {
    given.alert == nil ? wanted.shownAlert.map(HostStep.showAlert) : nil
  }

  // MARK: Parts

  private var given: ShownNavigation { snapshot.given }
  private var keepsRoot: Bool {
    isFrozen || given.hasTabs == wanted.hasTabs && given.roots.map(\.id) == wanted.roots.map(\.id)
  }
  /// How many of the host's modals, from the lowest, can stay.
  private var keptModals: Int {
    guard keepsRoot else { return 0 }
    return frozenModals + zip(given.modals.dropFirst(frozenModals), modals).prefix { $0.id == $1.stack.id }.count
  }
  private var wantedTab: NavigationID { wanted.roots[wanted.selectedIndex].id }

  /// - Parameter kept: The screens of the stack's first entries, which need no looking up.
  private func hostStack(_ stack: NavigationState.Stack, keeping kept: ArraySlice<NavigationEntry> = []) -> HostStack {
    let modal = wanted.modals.first { $0.stack.id == stack.id }
    return HostStack(
      id: stack.id, entries: kept + stack.entries[kept.count...].map(navigator.entries.screen), columns: stack.columns,
      presentation: modal?.presentation, presenter: modal?.presenter,
      isAnimated: stack.entries[0].isAnimated, firstRoute: stack.firstRoute)
  }
}

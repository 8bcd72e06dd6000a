/// Saved screens that wait for their tab or root to be shown. So they cannot get past a login, and it does not matter
/// whether the app sets its tabs before they are loaded or after.
struct Restoration: Equatable {
  var stacks: [NavigationState.Stack]
  /// The stack that the user last saw, until it has been restored or the launch is over.
  private(set) var selected: NavigationID?
  /// The modals over that stack.
  private(set) var modals: [NavigationState.Modal]
  /// When the launch is over at the latest. A keychain answers sooner, and a person signs in later.
  let deadline: Duration

  init(of saved: NavigationState, at now: Duration) {
    stacks = saved.roots
    selected = saved.roots[saved.selectedIndex].id
    modals = saved.modals.filter { $0.layer == .screens }
    deadline = now + .seconds(10)
  }

  /// While it is, a new root may yet be the one that was saved. Afterwards it may be another user's.
  var isLaunching: Bool { selected != nil }

  /// A tab that comes from now on gets its stack back, but does not take the user there.
  mutating func endLaunch() {
    selected = nil
    modals = []
  }
}

extension NavigationState {
  /// Whether any saved screens are still waiting.
  package var hasUnrestoredScreens: Bool { restoration != nil }

  /// What to save: the screens that are still waiting too, but not the window's own.
  package var lastingScreens: NavigationState {
    var state = self
    state.modals.removeAll { $0.layer != .screens }
    guard let restoration else { return state }
    state.roots += restoration.stacks
    if let selected = state.roots.firstIndex(where: { $0.id == restoration.selected }) {
      state.selectedIndex = selected
      state.modals = restoration.modals
    }
    return state
  }

  /// Puts a waiting stack's entries on the root at `index`.
  mutating func restore(_ stack: Stack, onRoot index: Int) {
    guard !roots[index].isNewerThanSaved else { return }
    roots[index].replaceEntries(with: stack.entries)
    removeOrphans()
    guard let restoration, stack.id == restoration.selected, !roots.contains(where: \.isNewerThanSaved),
      modals.first?.layer != .screens
    else { return }
    selectedIndex = index
    var under = (saved: stack, shown: roots[index])
    for var modal in restoration.modals {
      // In a split view the presenter need not be the top. It is found by position, since it may have a new id.
      let position = under.saved.entries.firstIndex { $0.id == modal.presenter }
      modal.presenter = (position.map { under.shown.entries[$0] } ?? under.shown.top).id
      add(modal)
      under = (modal.stack, modal.stack)
    }
  }
}

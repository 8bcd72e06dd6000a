/// The saved form of a window's navigation.
struct SavedNavigation: SavedScreens {
  let roots: [[SavedScreen]]
  let selected: Int
  let modals: [SavedModal]

  var screens: [SavedScreen] { (roots + modals.map(\.stack)).flatMap { $0 } }
}

@MainActor extension SavedNavigation {
  init(_ state: NavigationState, names: RouteNames) {
    let state = state.lastingScreens
    let kept = Self.convertPrefixes(
      roots: state.roots.map(\.entries), selected: state.selectedIndex, modals: state.modals.map(\.stack.entries),
      convert: names.save)
    roots = kept.roots
    selected = state.selectedIndex
    let stacksUnder = [state.roots[selected]] + state.modals.map(\.stack)
    modals = zip(zip(state.modals, stacksUnder), kept.modals).map { layers, stack in
      let (modal, under) = layers
      let presenter = under.entries.dropLast().firstIndex { $0.id == modal.presenter }
      return SavedModal(modal.presentation, stack: stack, presenter: presenter)
    }
  }

  /// The state to restore into a navigator that shows `current`, and the error of the first route that was left out.
  func state(over current: NavigationState?, names: RouteNames) throws -> (NavigationState, cut: (any Error)?) {
    guard roots.indices.contains(selected), !modals.contains(where: \.stack.isEmpty) else {
      throw PersistenceFailure(.damaged, "it selects a tab that it does not have, or has an empty modal")
    }
    var reason: (any Error)?
    let kept = Self.convertPrefixes(roots: roots, selected: selected, modals: modals.map(\.stack)) {
      screen -> NavigationState.Entry? in
      do {
        return try names.restore(screen)
      } catch {
        reason = reason ?? error
        return nil
      }
    }
    // If nothing is left of the saved tab, the current tab stays selected.
    var stacks = kept.roots.filter { !$0.isEmpty }.map(NavigationState.Stack.init(root:))
    var selectedIndex = kept.roots[..<selected].count { !$0.isEmpty }
    if kept.roots[selected].isEmpty {
      guard let current else { throw reason ?? PersistenceFailure(.damaged, "a window has no screen") }
      stacks.insert(current.roots[current.selectedIndex], at: 0)
      selectedIndex = 0
    }
    let restoredModals = zip(zip(modals, kept.modals), [kept.roots[selected]] + kept.modals).map { layers, under in
      let (saved, entries) = layers
      let presenter = saved.presenter.flatMap { under.indices.contains($0) ? under[$0] : nil } ?? under[under.count - 1]
      return NavigationState.Modal(stack: .init(entries), presentation: saved.presentation, presenter: presenter.id)
    }
    let state = NavigationState(
      roots: stacks, hasTabs: current?.hasTabs ?? false, selectedIndex: selectedIndex, modals: restoredModals)
    return (state, reason)
  }

  /// Converts each stack up to the first screen for which `convert` returns `nil`.
  ///
  /// A modal is kept only if the selected stack and every modal below it were converted in full, since it would
  /// otherwise appear above a screen that did not present it.
  private static func convertPrefixes<Old, New>(
    roots: [[Old]], selected: Int, modals: [[Old]], convert: (Old) -> New?
  ) -> (roots: [[New]], modals: [[New]]) {
    let stacks: [[New]] = (roots + modals).map { stack in
      var kept: [New] = []
      while kept.count < stack.count, let new = convert(stack[kept.count]) { kept.append(new) }
      return kept
    }
    var keptModals: [[New]] = []
    var isWhole = !stacks[selected].isEmpty && stacks[selected].count == roots[selected].count
    for (kept, modal) in zip(stacks[roots.count...], modals) where isWhole {
      if !kept.isEmpty { keptModals.append(kept) }
      isWhole = kept.count == modal.count
    }
    return (Array(stacks[..<roots.count]), keptModals)
  }
}

extension Navigator {
  /// Notifies the state of edits that have not been delivered yet, before it decides by its vetoes. See `Vetoes`.
  func publishVetoes() {
    for entry in entries.all { entry.vetoes.publishIfChanged() }
  }

  /// Whether no screen would veto closing `id`, by their conditions as they are now. Observation tracks the state.
  func allowsClosing(_ id: NavigationID) -> Bool {
    var state = store.signal.value
    for entry in entries.all {
      if let isActive = entry.vetoes.unpublishedValueForHost() { state.setVeto(isActive, of: entry.id) }
    }
    return state.veto(ofClosing: id) == nil
  }

  /// Notifies the screen whose veto has just refused `action`, if any, and gives it a way to proceed with the action.
  func askVeto(thatRefused action: NavigationAction) {
    switch action {
    case .userClosed(let id) where !state.isWindowRoot(id):
      if let veto = state.veto(ofClosing: id) { ask(veto.id) { $0.send(.close(id)) } }

    case .push(let entry, let source) where !state.contains(entry.id):
      guard let veto = state.veto(ofPushing: entry, from: source) else { return }
      ask(veto.id) { navigator in
        var again = entry.renewed()
        (again.overriddenVetoes, again.isAnimated) = (entry.overriddenVetoes.union([veto.id]), entry.isAnimated)
        // A caller that awaited the push has had its `nil`, so its screen is not opened.
        navigator.send(entry.isAwaited ? .close(veto.id) : .push(again, from: source))
      }

    default: break
    }
  }

  func ask(_ veto: NavigationID, toAllow proceed: @escaping @MainActor (Navigator) -> Void) {
    entries[veto]?.vetoes.refuse(proceed: Command { [weak self] in if let self { proceed(self) } })
  }
}

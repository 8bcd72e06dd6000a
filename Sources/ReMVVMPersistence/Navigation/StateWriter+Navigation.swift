import Foundation

extension StateWriter {
  /// Navigation is small, so it is encoded at each change. Its bytes then tell whether the saved part has changed.
  func attach(
    _ navigator: Navigator, names: RouteNames, as name: String, clears: PushSignal<SliceFilter?>, at site: CallSite
  ) {
    guard let slice = rawSlice(name) else { return }
    var last = (slice.changed ?? slice.stored) ?? nil
    do {
      if let json = last {
        let (state, cut) = try JSON.read(json) {
          try SavedNavigation(from: $0).state(over: navigator.state, names: names)
        }
        navigator.send(.restore(state), at: site)
        if let cut { report(cut, whileTryingTo: "restore all of \"\(name)\" from") }
      }
    } catch {
      report(error, whileTryingTo: "restore \"\(name)\" from")
    }

    let save: @MainActor (NavigationState, _ isCleared: Bool) -> Void = { [weak self, weak slice] state, isCleared in
      guard let self else { return }
      do {
        let json = try JSON.encode(SavedNavigation(state, names: names))
        try JSON.readBack(JSON.Anything.self, from: json, subject: "it")
        refusals[name] = nil
        guard exchange(&last, with: json) != json, !isCleared else { return }
        slice?.change(to: json)
        saveSoon()
      } catch {
        let problem = PersistenceFailure(.encoding, "a route in \"\(name)\" cannot be encoded", because: error)
        refusals[name] = failure(problem, "save")
        report(problem, whileTryingTo: "save")
      }
    }
    var lastState = navigator.state
    navigator.store.followChanges(to: [name], in: navigator.lifetime, clears: clears) { state, _, cleared in
      guard state != lastState else { return }
      lastState = state
      save(state, cleared.contains(name))
    }
    navigator.lifetime.onEnd { [weak self] in self?.refusals[name] = nil }
    save(navigator.state, false)
  }
}

import Foundation

extension StateWriter {
  /// Navigation is small, so it is encoded at each change. Its bytes then tell whether the saved part has changed.
  func attach(_ navigator: Navigator, names: RouteNames, as name: String, clears: PushSignal<Void>, at site: CallSite) {
    var last = encoded(name)
    do {
      if let saved = try last.map({ try JSON.decoder.decode(SavedNavigation.self, from: $0) }) {
        let (state, cut) = try saved.state(over: navigator.state, names: names)
        navigator.send(.restore(state), at: site)
        if let cut { report(cut, whileTryingTo: "restore all of \"\(name)\" from") }
      }
    } catch {
      report(error, whileTryingTo: "restore \"\(name)\" from")
    }

    let save: @MainActor (NavigationState, _ isCleared: Bool) -> Void = { [weak self] state, isCleared in
      do {
        let data = try JSON.encode(SavedNavigation(state, names: names))
        guard data != last else { return }
        last = data
        if !isCleared { self?.change(name, to: PendingSlice(encoded: data)) }
      } catch {
        self?.report(
          PersistenceFailure(.encoding, "a route in \"\(name)\" cannot be encoded", because: error),
          whileTryingTo: "save")
      }
    }
    var lastState = navigator.state
    navigator.store.followChanges(in: navigator.lifetime, clears: clears) { state, isCleared in
      guard state != lastState else { return }
      lastState = state
      save(state, isCleared)
    }
    save(navigator.state, false)
  }
}

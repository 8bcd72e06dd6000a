extension StateWriter {
  func attach(
    _ navigator: Navigator, names: RouteNames, as name: String, clears: PushSignal<SliceFilter?>, at site: CallSite
  ) {
    guard let saver = NavigationSaver<SavedNavigation>(named: name, in: self, until: navigator.lifetime) else { return }
    saver.restore { saved in
      let (state, cut) = try saved.state(over: navigator.state, names: names)
      navigator.send(.restore(state), at: site)
      return cut.map { [$0] } ?? []
    }
    let save: @MainActor (NavigationState, _ isCleared: Bool) -> Void = { state, isCleared in
      let saved = SavedNavigation(state, names: names)
      saver.save(saved, screens: saved.screens, isCleared: isCleared)
    }
    navigator.followChanges(to: name, clears: clears, save)
    save(navigator.state, false)
  }

  func attach(
    _ windows: Windows, names: RouteNames, as name: String, clears: PushSignal<SliceFilter?>, at site: CallSite
  ) {
    guard let saver = NavigationSaver<SavedWindows>(named: name, in: self, until: windows.lifetime) else { return }
    saver.restore { $0.restore(into: windows, names: names, at: site) }

    var mainRoots: [WindowID: SavedScreen?] = [:]
    let save: @MainActor (_ isCleared: Bool) -> Void = { [weak windows] isCleared in
      guard let windows else { return }
      let saved = SavedWindows(windows.navigators, mainRoots: mainRoots, names: names)
      saver.save(saved, screens: saved.screens, isCleared: isCleared)
    }
    let update: @MainActor () -> Void = { [weak windows] in
      guard let windows else { return }
      mainRoots = mainRoots.filter { windows[$0.key] != nil }
      for navigator in windows.navigators where mainRoots[navigator.id] == nil {
        let root = navigator.state.isForOneRoute ? names.save(windows.makeRoot().roots[0].entries[0]) : nil
        mainRoots[navigator.id] = .some(root)
        navigator.followChanges(to: name, clears: clears) { save($1) }
      }
      save(false)
    }
    windows.changes.subscribe(in: windows.lifetime) { _ in update() }
    update()
  }
}

extension Navigator {
  fileprivate func followChanges(
    to name: String, clears: PushSignal<SliceFilter?>,
    _ receive: @escaping @MainActor (NavigationState, _ isCleared: Bool) -> Void
  ) {
    var last = state
    store.followChanges(to: [name], in: lifetime, clears: clears) { state, _, cleared in
      if exchange(&last, with: state) != state { receive(state, cleared.contains(name)) }
    }
  }
}

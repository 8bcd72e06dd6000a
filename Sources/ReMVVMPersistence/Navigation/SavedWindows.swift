/// The saved form of an app's windows, from the back to the front.
struct SavedWindows: SavedScreens {
  struct Window: Codable, Equatable {
    let id: WindowID
    /// For a window that was opened for one route, the first screen that a main window had then. It comes back only if
    /// that is still so, and so cannot get past a login. A main window has `nil`.
    let mainRoot: SavedScreen?
    let navigation: SavedNavigation
  }

  let windows: [Window]
  /// A hash of the id of whoever was signed in, if the windows knew that. Nobody else gets these screens.
  let user: String?

  var screens: [SavedScreen] { windows.flatMap { $0.navigation.screens + ($0.mainRoot.map { [$0] } ?? []) } }
}

@MainActor extension SavedWindows {
  /// A window for one route is left out unless that and its main root can both come back.
  init(_ open: Windows, mainRoots: [WindowID: SavedScreen?], names: RouteNames) {
    user = open.userDescription?.stableHash
    windows = open.navigators.compactMap {
      let navigation = SavedNavigation($0.state, names: names)
      guard $0.state.isForOneRoute else { return Window(id: $0.id, mainRoot: nil, navigation: navigation) }
      guard case let root?? = mainRoots[$0.id], !navigation.roots[0].isEmpty else { return nil }
      return Window(id: $0.id, mainRoot: root, navigation: navigation)
    }
  }

  /// Opens the windows, or restores those that are open already. Returns the errors of what was left out.
  func restore(into open: Windows, names: RouteNames, crashGuard: CrashGuard?, at site: CallSite) -> [any Error] {
    if let user, let current = open.userDescription, current.stableHash != user { return [] }
    let windows = open.allowsSeveral ? windows : windows.filter { $0.mainRoot == nil }.suffix(1)
    let root = open.makeRoot().roots[0].firstRoute
    // A link may have opened a window already, and that one stays in front.
    let front = open.front
    defer { front?.bringToFront() }
    // A main window that is open already, as after a switch of account, takes the place of one that was saved.
    let spare = open.navigators.filter { new in !new.state.isForOneRoute && !windows.contains { $0.id == new.id } }
    let missing = windows.filter { $0.mainRoot == nil && open[$0.id] == nil }.map(\.id)
    let standIns = Dictionary(zip(missing.reversed(), spare.reversed())) { $1 }
    return windows.compactMap { window in
      do {
        let navigator: Navigator
        if let existing = open[window.id] ?? standIns[window.id] {
          navigator = existing
        } else if let mainRoot = window.mainRoot {
          guard try names.restore(mainRoot).route.isEqual(to: root) else { return nil }
          let first = try window.navigation.state(over: nil, names: names).0.roots[0].firstRoute
          crashGuard?.begin()
          navigator = open.add(window.id, showing: .stack(first), isForOneRoute: true)
        } else {
          navigator = open.openWindow(window.id)
        }
        let (state, cut) = try window.navigation.state(over: navigator.state, names: names)
        navigator.send(.restore(state), at: site)
        return cut
      } catch {
        return error
      }
    }
  }
}

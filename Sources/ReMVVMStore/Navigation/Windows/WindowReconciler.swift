/// The calls that a `WindowReconciler` makes to a system which owns its windows, as iOS and macOS do.
@MainActor package protocol WindowSystem: AnyObject {
  /// The windows that the system has, including those it keeps off the screen to connect later. `nil` if it keeps none.
  var keptWindows: Set<WindowID>? { get }
  /// Opens a window, or brings it to the front.
  func show(_ id: WindowID)
  /// Closes a window.
  func dismiss(_ id: WindowID)
}

/// Keeps an app's ``Windows`` and the system's windows the same, whichever side opens or closes one.
@MainActor package final class WindowReconciler {
  // Invariants:
  //
  // - Nothing is asked of the system until it has connected a window, since at launch it opens one by itself.
  // - A window that disconnects has not necessarily closed: iOS disconnects scenes to save memory, and a Mac may close
  //   windows as it quits. So only `closeLostWindows()` closes one, after a delay.

  /// Set it before the first call. It owns this object.
  package weak var system: (any WindowSystem)?

  private let windows: Windows
  private let lifetime: Lifetime
  /// The open windows, as last seen. `nil` until the first connects.
  private var known: Set<WindowID>?
  private var front: WindowID?
  /// The windows that were open at launch, and have not been connected since.
  private var restored: Set<WindowID> = []
  /// How many of the system's windows show each one. A new view may appear before the old one has gone.
  private var connections: [WindowID: Int] = [:]
  /// The windows that the system has been asked to open, and has not connected yet.
  private var requested: Set<WindowID> = []

  package init(_ windows: Windows) {
    self.windows = windows
    lifetime = Lifetime(clock: windows.lifetime.clock)
  }

  /// The navigator for a window that the system has connected.
  ///
  /// - Parameter id: What that window showed before, or `nil` if it is new. The first new window takes over a restored
  ///   one that the system does not have.
  package func connect(_ id: WindowID?) -> Navigator {
    let kept = system?.keptWindows ?? []
    let spare = connections.isEmpty ? windows.navigators.last { !kept.contains($0.id) }?.id : nil
    let id = id ?? spare ?? WindowID()
    connections[id, default: 0] += 1
    requested.remove(id)
    restored.remove(id)
    if windows[id] == nil {
      known?.insert(id)
      front = id
    }
    let navigator = windows[id] ?? windows.openWindow(id)
    if known == nil { start() }
    return navigator
  }

  package func disconnect(_ id: WindowID) {
    connections[id] = connections[id].flatMap { $0 > 1 ? $0 - 1 : nil }
    // While it stayed in front, a request to show it again would change nothing, and so go unnoticed.
    if front == id, connections[id] == nil, let next = windows.navigators.last(where: { connections[$0.id] != nil }) {
      front = next.id
      next.bringToFront()
    }
    scheduleCheck(disconnected: id)
  }

  package func userActivated(_ id: WindowID) {
    guard let navigator = windows[id] else { return }
    front = id
    navigator.bringToFront()
  }

  /// The user may have come from the app switcher, which discards disconnected scenes with no notification.
  package func userReturned() {
    scheduleCheck()
  }

  private func start() {
    let open = Set(windows.navigators.map(\.id))
    known = open
    restored = open.subtracting(connections.keys)
    front = windows.front?.id
    windows.all.subscribe(in: lifetime) { [weak self] _ in self?.follow() }
    scheduleCheck()
  }

  private func follow() {
    let open = windows.navigators.map(\.id)
    let before = exchange(&known, with: Set(open)) ?? []
    let oldFront = exchange(&front, with: open.last)
    requested.formIntersection(open)
    for id in before.subtracting(open) { system?.dismiss(id) }
    for id in open where !before.contains(id) { show(id) }
    // When the front window closes, the system chooses the next.
    if let front, let oldFront, front != oldFront, before.contains(front), open.contains(oldFront) { show(front) }
  }

  private func show(_ id: WindowID) {
    guard !requested.contains(id) else { return }
    if connections[id] == nil, system?.keptWindows?.contains(id) != true { requested.insert(id) }
    system?.show(id)
  }

  private func scheduleCheck(disconnected id: WindowID? = nil) {
    AnySignal.timer(after: .seconds(1)).subscribe(in: lifetime) { [weak self] in
      self?.closeLostWindows(disconnected: id)
    }
  }

  private func closeLostWindows(disconnected: WindowID?) {
    let hidden = windows.navigators.map(\.id).filter { connections[$0] == nil && !requested.contains($0) }
    if let kept = system?.keptWindows {
      for id in hidden where !kept.contains(id) { windows.close(id) }
    } else if let id = disconnected, hidden.contains(id) {
      // It has gone already. If a screen vetoes, it comes back to show the question.
      windows.askToClose(id)
      if windows[id] != nil { show(id) }
    } else {
      for id in hidden where restored.remove(id) != nil { show(id) }
    }
  }
}

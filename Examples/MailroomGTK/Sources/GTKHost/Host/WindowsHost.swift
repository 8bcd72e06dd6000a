import ReMVVM

/// Shows each of an app's `Windows` with a host of its own.
public final class WindowsHost {
  private var hosts: [WindowID: WindowHost] = [:]
  private let lifetime = Lifetime()

  /// Follows `windows`. Closing the last one calls `quit` instead, so that it comes back at the next launch.
  public init(_ windows: Windows, views: ViewTable<Screen>, style: WindowStyle, quit: @escaping () -> Void) {
    windows.all.subscribe(in: lifetime) { [unowned self] navigators in
      for id in hosts.keys where !navigators.contains(where: { $0.id == id }) { hosts.removeValue(forKey: id)?.close() }
      for navigator in navigators where hosts[navigator.id] == nil {
        hosts[navigator.id] = WindowHost(navigator: navigator, views: views, style: style) { [id = navigator.id] in
          if windows.all.value.count > 1 { windows.askToClose(id) } else { quit() }
        }
      }
      if let front = navigators.last.flatMap({ self[$0.id] }), front.isVisible, !front.isActive { front.present() }
    }
  }

  /// The GTK window of an open one.
  public subscript(id: WindowID) -> Window? { hosts[id]?.window }
}

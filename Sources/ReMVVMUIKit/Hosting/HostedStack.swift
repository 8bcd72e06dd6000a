#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// A navigation controller, and the entries that were last set on it. Its stack may also hold the app's own
  /// controllers.
  @MainActor final class HostedStack {
    let id: NavigationID
    let controller: UINavigationController

    private let controllers: ControllerCache
    /// Whether the first entry represents the controller's existing screens.
    private let isAdopted: Bool
    private var screens: [(id: NavigationID, controller: UIViewController)] = []

    init(id: NavigationID, controller: UINavigationController, controllers: ControllerCache, isAdopted: Bool) {
      self.id = id
      self.controller = controller
      self.controllers = controllers
      self.isAdopted = isAdopted
    }

    /// Keeps every controller below the first entry that is removed, and puts the new entries above them.
    func show(_ entries: [NavigationEntry], animated: Bool) {
      let newScreens = entries.dropFirst(isAdopted ? 1 : 0).map { entry in
        (id: entry.id, controller: controllers.controller(for: entry, isPushed: entry !== entries[0]))
      }
      let keptCount = zip(screens, newScreens).prefix { $0.id == $1.id }.count
      let firstRemoved = screens.dropFirst(keptCount).first?.controller
      let kept = controller.viewControllers.prefix { $0 !== firstRemoved }
      let viewControllers = Array(kept) + newScreens.dropFirst(keptCount).map(\.controller)
      screens = newScreens
      guard !viewControllers.elementsEqual(controller.viewControllers, by: ===) else { return }
      controller.setViewControllers(viewControllers, animated: animated && !viewControllers.isEmpty)
    }

    /// Removes the entries that are no longer in the navigation controller, and returns the one nearest the root.
    func removeClosedEntries() -> NavigationID? {
      let shown = Set(controller.viewControllers.map { ObjectIdentifier($0) })
      let closed = screens.first { !shown.contains(ObjectIdentifier($0.controller)) }
      screens.removeAll { !shown.contains(ObjectIdentifier($0.controller)) }
      return closed?.id
    }
  }
#endif

#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// A navigation controller, and the entries that were last set on it. Its stack may also hold the app's own
  /// controllers.
  @MainActor final class HostedStack {
    let id: NavigationID
    let controller: UINavigationController
    /// A tab keeps the item of its first screen, even if a flow leaves that screen behind.
    var hasTabItem = false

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

    var firstEntry: NavigationID? { screens.first?.id }

    /// A controller that the app pushed itself stays for as long as the screen under it does.
    func show(_ entries: [NavigationEntry], animated: Bool) {
      let newScreens = entries.dropFirst(isAdopted ? 1 : 0).map { entry in
        (id: entry.id, controller: controllers.controller(for: entry, isPushed: entry !== entries[0]))
      }
      // A modal that is presented again gets a new stack, and a controller can have only one parent.
      for screen in newScreens where screen.controller.navigationController !== controller {
        screen.controller.navigationController?.setViewControllers([], animated: false)
      }
      let own = appControllers()
      let viewControllers = own[nil, default: []] + newScreens.flatMap { [$0.controller] + own[$0.id, default: []] }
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

    /// The app's own controllers, by the entry under them.
    private func appControllers() -> [NavigationID?: [UIViewController]] {
      let ids = Dictionary(uniqueKeysWithValues: screens.map { (ObjectIdentifier($0.controller), $0.id) })
      var under: NavigationID?
      return controller.viewControllers.reduce(into: [:]) { groups, next in
        if let id = ids[ObjectIdentifier(next)] { under = id } else { groups[under, default: []].append(next) }
      }
    }
  }
#endif

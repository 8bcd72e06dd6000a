#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Shows a tab for each root stack, and reports the user's selection.
  final class TabsController: UITabBarController, UITabBarControllerDelegate {
    private let stacks: [HostedStack]
    private weak var reconciler: HostReconciler?

    init(_ stacks: [HostedStack], reconciler: HostReconciler) {
      self.stacks = stacks
      self.reconciler = reconciler
      super.init(nibName: nil, bundle: nil)
      for stack in stacks where !stack.hasTabItem {
        stack.controller.tabBarItem = stack.controller.viewControllers.first?.tabBarItem
        stack.hasTabItem = true
      }
      setViewControllers(stacks.map(\.controller), animated: false)
      delegate = self
    }

    @available(*, unavailable)
    required init?(coder: NSCoder) { nil }

    func selectTab(_ id: NavigationID) {
      if let index = stacks.firstIndex(where: { $0.id == id }), index != selectedIndex { selectedIndex = index }
    }

    func tabBarController(_ tabBarController: UITabBarController, didSelect viewController: UIViewController) {
      if let stack = stacks.first(where: { $0.controller === viewController }) { reconciler?.userSelectedTab(stack.id) }
    }
  }
#endif

#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Observes taps on a tab bar.
  final class TabBarDelegateProxy: DelegateProxy, UITabBarControllerDelegate {
    var didSelect: @MainActor (UIViewController) -> Void = { _ in }

    func tabBarController(_ tabBarController: UITabBarController, didSelect viewController: UIViewController) {
      didSelect(viewController)
      (target as? any UITabBarControllerDelegate)?.tabBarController?(tabBarController, didSelect: viewController)
    }
  }
#endif

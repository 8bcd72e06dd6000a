import ReMVVMTesting
import Testing
import UIKit

/// Reads what a window shows.
extension UIWindow {
  var tabs: UITabBarController? { rootViewController?.children.first as? UITabBarController }
  var modals: [UINavigationController] { chain.dropFirst().compactMap { $0 as? UINavigationController } }
  var alert: UIAlertController? { chain.last as? UIAlertController }
  var topStack: UINavigationController { modals.last ?? stacks(of: selectedRoot).last { !$0.isEmpty } ?? roots[0] }
  var titles: [String] { topStack.viewControllers.map { $0.title ?? "" } }
  var roots: [UINavigationController] { containers.compactMap { $0 as? UINavigationController } }
  var selectedRoot: UIViewController { containers[tabs?.selectedIndex ?? 0] }

  var containers: [UIViewController] {
    if let own = rootViewController as? UINavigationController { return [own] }
    return tabs?.viewControllers ?? rootViewController?.children ?? []
  }

  /// The titles in each column of the selected root.
  var columns: [[String]] { stacks(of: selectedRoot).map { $0.viewControllers.map { $0.title ?? "" } } }

  func stacks(of container: UIViewController) -> [UINavigationController] {
    (container as? UISplitViewController)?.visibleColumns ?? [container].compactMap { $0 as? UINavigationController }
  }

  static func showing(_ root: UIViewController) -> UIWindow {
    let window = UIWindow()
    window.rootViewController = root
    window.makeKeyAndVisible()
    return window
  }

  /// Ends every transition, and checks that UIKit has dropped nothing.
  func rest(sourceLocation: SourceLocation = #_sourceLocation) async {
    repeat { await ManualClock.ofTest().settle() } while advance()
    #expect(droppedCalls == [], sourceLocation: sourceLocation)
  }
}

extension UINavigationController {
  fileprivate var isEmpty: Bool { viewControllers.isEmpty }
}

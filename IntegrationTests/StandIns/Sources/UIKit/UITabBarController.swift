// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@MainActor public protocol UITabBarControllerDelegate: NSObjectProtocol {
  func tabBarController(_ tabBarController: UITabBarController, didSelect viewController: UIViewController)
}

extension UITabBarControllerDelegate {
  public var tabBarController: OptionalTabDelegateCall? { OptionalTabDelegateCall(delegate: self) }
}

@MainActor public struct OptionalTabDelegateCall {
  let delegate: any UITabBarControllerDelegate

  public func callAsFunction(_ controller: UITabBarController, didSelect selected: UIViewController) {
    delegate.tabBarController(controller, didSelect: selected)
  }
}

@MainActor open class UITabBarController: UIViewController {
  open weak var delegate: (any UITabBarControllerDelegate)?
  open private(set) var viewControllers: [UIViewController]?
  open var selectedIndex = 0 {
    didSet {
      showSelected()
      if selectedIndex != oldValue, viewIfLoaded?.window != nil { selectedViewController?.didBecomeVisible() }
    }
  }

  open var selectedViewController: UIViewController? { viewControllers?.dropFirst(selectedIndex).first }

  open func setViewControllers(_ viewControllers: [UIViewController]?, animated: Bool) {
    self.viewControllers = viewControllers
    showSelected()
  }

  open override func viewDidLoad() { showSelected() }

  /// The user taps a tab. The delegate hears of a tap on the current one too, which pops to its root.
  package func tapTab(_ index: Int) {
    if index == selectedIndex { (children[index] as? UINavigationController)?.popToRootViewController(animated: true) }
    selectedIndex = index
    delegate?.tabBarController(self, didSelect: children[index])
  }

  private func showSelected() {
    setChildren(viewControllers ?? [], showing: selectedViewController)
  }
}

@MainActor open class UIBarItem: NSObject {
  open var title: String?
  open var image: UIImage?
}

@MainActor open class UITabBarItem: UIBarItem {
  open var badgeValue: String?

  public convenience init(title: String?, image: UIImage?, tag: Int) {
    self.init()
    self.title = title
    self.image = image
  }
}

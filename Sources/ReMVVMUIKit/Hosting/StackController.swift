#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// A navigation controller that calls `onChange` when its stack may have changed. The app can still set its delegate.
  final class StackController: UINavigationController {
    var onChange: @MainActor () -> Void = {}

    override func popViewController(animated: Bool) -> UIViewController? {
      onChange()
      return super.popViewController(animated: animated)
    }

    override func popToViewController(_ viewController: UIViewController, animated: Bool) -> [UIViewController]? {
      onChange()
      return super.popToViewController(viewController, animated: animated)
    }

    override func popToRootViewController(animated: Bool) -> [UIViewController]? {
      onChange()
      return super.popToRootViewController(animated: animated)
    }

    override func setViewControllers(_ viewControllers: [UIViewController], animated: Bool) {
      onChange()
      super.setViewControllers(viewControllers, animated: animated)
    }

    /// A tab that is selected in code notifies no delegate.
    override func viewDidAppear(_ animated: Bool) {
      super.viewDidAppear(animated)
      onChange()
    }

    /// A navigation controller does not ask its top screen by itself.
    override var supportedInterfaceOrientations: UIInterfaceOrientationMask {
      super.supportedInterfaceOrientations.narrowed(to: viewControllers.last)
    }

    /// UIKit's own gestures are not guaranteed to call the methods above, but a new top screen always causes a layout.
    override func viewDidLayoutSubviews() {
      super.viewDidLayoutSubviews()
      onChange()
    }
  }

  extension UIInterfaceOrientationMask {
    /// Those that `controller` supports too. UIKit raises an exception for an empty mask, so then its own win.
    @MainActor func narrowed(to controller: UIViewController?) -> UIInterfaceOrientationMask {
      guard let own = controller?.supportedInterfaceOrientations else { return self }
      return isDisjoint(with: own) ? own : intersection(own)
    }
  }
#endif

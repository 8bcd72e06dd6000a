#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Shows a navigator: its stacks, tabs, modals and alerts. Make it the window's root, once.
  ///
  ///     window.rootViewController = NavigatorViewController(navigator, views: views)
  ///
  /// It retains the navigator, and notifies it however the user closes a screen. It does not set the delegate of any
  /// navigation controller, so the app can.
  public final class NavigatorViewController: UIViewController {
    private let host: ControllerHost
    private var content: UIViewController?

    /// Makes the controller. It starts observing `navigator` when its view is loaded.
    ///
    /// - Parameters:
    ///   - navigator: What to show.
    ///   - views: A controller for each screen's view model. A tab shows the `tabBarItem` of its first controller.
    ///   - prepare: Called once with the navigation controller of each stack, to style its bar or set its delegate.
    public init(
      _ navigator: Navigator, views: ViewTable<UIViewController>,
      prepare: @escaping @MainActor (UINavigationController) -> Void = { _ in }
    ) {
      host = ControllerHost(navigator: navigator, views: views, prepare: prepare)
      super.init(nibName: nil, bundle: nil)
    }

    /// Unavailable, because a storyboard cannot supply a navigator.
    @available(*, unavailable)
    public required init?(coder: NSCoder) { nil }

    /// The root stack or the tabs.
    public override var childForStatusBarStyle: UIViewController? { content }

    /// The root stack or the tabs.
    public override var childForStatusBarHidden: UIViewController? { content }

    /// Shows the navigator's root.
    public override func viewDidLoad() {
      super.viewDidLoad()
      host.start(in: self) { [weak self] stacks, hasTabs in self?.show(stacks, asTabs: hasTabs) }
    }

    /// Presents the modals and alerts that were waiting for a window.
    public override func viewDidAppear(_ animated: Bool) {
      super.viewDidAppear(animated)
      host.baseDidAppear()
    }

    /// Children are swapped inside this one root, because replacing a window's root can leak what it has presented.
    private func show(_ stacks: [HostStack], asTabs: Bool) {
      if let content {
        if presentedViewController != nil { dismiss(animated: false) }
        content.willMove(toParent: nil)
        content.view.removeFromSuperview()
        content.removeFromParent()
      }
      let root = host.makeRoot(of: stacks, asTabs: asTabs)
      content = root
      addChild(root)
      root.view.frame = view.bounds
      root.view.autoresizingMask = [.flexibleWidth, .flexibleHeight]
      view.addSubview(root.view)
      root.didMove(toParent: self)
      setNeedsStatusBarAppearanceUpdate()
    }
  }
#endif

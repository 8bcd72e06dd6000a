#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Shows a navigator: its stacks, tabs, modals and alerts. Make it the window's root, once.
  ///
  ///     window.rootViewController = NavigatorViewController(navigator, views: views)
  ///
  /// It retains the navigator, and notifies it however the user closes a screen. The delegates of its navigation and
  /// tab bar controllers are the app's to set.
  ///
  /// To use containers of your own, set its properties before its view is loaded.
  public final class NavigatorViewController: UIViewController {
    let prepareStack: @MainActor (UINavigationController) -> Void
    private let host: ControllerHost
    private var content: UIViewController?
    private var orientations: UIInterfaceOrientationMask?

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
      host = ControllerHost(navigator: navigator, views: views)
      prepareStack = prepare
      super.init(nibName: nil, bundle: nil)
      host.context.owner = self
    }

    /// Unavailable, because a storyboard cannot supply a navigator.
    @available(*, unavailable)
    public required init?(coder: NSCoder) { nil }

    // MARK: Containers

    /// Makes an empty navigation controller of your own class, for each stack and each column.
    ///
    /// Its `delegate` is replaced by an object that retains yours, and forwards every call that yours implements.
    public var makeNavigationController: (@MainActor () -> UINavigationController)?

    /// Makes a tab bar controller of your own class. Its `delegate` is treated in the same way, and setting its
    /// `selectedIndex` selects that tab in the navigator.
    public var makeTabBarController: (@MainActor () -> UITabBarController)?

    /// Gives the badge of the tab that starts with a route. It is called again when a value that it has read changes.
    public var tabBadge: (@MainActor (any Route) -> String?)?

    /// Makes what a column of a split view shows while it has no screens.
    public var makeColumnPlaceholder: (@MainActor (SplitColumn) -> UIViewController)?

    /// Called once with each split view, to set its widths or its display mode. Leave its delegate as it is.
    public var prepareSplitView: (@MainActor (UISplitViewController) -> Void)?

    /// Called with each modal's controller and first route, just before it is presented. Set its `transitioningDelegate`
    /// or its `modalPresentationStyle` here. The presentation controller's delegate is the navigator's.
    public var prepareModal: (@MainActor (UIViewController, any Route) -> Void)?

    // MARK: Showing

    #if !os(visionOS)
      /// The root stack or the tabs.
      public override var childForStatusBarStyle: UIViewController? { content }

      /// The root stack or the tabs.
      public override var childForStatusBarHidden: UIViewController? { content }
    #endif

    /// The root stack or the tabs.
    public override var childForHomeIndicatorAutoHidden: UIViewController? { content }

    /// The root stack or the tabs.
    public override var childForScreenEdgesDeferringSystemGestures: UIViewController? { content }

    /// Those that the containers and the visible screen all support.
    public override var supportedInterfaceOrientations: UIInterfaceOrientationMask {
      let selected = host.root.tabs?.controller.selectedViewController ?? content
      let compact = (selected as? UISplitViewController).flatMap {
        $0.isCollapsed ? $0.viewController(for: .compact) : nil
      }
      let ofContent = content?.supportedInterfaceOrientations ?? super.supportedInterfaceOrientations
      return ofContent.narrowed(to: selected).narrowed(to: compact)
    }

    /// Shows the navigator's root.
    public override func viewDidLoad() {
      super.viewDidLoad()
      host.onIdle = { [weak self] in self?.updateOrientations() }
      host.start(in: self) { [weak self] stacks, hasTabs in self?.show(stacks, asTabs: hasTabs) }
    }

    /// Presents the modals and alerts that were waiting for a window.
    public override func viewDidAppear(_ animated: Bool) {
      super.viewDidAppear(animated)
      host.hasAppeared = true
    }

    /// Children are swapped inside this one root, because replacing a window's root can leak what it has presented.
    private func show(_ stacks: [HostStack], asTabs: Bool) {
      if let content {
        if presentedViewController != nil { dismiss(animated: false) }
        content.willMove(toParent: nil)
        content.view.removeFromSuperview()
        content.removeFromParent()
      }
      let root = host.root.show(stacks, asTabs: asTabs)
      content = root
      addChild(root)
      root.view.frame = view.bounds
      root.view.autoresizingMask = [.flexibleWidth, .flexibleHeight]
      view.addSubview(root.view)
      root.didMove(toParent: self)
      #if !os(visionOS)
        setNeedsStatusBarAppearanceUpdate()
      #endif
      setNeedsUpdateOfHomeIndicatorAutoHidden()
      setNeedsUpdateOfScreenEdgesDeferringSystemGestures()
    }

    private func updateOrientations() {
      let supported = supportedInterfaceOrientations
      if exchange(&orientations, with: supported) != supported { setNeedsUpdateOfSupportedInterfaceOrientations() }
    }
  }
#endif

// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@MainActor open class UIViewController: UIResponder {
  open var title: String?
  open var definesPresentationContext = false
  open var modalPresentationStyle = UIModalPresentationStyle.automatic
  open weak var transitioningDelegate: (any UIViewControllerTransitioningDelegate)?
  @available(iOS 13, *) open var isModalInPresentation = false
  open lazy var tabBarItem: UITabBarItem! = UITabBarItem(title: title, image: nil, tag: 0)
  open private(set) var navigationItem = UINavigationItem()
  open private(set) var viewIfLoaded: UIView?
  open private(set) weak var parent: UIViewController?
  open private(set) var children: [UIViewController] = []

  weak var rootOf: UIWindow?
  var hasAppeared = false
  var presented: UIViewController?
  weak var presenter: UIViewController?
  /// An active search of one of its descendants.
  weak var search: UISearchController?
  package internal(set) var wasPresentedAnimated: Bool?
  package private(set) var orientationUpdates = 0
  var transition: Transition?
  var presentation: UIPresentationController?

  public init(nibName nibNameOrNil: String?, bundle nibBundleOrNil: Bundle?) {}
  public required init?(coder: NSCoder) { nil }
  public override convenience init() { self.init(nibName: nil, bundle: nil) }

  open var view: UIView! {
    get {
      if viewIfLoaded == nil {
        loadView()
        viewDidLoad()
      }
      return viewIfLoaded
    }
    set { viewIfLoaded = newValue }
  }

  open func loadView() { view = UIView() }
  open func viewDidLoad() {}
  open func viewDidAppear(_ animated: Bool) {}
  open func viewDidLayoutSubviews() {}

  open var childForStatusBarStyle: UIViewController? { nil }
  open var childForStatusBarHidden: UIViewController? { nil }
  open func setNeedsStatusBarAppearanceUpdate() {}
  @available(iOS 11, *) open var childForHomeIndicatorAutoHidden: UIViewController? { nil }
  @available(iOS 11, *) open var childForScreenEdgesDeferringSystemGestures: UIViewController? { nil }
  @available(iOS 11, *) open func setNeedsUpdateOfHomeIndicatorAutoHidden() {}
  @available(iOS 11, *) open func setNeedsUpdateOfScreenEdgesDeferringSystemGestures() {}
  /// No container asks its children.
  open var supportedInterfaceOrientations: UIInterfaceOrientationMask { .allButUpsideDown }
  @available(iOS 16, *) open func setNeedsUpdateOfSupportedInterfaceOrientations() { orientationUpdates += 1 }

  /// Its container has brought it on to the screen.
  func didBecomeVisible() { viewDidAppear(false) }

  // MARK: Containment

  open var navigationController: UINavigationController? {
    parent as? UINavigationController ?? parent?.navigationController
  }

  open func willMove(toParent parent: UIViewController?) {}
  open func didMove(toParent parent: UIViewController?) {}

  open func addChild(_ childController: UIViewController) {
    precondition(childController.parent == nil, "\(childController) has a parent already.")
    childController.parent = self
    children.append(childController)
  }

  open func removeFromParent() {
    parent?.children.removeAll { $0 === self }
    parent = nil
  }

  /// Makes `new` the children of a container, with only the view of `visible` in its own.
  func setChildren(_ new: [UIViewController], showing visible: UIViewController?) {
    for child in children where child !== visible { child.viewIfLoaded?.removeFromSuperview() }
    for child in children where !new.contains(where: { $0 === child }) { child.removeFromParent() }
    for child in new where child.parent !== self { addChild(child) }
    if let visible, let viewIfLoaded, visible.view.superview !== viewIfLoaded { viewIfLoaded.addSubview(visible.view) }
  }

  // MARK: Presentation

  open var presentedViewController: UIViewController? { outermost.presented ?? outermost.search }
  open var presentingViewController: UIViewController? { outermost.presenter }

  open var transitionCoordinator: (any UIViewControllerTransitionCoordinator)? {
    transition ?? parent?.transitionCoordinator
  }

  /// The first read fixes the style.
  open var presentationController: UIPresentationController? {
    presentation = presentation ?? UIPresentationController.make(for: self)
    return presentation
  }

  /// As from iOS 26, a phone has one too.
  open var popoverPresentationController: UIPopoverPresentationController? {
    modalPresentationStyle == .popover ? presentationController as? UIPopoverPresentationController : nil
  }

  @available(iOS 15, *) open var sheetPresentationController: UISheetPresentationController? {
    presentationController as? UISheetPresentationController
  }

  open func present(_ viewControllerToPresent: UIViewController, animated flag: Bool, completion: (() -> Void)? = nil) {
    viewControllerToPresent.wasPresentedAnimated = flag
    outermost.beginPresenting(viewControllerToPresent, completion: completion)
  }

  /// Removes all over this controller or, if there is nothing, this controller.
  open func dismiss(animated flag: Bool, completion: (() -> Void)? = nil) {
    let presenter = outermost.presented == nil ? presentingViewController : outermost
    guard let transition = presenter?.beginDismissing(then: completion) else { return }
    if flag { transition.endLater() } else { transition.end() }
  }

  var outermost: UIViewController { parent?.outermost ?? self }
  /// Its window, even while its view is covered.
  var home: UIWindow? { rootOf ?? (parent ?? presenter)?.home }
}

@MainActor open class UINavigationItem: NSObject {
  open var title: String?
  open var prompt: String?
  @available(iOS 16, *) open var backAction: UIAction?
  open var leftBarButtonItem: UIBarButtonItem?
  open var rightBarButtonItem: UIBarButtonItem?
  @available(iOS 11, *) open var searchController: UISearchController?
}

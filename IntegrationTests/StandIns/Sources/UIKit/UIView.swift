// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@MainActor open class UIResponder: NSObject {
  public init() { super.init() }
}

@MainActor open class UIView: UIResponder {
  public struct AutoresizingMask: OptionSet, Sendable {
    public static let flexibleWidth = Self(rawValue: 2)
    public static let flexibleHeight = Self(rawValue: 16)
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
  }

  open var frame: CGRect
  open var bounds = CGRect.zero
  open var isHidden = false
  open var backgroundColor: UIColor?
  open var autoresizingMask: AutoresizingMask = []
  open var translatesAutoresizingMaskIntoConstraints = true
  open private(set) weak var superview: UIView?
  open private(set) var subviews: [UIView] = []

  public init(frame: CGRect) { self.frame = frame }
  public required init?(coder: NSCoder) { nil }
  public override convenience init() { self.init(frame: .zero) }

  open var window: UIWindow? { superview as? UIWindow ?? superview?.window }
  open func addSubview(_ view: UIView) { view.move(to: self) }
  open func removeFromSuperview() { move(to: nil) }
  open func didMoveToWindow() {}
  open func layoutIfNeeded() {}
  open class func performWithoutAnimation(_ actions: () -> Void) { actions() }

  /// That of the animation whose closure is running.
  package static var animationDuration: Double?

  open class func animate(withDuration duration: Double, animations: @escaping () -> Void) {
    let outer = exchange(&animationDuration, with: duration)
    animations()
    animationDuration = outer
  }

  private func move(to new: UIView?) {
    let old = window
    superview?.subviews.removeAll { $0 === self }
    superview = new
    new?.subviews.append(self)
    if window !== old { for view in tree { view.didMoveToWindow() } }
  }

  /// This view and all inside it.
  package var tree: [UIView] { [self] + subviews.flatMap(\.tree) }
}

public struct UIEdgeInsets: Sendable {
  public var top: CGFloat = 0
  public var left: CGFloat = 0
}

@MainActor open class UIScrollView: UIView {
  open var contentOffset = CGPoint(x: 0, y: 0)
  @available(iOS 11, *) open var adjustedContentInset: UIEdgeInsets { UIEdgeInsets() }
}

@MainActor open class UIWindow: UIView {
  /// The calls that UIKit would have dropped with only a line in the log.
  package var droppedCalls: [String] = []
  package var idiom = UIUserInterfaceIdiom.pad
  /// Setting it rotates or resizes the window.
  package var isNarrow = false {
    didSet {
      let root = rootViewController?.children ?? []
      for case let split as UISplitViewController in root + root.flatMap(\.children) {
        split.windowDidResize(toNarrow: isNarrow)
      }
    }
  }
  @available(iOS 13, *) open weak var windowScene: UIWindowScene?
  open var isKeyWindow: Bool { windowScene?.hasFocus == true }
  public nonisolated static let didBecomeKeyNotification = Notification.Name("UIWindowDidBecomeKeyNotification")
  /// What UIKit does later, oldest first.
  var pending: [@MainActor () -> Void] = []

  public override init(frame: CGRect) {
    super.init(frame: frame)
    bounds = CGRect(x: 0, y: 0, width: 600, height: 800)
  }
  @available(iOS 13, *) public init(windowScene: UIWindowScene) {
    super.init(frame: .zero)
    self.windowScene = windowScene
  }
  public required init?(coder: NSCoder) { nil }

  open var rootViewController: UIViewController? {
    didSet {
      oldValue?.viewIfLoaded?.removeFromSuperview()
      oldValue?.rootOf = nil
      rootViewController?.rootOf = self
      if oldValue != nil { makeKeyAndVisible() }
    }
  }

  /// The view is in the window at once, and has appeared only later.
  open func makeKeyAndVisible() {
    guard let root = rootViewController else { return }
    addSubview(root.view)
    pending.append { [weak root] in
      root?.hasAppeared = true
      root?.viewDidAppear(false)
    }
  }

  /// Ends the oldest transition, and says whether there was one.
  @discardableResult package func advance() -> Bool {
    guard !pending.isEmpty else { return false }
    pending.removeFirst()()
    return true
  }

  package var isBusy: Bool { !pending.isEmpty }

  /// The root controller and all that is presented over it.
  package var chain: [UIViewController] {
    rootViewController.map { Array(sequence(first: $0) { $0.presentedViewController }) } ?? []
  }
}

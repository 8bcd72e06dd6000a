// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@MainActor public protocol UINavigationControllerDelegate: NSObjectProtocol {
  func navigationController(_ controller: UINavigationController, willShow shown: UIViewController, animated: Bool)
  func navigationController(_ controller: UINavigationController, didShow shown: UIViewController, animated: Bool)
}

/// Linux has no optional requirements. These give them their two spellings: leaving one out, and calling it with `?`.
extension UINavigationControllerDelegate {
  public func navigationController(_: UINavigationController, willShow: UIViewController, animated: Bool) {}
  public func navigationController(_: UINavigationController, didShow: UIViewController, animated: Bool) {}
  public var navigationController: OptionalDelegateCall? { OptionalDelegateCall(delegate: self) }
}

@MainActor public struct OptionalDelegateCall {
  let delegate: any UINavigationControllerDelegate

  public func callAsFunction(_ controller: UINavigationController, didShow shown: UIViewController, animated: Bool) {
    delegate.navigationController(controller, didShow: shown, animated: animated)
  }
}

extension Selector {
  package static let willShow = Selector("navigationController:willShowViewController:animated:")
}

@MainActor open class UINavigationBar: UIView {
  @available(iOS 11, *) open var prefersLargeTitles = false
}

@MainActor open class UINavigationController: UIViewController {
  open weak var delegate: (any UINavigationControllerDelegate)?
  open private(set) var navigationBar = UINavigationBar()
  private var stack: [UIViewController] = [] {
    didSet { setChildren(stack, showing: stack.last) }
  }

  open var viewControllers: [UIViewController] {
    get { stack }
    set { setViewControllers(newValue, animated: false) }
  }

  open override func viewDidLoad() { setChildren(stack, showing: stack.last) }

  override func didBecomeVisible() {
    super.didBecomeVisible()
    if let top = stack.last { delegate?.navigationController(self, didShow: top, animated: false) }
  }

  open func setViewControllers(_ viewControllers: [UIViewController], animated: Bool) {
    change(to: viewControllers, animated: animated)
  }

  open func pushViewController(_ viewController: UIViewController, animated: Bool) {
    change(to: stack + [viewController], animated: animated)
  }

  @discardableResult open func popViewController(animated: Bool) -> UIViewController? {
    pop(keeping: max(1, stack.count - 1), animated: animated).last
  }

  @discardableResult
  open func popToViewController(_ viewController: UIViewController, animated: Bool) -> [UIViewController]? {
    stack.firstIndex { $0 === viewController }.map { pop(keeping: $0 + 1, animated: animated) }
  }

  @discardableResult open func popToRootViewController(animated: Bool) -> [UIViewController]? {
    pop(keeping: 1, animated: animated)
  }

  /// The user taps Back, or picks a screen from its menu. Nothing promises that this calls the public methods.
  package func goBack(by count: Int = 1, callsPublicMethods: Bool = true) {
    if count == 1, let action = stack.last?.navigationItem.backAction { return action.perform() }
    guard callsPublicMethods else { return change(to: stack.dropLast(count), animated: true) }
    if count == 1 {
      popViewController(animated: true)
    } else {
      popToViewController(stack[stack.count - count - 1], animated: true)
    }
  }

  /// The user goes back, and nobody is told.
  package func goBackSilently() { stack.removeLast() }

  /// The user starts to swipe back. The screen leaves `viewControllers` at once, and returns if they give up.
  package func beginSwipeBack() -> Transition {
    let swipe = begin(toward: stack.dropLast())
    viewDidLayoutSubviews()
    return swipe
  }

  private func pop(keeping count: Int, animated: Bool) -> [UIViewController] {
    let popped = Array(stack.dropFirst(count))
    change(to: Array(stack.prefix(count)), animated: animated)
    return popped
  }

  private func change(to new: [UIViewController], animated: Bool) {
    precondition(Set(new.map(ObjectIdentifier.init)).count == new.count, "A controller is in the stack twice.")
    precondition(!new.contains { $0 is UINavigationController || $0 is UITabBarController }, "It cannot be pushed.")
    precondition(!new.contains { $0 is UISplitViewController }, "A split view cannot be pushed.")
    precondition(!animated || !new.isEmpty, "An animated empty stack leaves a blank screen.")
    guard transitionCoordinator == nil else {
      home?.droppedCalls.append("change the stack of \(self)")
      return
    }
    guard viewIfLoaded?.window != nil, new.last !== stack.last else {
      stack = new
      return
    }
    let transition = begin(toward: new)
    guard animated else { return transition.end() }
    transition.endLater()
    viewDidLayoutSubviews()
  }

  private func begin(toward new: [UIViewController]) -> Transition {
    let old = stack
    stack = new
    if let top = new.last, let delegate, delegate.responds(to: .willShow) {
      let forwarded = (delegate as? NSObject)?.forwardingTarget(for: .willShow) as? any UINavigationControllerDelegate
      (forwarded ?? delegate).navigationController(self, willShow: top, animated: true)
    }
    return Transition(of: [self]) { [self] isCancelled in
      if isCancelled {
        stack = old
      } else if let top = new.last {
        delegate?.navigationController(self, didShow: top, animated: true)
      }
    }
  }
}

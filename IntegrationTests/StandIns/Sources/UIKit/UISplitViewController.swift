// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@MainActor public protocol UISplitViewControllerDelegate {
  @available(iOS 14, *) func splitViewControllerDidCollapse(_ svc: UISplitViewController)
  @available(iOS 14, *) func splitViewControllerDidExpand(_ svc: UISplitViewController)
}

/// It starts expanded, and collapses on joining a narrow window. It does not promise to tell its delegate of that first
/// change, so here it does not. Collapsed, it shows the compact column, which shares nothing with the others.
@MainActor open class UISplitViewController: UIViewController {
  @available(iOS 14, *) public enum Style: Sendable {
    case doubleColumn, tripleColumn
  }

  @available(iOS 14, *) public enum Column: Sendable {
    case primary, supplementary, secondary, compact
  }

  public enum DisplayMode: Sendable {
    case automatic, oneBesideSecondary, twoBesideSecondary, twoDisplaceSecondary
  }

  open var delegate: (any UISplitViewControllerDelegate)? {
    get { weakDelegate as? any UISplitViewControllerDelegate }
    set { weakDelegate = newValue.map { $0 as AnyObject } }
  }
  open var preferredDisplayMode = DisplayMode.automatic
  open private(set) var isCollapsed = false
  public let style: Style

  private weak var weakDelegate: AnyObject?
  private var columns: [Column: UIViewController] = [:]

  @available(iOS 14, *) public init(style: Style) {
    self.style = style
    super.init(nibName: nil, bundle: nil)
  }

  public required init?(coder: NSCoder) { nil }

  @available(iOS 14, *) open func viewController(for column: Column) -> UIViewController? { columns[column] }

  @available(iOS 14, *) open func setViewController(_ vc: UIViewController?, for column: Column) {
    precondition(column != .supplementary || style == .tripleColumn, "There is no such column.")
    precondition(columns[column] == nil, "Setting a column again pushes, or is ignored.")
    precondition(vc is UINavigationController, "UIKit would make a navigation controller of its own.")
    columns[column] = vc
    if let vc { addChild(vc) }
  }

  open override func loadView() {
    let view = JoiningView()
    view.didJoinWindow = { [weak self] in self?.adapt(toNarrow: $0.isNarrow) }
    self.view = view
  }

  /// The navigation controllers that the user sees, from the leading edge.
  package var visibleColumns: [UINavigationController] {
    (isCollapsed ? [Column.compact] : [.primary, .supplementary, .secondary])
      .compactMap { columns[$0] as? UINavigationController }
  }

  func windowDidResize(toNarrow isNarrow: Bool) {
    guard isNarrow != isCollapsed, viewIfLoaded?.window != nil else { return }
    adapt(toNarrow: isNarrow)
    if isNarrow { delegate?.splitViewControllerDidCollapse(self) } else { delegate?.splitViewControllerDidExpand(self) }
  }

  private func adapt(toNarrow isNarrow: Bool) {
    isCollapsed = isNarrow
    let visible = visibleColumns
    for child in children where !visible.contains(where: { $0 === child }) { child.viewIfLoaded?.removeFromSuperview() }
    for child in visible {
      if child.view.superview == nil { view.addSubview(child.view) }
      child.didBecomeVisible()
    }
  }
}

private final class JoiningView: UIView {
  var didJoinWindow: @MainActor (UIWindow) -> Void = { _ in }

  override func didMoveToWindow() {
    if let window { didJoinWindow(window) }
  }
}

// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@MainActor open class UIAlertAction: NSObject {
  public enum Style: Sendable {
    case `default`, cancel, destructive
  }

  open private(set) var title: String?
  open private(set) var style = Style.default
  fileprivate var handler: ((UIAlertAction) -> Void)?

  public convenience init(title: String?, style: Style, handler: ((UIAlertAction) -> Void)? = nil) {
    self.init()
    self.title = title
    self.style = style
    self.handler = handler
  }
}

@MainActor open class UIAlertController: UIViewController {
  public enum Style: Sendable {
    case actionSheet, alert
  }

  open var message: String?
  open private(set) var actions: [UIAlertAction] = []
  open private(set) var preferredStyle = Style.alert
  open private(set) var textFields: [UITextField]?
  open var preferredAction: UIAlertAction? {
    didSet { precondition(actions.contains { $0 === preferredAction }, "It has to be added first.") }
  }

  public convenience init(title: String?, message: String?, preferredStyle: Style) {
    self.init(nibName: nil, bundle: nil)
    self.title = title
    self.message = message
    self.preferredStyle = preferredStyle
    if preferredStyle == .actionSheet { modalPresentationStyle = .popover }
  }

  open func addTextField(configurationHandler: ((UITextField) -> Void)? = nil) {
    precondition(preferredStyle == .alert, "Only an alert has text fields.")
    let field = UITextField()
    textFields = (textFields ?? []) + [field]
    configurationHandler?(field)
  }

  /// An action sheet that has an anchor leaves out its cancel button, and runs that action for a tap outside.
  package var visibleActions: [UIAlertAction] {
    actions.filter { $0.style != .cancel || popoverPresentationController?.hasAnchor != true }
  }

  open func addAction(_ action: UIAlertAction) {
    precondition(action.style != .cancel || !actions.contains { $0.style == .cancel }, "A second cancel action.")
    actions.append(action)
  }

  /// The user taps a button. The alert goes first, and the handler runs some time after that.
  package func tap(_ action: UIAlertAction) {
    let window = home
    dismiss(animated: true) { window?.pending.append { action.handler?(action) } }
  }
}

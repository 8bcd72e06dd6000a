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
    (self.title, self.style, self.handler) = (title, style, handler)
  }
}

@MainActor open class UIAlertController: UIViewController {
  public enum Style: Sendable {
    case alert
  }

  open var message: String?
  open private(set) var actions: [UIAlertAction] = []

  public convenience init(title: String?, message: String?, preferredStyle: Style) {
    self.init(nibName: nil, bundle: nil)
    (self.title, self.message) = (title, message)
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

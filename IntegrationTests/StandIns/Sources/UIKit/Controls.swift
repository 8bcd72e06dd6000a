// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

public typealias UIActionHandler = (UIAction) -> Void

@available(iOS 13, *) @MainActor open class UIAction: NSObject {
  open var title = ""
  open var image: UIImage?
  private var handler: UIActionHandler?

  public convenience init(title: String = "", image: UIImage? = nil, handler: @escaping UIActionHandler) {
    self.init()
    self.title = title
    self.image = image
    self.handler = handler
  }

  package func perform() { handler?(self) }
}

/// Setting a control's value in code sends no event.
@MainActor open class UIControl: UIView {
  public struct Event: OptionSet, Sendable {
    public static let valueChanged = Self(rawValue: 1 << 12)
    public static let primaryActionTriggered = Self(rawValue: 1 << 13)
    public static let editingChanged = Self(rawValue: 1 << 17)
    public static let editingDidEnd = Self(rawValue: 1 << 18)
    public static let editingDidEndOnExit = Self(rawValue: 1 << 19)
    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
  }

  public struct State: Sendable {
    public static let normal = State()
  }

  open var isEnabled = true
  package private(set) var actions: [(action: UIAction, events: Event)] = []

  @available(iOS 14, *) open func addAction(_ action: UIAction, for controlEvents: Event) {
    actions.append((action, controlEvents))
  }

  @available(iOS 14, *) open func removeAction(_ action: UIAction, for controlEvents: Event) {
    actions.removeAll { $0.action === action && $0.events == controlEvents }
  }

  open func sendActions(for controlEvents: Event) {
    for (action, events) in actions where !events.isDisjoint(with: controlEvents) { action.perform() }
  }
}

@MainActor open class UIButton: UIControl {
  public enum ButtonType: Sendable {
    case system
  }

  open private(set) var currentTitle: String?

  public convenience init(type buttonType: ButtonType) { self.init(frame: .zero) }
  open func setTitle(_ title: String?, for state: UIControl.State) { currentTitle = title }
}

@MainActor open class UITextField: UIControl {
  public enum BorderStyle: Sendable {
    case none, roundedRect
  }

  open var text: String? = ""
  open var placeholder: String?
  open var borderStyle = BorderStyle.none
  open var isSecureTextEntry = false

  /// The user makes this the text.
  package func type(_ text: String) {
    self.text = text
    sendActions(for: .editingChanged)
  }
}

@available(tvOS, unavailable) @MainActor open class UISwitch: UIControl {
  open var isOn = false
}

@available(tvOS, unavailable) @MainActor open class UISlider: UIControl {
  open var value: Float = 0
}

@available(tvOS, unavailable) @MainActor open class UIRefreshControl: UIControl {
  open private(set) var isRefreshing = false

  open func endRefreshing() { isRefreshing = false }

  /// The user pulls the list down.
  package func pull() {
    isRefreshing = true
    sendActions(for: .valueChanged)
  }
}

/// It is not a control, and takes its title and image from its action.
@MainActor open class UIBarButtonItem: UIBarItem {
  @available(iOS 14, *) open var primaryAction: UIAction? {
    didSet {
      title = primaryAction?.title
      image = primaryAction?.image
    }
  }

  @available(iOS 14, *)
  public convenience init(title: String? = nil, image: UIImage? = nil, primaryAction: UIAction? = nil) {
    self.init()
    self.primaryAction = primaryAction
    self.title = title
    self.image = image
  }
}

@MainActor open class UITextView: UIView {
  public nonisolated static let textDidChangeNotification = Notification.Name("UITextViewTextDidChangeNotification")
  open var text: String! = ""

  /// The user makes this the text.
  package func type(_ text: String) {
    self.text = text
    NotificationCenter.default.post(name: Self.textDidChangeNotification, object: self)
  }
}

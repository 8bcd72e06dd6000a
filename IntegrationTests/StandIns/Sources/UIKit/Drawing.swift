// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

// What the examples draw with. It has no behaviour.

open class UIColor: NSObject {
  @available(iOS 13, *) open class var systemBackground: UIColor { UIColor() }
  open class var systemRed: UIColor { UIColor() }
}

open class UIImage: NSObject {
  @available(iOS 13, *) public init?(systemName name: String) { super.init() }
}

public enum NSTextAlignment: Sendable {
  case natural, center
}

@MainActor open class UILabel: UIView {
  open var text: String?
  open var textColor: UIColor!
  open var textAlignment = NSTextAlignment.natural
  open var numberOfLines = 1
}

@MainActor open class UIStackView: UIView {
  open var axis = NSLayoutConstraint.Axis.horizontal
  open var spacing: CGFloat = 0

  public convenience init(arrangedSubviews views: [UIView]) {
    self.init(frame: .zero)
    for view in views { addSubview(view) }
  }
}

@MainActor open class NSLayoutConstraint: NSObject {
  public enum Axis: Sendable {
    case horizontal, vertical
  }

  open class func activate(_ constraints: [NSLayoutConstraint]) {}
}

@MainActor open class NSLayoutAnchor<AnchorType: AnyObject>: NSObject {
  open func constraint(equalTo anchor: NSLayoutAnchor<AnchorType>) -> NSLayoutConstraint { NSLayoutConstraint() }
}

@MainActor open class NSLayoutXAxisAnchor: NSLayoutAnchor<NSLayoutXAxisAnchor> {}
@MainActor open class NSLayoutYAxisAnchor: NSLayoutAnchor<NSLayoutYAxisAnchor> {}

@MainActor open class UILayoutGuide: NSObject {
  open var leadingAnchor: NSLayoutXAxisAnchor { .init() }
  open var trailingAnchor: NSLayoutXAxisAnchor { .init() }
  open var topAnchor: NSLayoutYAxisAnchor { .init() }
}

extension UIView {
  public var layoutMarginsGuide: UILayoutGuide { .init() }
  public var leadingAnchor: NSLayoutXAxisAnchor { .init() }
  public var trailingAnchor: NSLayoutXAxisAnchor { .init() }
  public var topAnchor: NSLayoutYAxisAnchor { .init() }
}

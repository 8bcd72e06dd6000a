// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

public enum UIUserInterfaceIdiom: Sendable {
  case unspecified, phone, pad
}

public enum UIUserInterfaceSizeClass: Sendable {
  case unspecified, compact, regular
}

public final class UITraitCollection: Sendable {
  public let userInterfaceIdiom: UIUserInterfaceIdiom
  public let horizontalSizeClass: UIUserInterfaceSizeClass

  init(_ idiom: UIUserInterfaceIdiom, _ sizeClass: UIUserInterfaceSizeClass) {
    userInterfaceIdiom = idiom
    horizontalSizeClass = sizeClass
  }
}

public struct UIInterfaceOrientationMask: OptionSet, Sendable {
  public static let portrait = Self(rawValue: 2)
  public static let landscape = Self(rawValue: 24)
  public static let allButUpsideDown = Self(rawValue: 26)
  public let rawValue: UInt
  public init(rawValue: UInt) { self.rawValue = rawValue }
}

extension UIView {
  public var traitCollection: UITraitCollection {
    guard let window = self as? UIWindow ?? window else { return UITraitCollection(.unspecified, .unspecified) }
    return window.traits
  }
}

extension UIViewController {
  public var traitCollection: UITraitCollection { home?.traits ?? UITraitCollection(.unspecified, .unspecified) }
}

extension UIWindow {
  fileprivate var traits: UITraitCollection { UITraitCollection(idiom, isNarrow ? .compact : .regular) }
}

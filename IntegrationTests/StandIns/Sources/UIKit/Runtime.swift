// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation, AlwaysUseLowerCamelCase, TypeNamesShouldBeCapitalized

// What UIKit brings with it from Foundation and the Objective-C runtime.

#if canImport(Foundation)
  @_exported import Foundation

  extension IndexPath {
    public init(item: Int, section: Int) { self.init(indexes: [section, item]) }
    public init(row: Int, section: Int) { self.init(indexes: [section, row]) }
    public var item: Int { self[1] }
    public var row: Int { self[1] }
    public var section: Int { self[0] }
  }

  extension URL {
    @available(iOS 16, macOS 13, *) public static var applicationSupportDirectory: URL { temporaryDirectory }
  }
#else
  // The availability check has no Foundation.
  public typealias CGFloat = Double
  public struct URL: Sendable {}
  open class NSCoder {}

  public struct UUID: Hashable, Sendable {
    public init() {}
  }

  public struct CGPoint: Equatable, Sendable {
    public var x: CGFloat
    public var y: CGFloat
    public init(x: CGFloat, y: CGFloat) { (self.x, self.y) = (x, y) }
  }

  public struct CGRect: Sendable {
    public static let zero = CGRect(x: 0, y: 0, width: 0, height: 0)
    public let origin: CGPoint
    public let width: CGFloat
    public let height: CGFloat
    public var minX: CGFloat { origin.x }
    public var minY: CGFloat { origin.y }
    public var midX: CGFloat { minX + width / 2 }
    public var midY: CGFloat { minY + height / 2 }
    public init(x: CGFloat, y: CGFloat, width: CGFloat, height: CGFloat) {
      (origin, self.width, self.height) = (CGPoint(x: x, y: y), width, height)
    }
  }

  public struct IndexPath: Hashable, Comparable, Sendable {
    public static func < (left: Self, right: Self) -> Bool { (left.section, left.item) < (right.section, right.item) }
    public let item: Int
    public let section: Int
    public init(item: Int, section: Int) {
      self.item = item
      self.section = section
    }
  }

  public typealias IndexSet = Set<Int>

  open class Bundle {}
  open class OperationQueue {}
  public struct Date {}

  public struct Notification {
    public struct Name: Sendable {
      public init(_ rawValue: String) {}
    }

    public var object: Any?
  }

  public final class NotificationCenter: Sendable {
    public static let `default` = NotificationCenter()
    public func post(name: Notification.Name, object: Any?) {}
    public func removeObserver(_ observer: Any) {}
    public func addObserver(
      forName name: Notification.Name?, object: Any?, queue: OperationQueue?,
      using block: @escaping @Sendable (Notification) -> Void
    ) -> any NSObjectProtocol { NSObject() }
  }
#endif

public struct Selector: Equatable, Sendable {
  private let name: String
  public init(_ name: String) { self.name = name }
}

public protocol NSObjectProtocol: AnyObject {
  func responds(to aSelector: Selector!) -> Bool
}

/// Linux cannot see which methods a class has, so a test's class says so by overriding `responds(to:)`.
open class NSObject: NSObjectProtocol {
  fileprivate var associations: [UnsafeRawPointer: Any] = [:]

  /// The parameter lets a subclass have an `init()` on the main actor, as Objective-C classes do.
  public init(_: Void = ()) {}
  open func responds(to aSelector: Selector!) -> Bool { false }
  open func forwardingTarget(for aSelector: Selector!) -> Any? { nil }
}

public enum objc_AssociationPolicy: UInt, Sendable {
  case OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1
}

public func objc_getAssociatedObject(_ object: Any, _ key: UnsafeRawPointer) -> Any? {
  (object as? NSObject)?.associations[key]
}

public func objc_setAssociatedObject(
  _ object: Any, _ key: UnsafeRawPointer, _ value: Any?, _ policy: objc_AssociationPolicy
) {
  (object as? NSObject)?.associations[key] = value
}

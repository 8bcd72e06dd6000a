// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation, AlwaysUseLowerCamelCase

@_exported import CoreFoundation
@_exported import Foundation

// MARK: Bridging

/// Supplies all of a bridge but its class. None of it ever runs.
public protocol Bridged: _ObjectiveCBridgeable {}

extension Bridged {
  public static func _forceBridgeFromObjectiveC(_ source: _ObjectiveCType, result: inout Self?) {}
  public static func _conditionallyBridgeFromObjectiveC(_ source: _ObjectiveCType, result: inout Self?) -> Bool { true }
  public static func _unconditionallyBridgeFromObjectiveC(_ source: _ObjectiveCType?) -> Self { fatalError() }
}

extension String: Bridged {
  public func _bridgeToObjectiveC() -> NSString { fatalError() }
}

extension Array: Bridged {
  public func _bridgeToObjectiveC() -> NSArray { fatalError() }
}

extension Set: Bridged {
  public func _bridgeToObjectiveC() -> NSSet { fatalError() }
}

extension Dictionary: Bridged {
  public func _bridgeToObjectiveC() -> NSDictionary { fatalError() }
}

extension NSError: Error {}

// MARK: Values

public struct IndexPath: Bridged, Hashable, Comparable, Sendable {
  public static func < (left: IndexPath, right: IndexPath) -> Bool { fatalError() }
  public func _bridgeToObjectiveC() -> NSIndexPath { fatalError() }
}

public struct IndexSet: Bridged, Sendable {
  public init(_ sequence: some Sequence<Int>) {}
  public func _bridgeToObjectiveC() -> NSIndexSet { fatalError() }
}

/// Not `Sendable`.
public struct Notification: Bridged {
  public typealias Name = NSNotification.Name

  public var object: Any?

  public func _bridgeToObjectiveC() -> NSNotification { fatalError() }
}

extension CGRect {
  public static var zero: CGRect { CGRect() }
  public var width: CGFloat { fatalError() }
  public var height: CGFloat { fatalError() }
  public var midX: CGFloat { fatalError() }
  public var midY: CGFloat { fatalError() }

  public init(x: CGFloat, y: CGFloat, width: CGFloat, height: CGFloat) { fatalError() }
}

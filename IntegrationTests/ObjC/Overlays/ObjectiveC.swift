// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation, AlwaysUseLowerCamelCase

@_exported import ObjectiveC

// The compiler looks these four up by name, for `SEL` and `BOOL`.

@frozen public struct Selector: Sendable {
  private let address: UInt
}

@frozen public struct ObjCBool: Sendable {
  private let value: Bool
}

public func _convertBoolToObjCBool(_ value: Bool) -> ObjCBool { fatalError() }
public func _convertObjCBoolToBool(_ value: ObjCBool) -> Bool { fatalError() }

extension NSObject: Hashable {
  public static func == (left: NSObject, right: NSObject) -> Bool { left.isEqual(right) }
  public func hash(into hasher: inout Hasher) { hasher.combine(hash) }
}

/// A C function at Apple. Linux's standard library cannot turn an `id` into `Any`, and the compiler crashes if it must.
public func objc_getAssociatedObject(_ object: Any, _ key: UnsafeRawPointer) -> Any? { fatalError() }

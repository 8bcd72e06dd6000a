/// How `StoredValues` compares the values of one type.
enum StoredShape: Sendable {
  /// One of the system's types, which holds none of the app's. It may store caches, so its `==` decides.
  case system
  case container
  case existential
  /// A struct or a tuple, of which only the properties with different bytes need to be reflected.
  case properties(PropertyLayout)
  case object
  case reflected
  /// It has a custom mirror, which may leave something out.
  case hidden

  /// Finding a shape takes as long as comparing several values. One that has been found never changes.
  private static let known: Locked<[ObjectIdentifier: StoredShape]> = Locked([:])

  static func of<Value>(_ value: Value) -> StoredShape {
    if let shape = known.update({ $0[ObjectIdentifier(Value.self)] }) { return shape }
    let shape = StoredShape(finding: value)
    known.update { $0[ObjectIdentifier(Value.self)] = shape }
    return shape
  }

  private init<Value>(finding value: Value) {
    if Value.self is any StoredContainer.Type {
      self = .container
    } else if !(Value.self is AnyClass), type(of: value as Any) != Value.self {
      self = .existential
    } else if isSystemValue(Value.self) {
      self = .system
    } else if Value.self is any CustomReflectable.Type, !isFromSystem(Value.self), !(Value.self is any Collection.Type)
    {
      self = .hidden
    } else if Value.self is AnyClass {
      self = .object
    } else {
      self = PropertyLayout(of: value).map(Self.properties) ?? .reflected
    }
  }
}

/// Whether `type` is the system's, and can hold none of the app's.
package func isSystemValue(_ type: Any.Type) -> Bool {
  isFromSystem(type) && !String(reflecting: type).contains("<") && type != AnyHashable.self
}

package func isFromSystem(_ type: Any.Type) -> Bool {
  systemModules.contains(String(reflecting: type).prefix { $0 != "." })
}

private let systemModules: Set<Substring> = [
  "Swift", "Foundation", "FoundationEssentials", "FoundationInternationalization", "FoundationNetworking",
  "CoreFoundation", "CoreGraphics", "SwiftUI", "SwiftUICore", "__C",
]

// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

// What the library uses of Dispatch, whose own module cannot be retargeted. All of it is older than iOS 17.

public final class DispatchSpecificKey<T> {
  public init() {}
}

extension DispatchSpecificKey: Sendable where T: Sendable {}

public final class DispatchQueue: Sendable {
  public static let main = DispatchQueue(label: "")

  public init(label: String) {}
  public static func getSpecific<T: Sendable>(key: DispatchSpecificKey<T>) -> T? { nil }
  public func setSpecific<T: Sendable>(key: DispatchSpecificKey<T>, value: T?) {}
  public func async(execute work: @escaping @Sendable () -> Void) {}
  public func sync<T>(execute work: () throws -> T) rethrows -> T { try work() }
}

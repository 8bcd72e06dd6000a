// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

public struct Animation: Equatable, Sendable {
  public static let `default` = Animation(name: "default")
  public static var easeInOut: Animation { Animation(name: "easeInOut") }

  /// That of the innermost `withAnimation`.
  package static let current = TaskLocal<Animation?>(wrappedValue: nil)

  private let name: String
}

public func withAnimation<Result>(_ animation: Animation? = .default, _ body: () throws -> Result) rethrows -> Result {
  try Animation.current.withValue(animation, operation: body)
}

public struct Transaction: Sendable {
  static let current = TaskLocal(wrappedValue: Transaction())

  public var disablesAnimations = false

  public init() {}
}

public func withTransaction<Result>(_ transaction: Transaction, _ body: () throws -> Result) rethrows -> Result {
  try Transaction.current.withValue(transaction, operation: body)
}

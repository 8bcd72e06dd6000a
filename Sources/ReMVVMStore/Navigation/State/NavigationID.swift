/// The identity of an entry, a stack or an alert. Two entries with equal routes have different ids.
public struct NavigationID: Hashable, Sendable, CustomStringConvertible {
  private let number: UInt64 = .random(in: 0 ... .max)

  /// A short form for logs.
  public var description: String { "#" + String(number >> 32, radix: 36) }
}

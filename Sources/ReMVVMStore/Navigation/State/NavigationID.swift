/// The identity of an entry, a stack or an alert. Two entries with equal routes have different ids.
public struct NavigationID: Hashable, Sendable, CustomStringConvertible {
  @MainActor private static var last = 0

  private let number: Int

  /// Ids are generated when a request is made, not in the reducer, so that the reducer stays pure.
  @MainActor init() {
    Self.last += 1
    number = Self.last
  }

  static func isNewer(_ left: NavigationID, than right: NavigationID) -> Bool { left.number > right.number }

  /// A short form for logs.
  public var description: String { "#\(number)" }
}

// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

public enum Subscribers {
  @frozen public enum Completion<Failure: Error> {
    case finished
    case failure(Failure)
  }

  @frozen public struct Demand: Hashable, Sendable {
    public static let none = Demand(max: 0)
    public static let unlimited = Demand(max: nil)

    /// `nil` if it is unlimited.
    public let max: Int?

    public static func max(_ value: Int) -> Demand {
      precondition(value >= 0, "A demand cannot be negative.")
      return Demand(max: value)
    }

    public static func += (lhs: inout Demand, rhs: Demand) {
      guard let left = lhs.max, let right = rhs.max, left <= .max - right else {
        lhs = .unlimited
        return
      }
      lhs = .max(left + right)
    }

    public static func -= (lhs: inout Demand, rhs: Int) {
      if let left = lhs.max { lhs = .max(left - rhs) }
    }

    public static func > (lhs: Demand, rhs: Int) -> Bool { lhs.max.map { $0 > rhs } ?? true }

    public static func < (lhs: Demand, rhs: Int) -> Bool { lhs.max.map { $0 < rhs } ?? false }
  }
}

extension Subscribers.Completion: Equatable where Failure: Equatable {}
extension Subscribers.Completion: Sendable {}

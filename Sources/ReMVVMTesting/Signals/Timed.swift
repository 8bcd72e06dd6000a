/// A value and its time, counted from the subscription: one item of a script or of a recording.
public struct Timed<Value>: CustomStringConvertible {
  /// When it is sent.
  public let time: Duration
  /// What is sent.
  public let value: Value

  /// Makes one, as in `.at(.seconds(1), "a")`.
  public static func at(_ time: Duration, _ value: Value) -> Timed<Value> {
    Timed(time: time, value: value)
  }

  /// The value and the time, for a failed expectation.
  public var description: String { "\(String(reflecting: value)) at \(time)" }
}

extension Timed: Equatable where Value: Equatable {}
extension Timed: Sendable where Value: Sendable {}

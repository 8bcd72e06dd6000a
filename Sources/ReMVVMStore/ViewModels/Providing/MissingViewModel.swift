/// The error of a view model that could not be provided. Its description names the type, the key and the remedy.
public struct MissingViewModel: Error, CustomStringConvertible {
  /// The type that was asked for.
  public let type: Any.Type
  /// The key that was asked for.
  public let key: String?
  package let problem: String
  package let remedy: String

  /// What went wrong, and what to do about it.
  public var description: String { "\(problem) \(remedy)" }
}

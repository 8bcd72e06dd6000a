/// What a ``Query`` has for one key.
public struct QueryResult<Value> {
  /// The latest value. It stays while another loads, and after a failure.
  public internal(set) var value: Value?
  /// Whether a request is under way.
  public internal(set) var isLoading: Bool
  /// Why the last request failed, until one succeeds.
  public internal(set) var error: (any Error)?

  /// Makes a result, as for a preview.
  public init(_ value: Value? = nil, isLoading: Bool = false, error: (any Error)? = nil) {
    self.value = value
    self.isLoading = isLoading
    self.error = error
  }
}

extension QueryResult: Sendable where Value: Sendable {}

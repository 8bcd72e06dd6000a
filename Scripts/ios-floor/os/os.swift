// What the core uses of Apple's `os` module.

/// Writes to the system log.
public struct Logger {
  /// Makes a logger.
  public init(subsystem: String, category: String) {}

  /// Writes a message that may help to find a bug.
  public func notice(_ message: OSLogMessage) {}

  /// Writes a message about a bug.
  public func fault(_ message: OSLogMessage) {}
}

/// A message, which has to be a literal.
public struct OSLogMessage: ExpressibleByStringInterpolation {
  /// The parts of a message.
  public struct StringInterpolation: StringInterpolationProtocol {
    /// Makes an empty message.
    public init(literalCapacity: Int, interpolationCount: Int) {}

    /// Adds fixed text.
    public mutating func appendLiteral(_ literal: String) {}

    /// Adds a value.
    public mutating func appendInterpolation(_ text: @autoclosure @escaping () -> String, privacy: OSLogPrivacy = .auto)
    {}
  }

  /// Makes a message of fixed text.
  public init(stringLiteral: String) {}

  /// Makes a message with values.
  public init(stringInterpolation: StringInterpolation) {}
}

/// Who may see a value.
public enum OSLogPrivacy {
  case auto, `public`
}

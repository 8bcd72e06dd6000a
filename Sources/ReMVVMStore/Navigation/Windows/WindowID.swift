/// The identity of a window. It stays the same when the window is restored.
public struct WindowID: Hashable, Sendable, Codable, CustomStringConvertible {
  /// Its name.
  public let description: String

  /// The key under which a scene session's `userInfo` has the name. The system saves that, so it must never change.
  private static let sessionKey: String = "ReMVVM.window"

  /// Makes a new identity.
  public init() {
    description = String(UInt64.random(in: 0 ... .max), radix: 36)
  }

  /// The identity with this name: one of the app's own, such as "main", or a scene session's `persistentIdentifier`.
  public init(_ name: String) {
    description = name
  }

  /// Decodes its name.
  public init(from decoder: any Decoder) throws {
    description = try decoder.singleValueContainer().decode(String.self)
  }

  /// Encodes its name.
  public func encode(to encoder: any Encoder) throws {
    try description.encode(to: encoder)
  }
}

extension WindowID {
  package init?(inSessionInfo info: [String: Any]?) {
    guard let name = info?[Self.sessionKey] as? String else { return nil }
    self.init(name)
  }

  package func adding(toSessionInfo info: [String: Any]?) -> [String: Any] {
    (info ?? [:]).merging([Self.sessionKey: description]) { $1 }
  }
}

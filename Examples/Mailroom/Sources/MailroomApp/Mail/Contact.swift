/// A sender of mail.
public struct Contact: Identifiable, Equatable, Codable, Sendable {
  /// The mail address.
  public let id: String
  /// The name to show in place of the address.
  public var name: String

  package init(id: String, name: String) {
    self.id = id
    self.name = name
  }

  /// The user's own address.
  public static let userID = "me@example.com"
}

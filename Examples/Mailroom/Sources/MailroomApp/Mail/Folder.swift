/// A place where messages are filed.
public struct Folder: Identifiable, Equatable, Codable, Sendable {
  /// The server's key for the folder, which stays the same when it is renamed.
  public let id: String
  /// What the user calls it.
  public var name: String
  /// The server's count, where the app does not have all the messages.
  package var unreadCount: Int?

  package init(id: String, name: String, unreadCount: Int? = nil) {
    self.unreadCount = unreadCount
    self.id = id
    self.name = name
  }

  /// The folder where the server files what the user sends.
  public static let sentID = "sent"
}

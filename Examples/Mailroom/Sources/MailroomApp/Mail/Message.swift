import Foundation

/// A message that was received or sent. Only its status can change.
public struct Message: Identifiable, Equatable, Codable, Sendable {
  /// The server's number for the message.
  public let id: Int
  /// Who sent it.
  public let senderID: Contact.ID
  /// When it was sent.
  public let date: Date
  /// Its subject line.
  public let subject: String
  /// Its plain text.
  public let body: String
  /// Where it is filed, and how it is marked.
  public internal(set) var status: Status
  /// Its id on a server whose ids are not numbers.
  public var remoteID: String?
  /// The name that it gives for its sender.
  public var senderName: String?

  package init(id: Int, senderID: Contact.ID, date: Date, subject: String, body: String, status: Status) {
    self.id = id
    self.senderID = senderID
    self.date = date
    self.subject = subject
    self.body = body
    self.status = status
  }

  /// The part of a message that the user can edit.
  public struct Status: Equatable, Codable, Sendable {
    /// The folder that holds the message.
    public var folderID: Folder.ID
    /// Whether the message is marked as read.
    public var isRead: Bool
    /// Whether the message is hidden everywhere. As in IMAP, deleting only marks a message, so it can be undone.
    public var isDeleted: Bool

    package init(folderID: Folder.ID, isRead: Bool = false, isDeleted: Bool = false) {
      self.folderID = folderID
      self.isRead = isRead
      self.isDeleted = isDeleted
    }
  }
}

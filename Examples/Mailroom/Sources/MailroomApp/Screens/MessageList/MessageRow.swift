import Foundation

/// What a list shows of one message.
public struct MessageRow: Identifiable, Equatable, Codable, Sendable {
  /// The message's id.
  public let id: Message.ID
  /// The sender's name, or the address if it is not in the contacts.
  public let sender: String
  /// The subject line.
  public let subject: String
  /// When the message was sent.
  public let date: Date
  /// Whether the message is marked as read.
  public let isRead: Bool

  init(_ message: Message, from contact: Contact?) {
    id = message.id
    sender = contact?.name ?? message.senderName ?? message.senderID
    subject = message.subject
    date = message.date
    isRead = message.status.isRead
  }
}

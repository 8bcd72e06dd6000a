import ReMVVM

/// Everything that the server keeps for the user. Copies share their rows, so they are cheap at any size.
public struct Mailbox: Equatable, Codable, Sendable {
  /// The messages of all folders, including deleted ones, in no particular order.
  public var messages = Entities<Message>()
  /// The folders, in the order that they are listed.
  public var folders = Entities<Folder>()
  /// The senders whose names are known.
  public var contacts = Entities<Contact>()

  /// Makes an empty mailbox.
  public init() {}

  /// Takes a fresh copy from the server. Equal rows are kept, so that the lists update only the others.
  mutating func replaceAll(with fresh: Mailbox) {
    messages.replaceAll(with: fresh.messages)
    folders.replaceAll(with: fresh.folders)
    contacts.replaceAll(with: fresh.contacts)
  }
}

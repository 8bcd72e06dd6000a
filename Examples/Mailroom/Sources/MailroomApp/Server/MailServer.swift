import Foundation

/// What Mailroom needs of a server. A request that is repeated with the same `key` has no second effect.
@MainActor public protocol MailServer {
  /// Whether `send` delivers a message, or only saves it as a draft.
  var deliversMail: Bool { get }

  /// Starts a new session, after a request has thrown ``ServerError/sessionExpired``.
  func signIn(to account: Account) async throws

  /// Returns the account's mail. `known` is what the app has from earlier answers.
  func fetch(_ account: Account, known: Mailbox) async throws -> Mailbox

  /// Returns what the changed values are now.
  func apply(_ changes: [Change], key: UUID, in account: Account, known: Mailbox) async throws -> [Change]

  /// Returns the server's id for the new folder.
  func addFolder(named name: String, key: UUID, in account: Account) async throws -> Folder.ID

  /// Returns the server's copy of the message.
  func send(_ draft: Draft, key: UUID, from account: Account) async throws -> Message
}

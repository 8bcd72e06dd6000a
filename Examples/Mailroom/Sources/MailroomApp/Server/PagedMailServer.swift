import Foundation
import ReMVVM

/// A server with too much mail to fetch at once. Its `fetch` updates only the folders.
@MainActor public protocol PagedMailServer: MailServer {
  /// Returns some of a folder's messages, the newest first.
  func page(of folder: Folder.ID, at cursor: MailCursor?, in account: Account) async throws -> Page<Message, MailCursor>

  /// Returns a message by its ``Message/remoteID``, or `nil` if there is none.
  func message(_ remoteID: String, in account: Account, known: Mailbox) async throws -> Message?

  /// Returns what changes after `state`, or with `nil` from now on.
  func changes(after state: String?, in account: Account, known: @escaping @MainActor () -> Mailbox) async throws
    -> AsyncThrowingStream<MailEvent, any Error>
}

/// Where a page is in a folder.
public struct MailCursor: Equatable, Codable, Sendable {
  /// Where the page lies from its message.
  public enum Side: Codable, Sendable {
    case newer, around, older
  }

  /// Where the page lies from the message.
  public let side: Side
  /// The message's id on the server.
  public let remoteID: String
  /// The message's date, which finds the place if the message has left the folder.
  public let date: Date

  package init?(_ side: Side, _ message: Message?) {
    guard let message, let remoteID = message.remoteID else { return nil }
    self.side = side
    self.remoteID = remoteID
    date = message.date
  }
}

/// What has changed on the server.
public struct MailEvent: StoreAction, Sendable {
  let state: String
  let folders: Entities<Folder>
  let messages: [Message]
  let removedIDs: [Message.ID]

  package init(state: String, folders: Entities<Folder>, messages: [Message], removedIDs: [Message.ID]) {
    self.state = state
    self.folders = folders
    self.messages = messages
    self.removedIDs = removedIDs
  }
}

enum MailEventReducer: InPlaceReducer {
  static func reduce(into state: inout MailState, with event: MailEvent) {
    var mailbox = state.mailbox.confirmed
    mailbox.folders.replaceAll(with: event.folders)
    mailbox.messages.upsert(contentsOf: event.messages)
    for id in event.removedIDs { mailbox.messages.remove(id: id) }
    state.mailbox.confirmed = mailbox
    state.serverState = event.state
  }
}

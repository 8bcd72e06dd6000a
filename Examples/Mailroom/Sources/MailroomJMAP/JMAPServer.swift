import Foundation
import MailroomApp
import ReMVVM

/// A real mail server, as the Personal account. Deleting moves to the trash, and sending stops at saving a draft.
///
/// JMAP has no idempotency keys. An update says what a value becomes, and what is to be made is first looked for.
@MainActor public final class JMAPServer: PagedMailServer {
  /// It only saves a draft.
  public let deliversMail = false
  let connection: Connection
  let pollInterval: Duration

  /// Makes a client. It contacts nobody until its first request.
  public init(_ login: Login, pollInterval: Duration) {
    self.pollInterval = pollInterval
    connection = Connection(login)
  }

  /// There is no session, since each request carries the password.
  public func signIn(to account: Account) async throws {}

  /// If the server refuses some of the changes, it keeps the rest, and the fetch after the refusal shows which.
  public func apply(_ changes: [Change], key: UUID, in account: Account, known: Mailbox) async throws -> [Change] {
    try check(account)
    var wanted = known
    wanted.apply(changes)
    var emails: [String: [String: Any]] = [:]
    var trashID: String?
    for change in changes {
      switch change {
      case .setRead(let id, let isRead):
        guard let remoteID = wanted.messages[id: id]?.remoteID else { continue }
        emails[remoteID, default: [:]]["keywords/$seen"] = isRead ? true : NSNull()
      case .move(let id, _), .setDeleted(let id, _):
        guard let message = wanted.messages[id: id], let remoteID = message.remoteID else { continue }
        if message.status.isDeleted, trashID == nil {
          trashID = try await folderID("Trash", role: "trash", in: account)
        }
        let folderID = message.status.isDeleted ? trashID : nil
        emails[remoteID, default: [:]]["mailboxIds"] = [folderID ?? message.status.folderID: true]
      case .rename(let id, let name):
        try await set("Mailbox/set", ["update": [id: ["name": name]]]).checkUpdates()
      case .add: break
      }
    }
    if !emails.isEmpty { try await set("Email/set", ["update": emails]).checkUpdates() }
    return changes
  }

  /// Returns the folder that has the name, and makes it if there is none.
  public func addFolder(named name: String, key: UUID, in account: Account) async throws -> Folder.ID {
    try await folderID(name, role: nil, in: account)
  }

  /// Saves the message in the server's drafts, with `key` in its Message-ID.
  public func send(_ draft: Draft, key: UUID, from account: Account) async throws -> Message {
    let drafts = try await folderID("Drafts", role: "drafts", in: account)
    let messageID = "\(key)@mailroom.invalid"
    if let saved = try await newestEmails(in: drafts).first(where: { $0.messageId == [messageID] }) {
      return saved.message(trashID: nil, known: Mailbox())
    }
    let email: [String: Any] = [
      "mailboxIds": [drafts: true], "keywords": ["$draft": true, "$seen": true], "messageId": [messageID],
      "to": draft.toAddresses.map { ["email": $0] }, "cc": draft.ccAddresses.map { ["email": $0] },
      "subject": draft.subject.split(whereSeparator: \.isNewline).joined(separator: " "),
      "textBody": [["partId": "text", "type": "text/plain"]], "bodyValues": ["text": ["value": draft.body]],
    ]
    let id = try await set("Email/set", ["create": ["new": email]]).createdID()
    guard let saved = try await emails(ids: [id]).first else { throw ServerError.unreachable }
    return saved.message(trashID: nil, known: Mailbox())
  }

  func check(_ account: Account) throws(ServerError) {
    guard account == .personal else { throw .needsAttention(reason: "The JMAP server is the Personal account.") }
  }

  private func set(_ method: String, _ arguments: [String: Any]) async throws -> SetResult {
    try await connection.call(method, arguments)
  }

  func folders(of account: Account) async throws -> [RemoteFolder] {
    try check(account)
    let folders: List<RemoteFolder> = try await connection.call("Mailbox/get", [:])
    return folders.list
  }

  private func folderID(_ name: String, role: String?, in account: Account) async throws -> String {
    let folders = try await folders(of: account)
    if let found = folders.first(where: { role != nil && $0.role == role }) { return found.id }
    if let found = folders.first(where: { $0.parentId == nil && $0.name == name }) {
      if let role { try await set("Mailbox/set", ["update": [found.id: ["role": role]]]).checkUpdates() }
      return found.id
    }
    return try await set("Mailbox/set", ["create": ["new": ["name": name, "role": role ?? NSNull()] as [String: Any]]])
      .createdID()
  }

  private func newestEmails(in folderID: String) async throws -> [Email] {
    let found: QueryResult = try await connection.call(
      "Email/query",
      ["filter": ["inMailbox": folderID], "sort": [["property": "receivedAt", "isAscending": false]], "limit": 100])
    return try await emails(ids: found.ids)
  }

  func emails(ids: [String]) async throws -> [Email] {
    guard !ids.isEmpty else { return [] }
    let emails: List<Email> = try await connection.call("Email/get", ["ids": ids, "properties": Email.properties])
    return emails.list
  }
}

extension Mailroom {
  /// The app on a JMAP server. Each user of each server has a folder inside `folder`, so no change reaches another.
  public static func jmap(_ login: Login, in folder: URL, pollInterval: Duration = .seconds(15)) -> Mailroom {
    Mailroom(
      server: JMAPServer(login, pollInterval: pollInterval),
      storage: databases(in: folder.appending(path: "jmap-\(login.fingerprint)")))
  }
}

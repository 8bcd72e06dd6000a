import Foundation
import MailroomApp

// The parts of JMAP for Mail (RFC 8621) that Mailroom reads.

struct List<Object: Decodable>: Decodable {
  let state: String
  let list: [Object]
}

struct QueryResult: Decodable {
  let ids: [String]
  let position: Int
  let total: Int?
}

struct Changes: Decodable {
  let oldState: String
  let newState: String
  let hasMoreChanges: Bool
  let created: [String]
  let updated: [String]
  let destroyed: [String]
}

struct SetResult: Decodable {
  struct Created: Decodable {
    let id: String
  }

  let created: [String: Created]?
  let notCreated: [String: MethodError]?
  let notUpdated: [String: MethodError]?

  func createdID() throws(ServerError) -> String {
    guard let id = created?.values.first?.id else { throw notCreated?.values.first?.serverError ?? .unreachable }
    return id
  }

  /// What another client has removed meanwhile needs no change.
  func checkUpdates() throws(ServerError) {
    if let error = notUpdated?.values.first(where: { $0.type != "notFound" }) { throw error.serverError }
  }
}

struct RemoteFolder: Decodable {
  let id: String
  let name: String
  let role: String?
  let parentId: String?
  let unreadEmails: Int
}

struct Email: Decodable, Identifiable {
  struct Address: Decodable {
    let name: String?
    let email: String?
  }

  static let properties = ["mailboxIds", "keywords", "messageId", "from", "subject", "receivedAt", "preview"]

  let id: String
  let mailboxIds: [String: Bool]
  let keywords: [String: Bool]
  let messageId: [String]?
  let from: [Address]?
  let subject: String?
  let receivedAt: String
  let preview: String?

  /// A message that is only in the trash is deleted. It keeps the folder that it was known in, for Undo.
  func message(trashID: String?, known: Mailbox) -> Message {
    let known = known.messages[id: id.stableHash]?.status.folderID
    let folderIDs = mailboxIds.keys.filter { $0 != trashID }
    return message(in: folderIDs.first { $0 == known } ?? folderIDs.min() ?? known ?? "", isDeleted: folderIDs.isEmpty)
  }

  func message(in folderID: Folder.ID, isDeleted: Bool = false) -> Message {
    var message = Message(
      id: id.stableHash, senderID: from?.first?.email ?? "",
      date: (try? Date(receivedAt, strategy: .iso8601)) ?? .distantPast,
      subject: subject ?? "", body: preview ?? "",
      status: Message.Status(folderID: folderID, isRead: keywords["$seen"] == true, isDeleted: isDeleted))
    message.remoteID = id
    message.senderName = from?.first?.name
    return message
  }
}

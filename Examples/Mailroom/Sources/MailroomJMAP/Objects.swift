import Foundation
import MailroomApp

// The parts of JMAP for Mail (RFC 8621) that Mailroom reads.

struct List<Object: Decodable>: Decodable {
  let list: [Object]
}

struct QueryResult: Decodable {
  let ids: [String]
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
}

struct Email: Decodable {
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

  var sender: Contact {
    let address = from?.first?.email ?? ""
    return Contact(id: address, name: from?.first?.name ?? address)
  }

  /// A message that is only in the trash is deleted. It keeps the folder that it was known in, for Undo.
  func message(trashID: String?, known: Mailbox) -> Message {
    let folderID = mailboxIds.keys.filter { $0 != trashID }.min()
    let status = Message.Status(
      folderID: folderID ?? known.messages[id: id.stableHash]?.status.folderID ?? "", isRead: keywords["$seen"] == true,
      isDeleted: folderID == nil)
    var message = Message(
      id: id.stableHash, senderID: sender.id, date: (try? Date(receivedAt, strategy: .iso8601)) ?? .distantPast,
      subject: subject ?? "", body: preview ?? "", status: status)
    message.remoteID = id
    return message
  }
}

import Foundation
import ReMVVMSync

/// Changes that the user made in one step. The server accepts or refuses them together.
package struct Edit: Mutation, Identifiable {
  package var id = UUID()
  /// What the toast says. An edit with no summary is made silently, and is no step of its own to undo.
  var summary: String?
  var changes: [Change]

  /// A deletion waits for as long as its toast offers Undo.
  package var sendDelay: Duration {
    if case .setDeleted = changes.first, summary != nil { Toast.duration } else { .zero }
  }

  package func apply(to mailbox: inout Mailbox) { mailbox.apply(changes) }

  package func confirm(_ reply: [Change], in mailbox: inout Mailbox) { mailbox.apply(reply) }
}

/// Makes a folder, to which the server gives its own id.
package struct AddFolder: Insertion {
  package let id: Folder.ID
  let name: String

  package init(name: String) {
    id = UUID().uuidString
    self.name = name
  }

  package func apply(to mailbox: inout Mailbox) { mailbox.folders.upsert(Folder(id: id, name: name)) }

  package func confirm(_ id: Folder.ID, in mailbox: inout Mailbox) { apply(to: &mailbox) }
}

/// Sends a message. It is listed in the outbox, and in no folder until the server has filed it.
package struct SendMail: Mutation {
  let draft: Draft

  package init(draft: Draft) {
    self.draft = draft
  }

  package func apply(to mailbox: inout Mailbox) {}

  package func confirm(_ message: Message, in mailbox: inout Mailbox) { mailbox.apply([.add(message)]) }
}

extension Edit {
  package static func mark(_ ids: Set<Message.ID>, asRead isRead: Bool) -> Edit {
    Edit(summary: "Marked \(ids.counted) as \(isRead ? "read" : "unread")", changes: ids.map { .setRead($0, isRead) })
  }

  package static func move(_ ids: Set<Message.ID>, to folder: Folder) -> Edit {
    Edit(summary: "Moved \(ids.counted) to \(folder.name)", changes: ids.map { .move($0, to: folder.id) })
  }

  package static func delete(_ ids: Set<Message.ID>) -> Edit {
    Edit(summary: "Deleted \(ids.counted)", changes: ids.map { .setDeleted($0, true) })
  }

  package static func rename(_ folder: Folder, to name: String) -> Edit {
    Edit(summary: "Renamed \(folder.name) to \(name)", changes: [.rename(folder.id, to: name)])
  }

  static func open(_ id: Message.ID) -> Edit {
    Edit(changes: [.setRead(id, true)])
  }
}

extension Set<Message.ID> {
  var counted: String { count == 1 ? "1 message" : "\(count) messages" }
}

import Foundation

/// Changes that the user made in one step. The server accepts or refuses them together.
struct Edit: Identifiable, Equatable, Codable {
  var id = UUID()
  /// What the toast says. An edit with no summary is made silently, and cannot be undone.
  var summary: String?
  var changes: [Change]
  /// The changes that undo this edit, as of when it was last applied.
  var inverse: [Change] = []
  /// For an undo or a redo, the edit that it reverses.
  var reversedID: Edit.ID?

  func reversed(id: Edit.ID) -> Edit {
    Edit(id: id, summary: summary, changes: inverse, reversedID: self.id)
  }
}

extension Edit {
  static func mark(_ ids: Set<Message.ID>, asRead isRead: Bool) -> Edit {
    Edit(summary: "Marked \(ids.counted) as \(isRead ? "read" : "unread")", changes: ids.map { .setRead($0, isRead) })
  }

  static func move(_ ids: Set<Message.ID>, to folder: Folder) -> Edit {
    Edit(summary: "Moved \(ids.counted) to \(folder.name)", changes: ids.map { .move($0, to: folder.id) })
  }

  static func delete(_ ids: Set<Message.ID>) -> Edit {
    Edit(summary: "Deleted \(ids.counted)", changes: ids.map { .setDeleted($0, true) })
  }

  static func rename(_ folder: Folder, to name: String) -> Edit {
    Edit(summary: "Renamed \(folder.name) to \(name)", changes: [.rename(folder.id, to: name)])
  }

  static func open(_ id: Message.ID) -> Edit {
    Edit(changes: [.setRead(id, true)])
  }
}

extension Set<Message.ID> {
  var counted: String { count == 1 ? "1 message" : "\(count) messages" }
}

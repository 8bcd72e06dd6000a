/// A change to one row of a mailbox. Each says what a value becomes, so applying it twice does no harm.
public enum Change: Equatable, Codable, Sendable {
  case add(Message)
  case setRead(Message.ID, Bool)
  case setDeleted(Message.ID, Bool)
  case move(Message.ID, to: Folder.ID)
  case rename(Folder.ID, to: String)
}

extension Mailbox {
  /// Applies the changes in order. Rows that have gone are skipped.
  package mutating func apply(_ changes: [Change]) {
    for change in changes { apply(change) }
  }

  /// What this mailbox has for each value that the changes set. Applying those undoes them.
  func currentValues(for changes: [Change]) -> [Change] { changes.compactMap(inverse) }

  private mutating func apply(_ change: Change) {
    switch change {
    case .add(let message): if !messages.contains(id: message.id) { messages.append(message) }
    case .setRead(let id, let isRead): editStatus(of: id) { $0.isRead = isRead }
    case .setDeleted(let id, let isDeleted): editStatus(of: id) { $0.isDeleted = isDeleted }
    case .move(let id, let folderID): editStatus(of: id) { $0.folderID = folderID }
    case .rename(let id, let name): folders[id: id]?.name = name
    }
  }

  private mutating func editStatus(of id: Message.ID, _ edit: (inout Message.Status) -> Void) {
    guard let old = messages[id: id]?.status else { return }
    var new = old
    edit(&new)
    messages[id: id]?.status = new
    for (status, step) in [(old, -1), (new, 1)] where !status.isRead && !status.isDeleted {
      if let count = folders[id: status.folderID]?.unreadCount {
        folders[id: status.folderID]?.unreadCount = count + step
      }
    }
  }

  private func inverse(of change: Change) -> Change? {
    switch change {
    case .add: nil  // Sent mail cannot be recalled.
    case .setRead(let id, _): messages[id: id].map { .setRead(id, $0.status.isRead) }
    case .setDeleted(let id, _): messages[id: id].map { .setDeleted(id, $0.status.isDeleted) }
    case .move(let id, _): messages[id: id].map { .move(id, to: $0.status.folderID) }
    case .rename(let id, _): folders[id: id].map { .rename(id, to: $0.name) }
    }
  }
}

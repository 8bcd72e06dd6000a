import ReMVVMLinks
import ReMVVMSync

extension Links {
  /// Says where each link leads.
  static func mailroom(_ store: Store<MailState>) -> Links {
    let links = Links()
    links.add("mailroom://messages/:id") { match in
      try Destination(showing: store.state.mailbox.messages[id: match.value("id", as: Message.ID.self)])
    }
    links.add("mailroom://server/:id") { match in
      let id = try match.value("id", as: String.self)
      return try Destination(showing: store.state.mailbox.messages.first { $0.remoteID == id })
    }
    // As a notification has it, which may be for an account that is not in use.
    links.add("mailroom://accounts/:account/:folder/:id") { match in
      let list = MessageListRoute(folderID: try match.value("folder", as: Folder.ID.self))
      let message = MessageRoute(id: try match.value("id", as: Message.ID.self))
      let account = try match.value("account", parsedBy: Account.init(rawValue:))
      return Destination(FoldersRoute(), pushing: [list, message]).inAccount(account.id)
    }
    return links
  }
}

extension Destination {
  @MainActor fileprivate init(showing message: Message?) throws {
    guard let message, !message.status.isDeleted else { throw NoSuchMessage() }
    let list = MessageListRoute(folderID: message.status.folderID, start: MailCursor(.around, message))
    self.init(FoldersRoute(), pushing: [list, MessageRoute(id: message.id)])
  }
}

private struct NoSuchMessage: Error, CustomStringConvertible {
  let description = "There is no such message."
}

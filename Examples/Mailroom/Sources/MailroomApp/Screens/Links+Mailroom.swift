import ReMVVMLinks
import ReMVVMSync

extension Links {
  /// Says where each link leads.
  static func mailroom(_ store: Store<MailState>) -> Links {
    let links = Links()
    links.add("mailroom://messages/:id") { match in
      let id = try match.value("id", as: Message.ID.self)
      guard let status = store.state.mailbox.messages[id: id]?.status, !status.isDeleted else { throw NoSuchMessage() }
      return Destination(FoldersRoute(), pushing: [MessageListRoute(folderID: status.folderID), MessageRoute(id: id)])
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

private struct NoSuchMessage: Error, CustomStringConvertible {
  let description = "There is no such message."
}

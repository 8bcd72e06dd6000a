import ReMVVM
import ReMVVMLinks

extension Links {
  /// Says where each link leads.
  static func mailroom(_ store: Store<MailState>) -> Links {
    let links = Links()
    links.add("mailroom://messages/:id") { match in
      let id = try match.value("id", as: Message.ID.self)
      guard let status = store.state.mailbox.messages[id: id]?.status, !status.isDeleted else { throw NoSuchMessage() }
      return Destination(FoldersRoute(), pushing: [MessageListRoute(folderID: status.folderID), MessageRoute(id: id)])
    }
    return links
  }
}

private struct NoSuchMessage: Error, CustomStringConvertible {
  let description = "There is no such message."
}

import Foundation
import ReMVVMSync

extension Routes {
  /// The routes that come back after a relaunch, by their names in the database.
  static let saved: [String: any (Route & Codable).Type] = [
    "folders": FoldersRoute.self, "list": MessageListRoute.self, "message": MessageRoute.self,
    "compose": ComposeRoute.self,
  ]

  /// Says which model each route builds, and gives it what it needs.
  static func mailroom(
    _ store: Store<MailState>, outbox: MailOutbox, paged: PagedMail?, saved: Persistence<MailState>, deliversMail: Bool,
    calendar: Calendar
  ) -> Routes {
    let folders = store.select(\.mailbox.folders)
    // All lists share this, so that only the first to open has to read every message.
    let messagesByFolder = store.select(\.mailbox.messages)
      .inBackground().filterRows { !$0.status.isDeleted }
      .inBackground().groupRows { $0.status.folderID }

    let routes = Routes()
    routes.screen(AccountsRoute.self) { AccountsModel(router: $0, store: store, saved: saved) }
    routes.screen(FoldersRoute.self) { FoldersModel(router: $0, store: store, outbox: outbox) }
    routes.screen(FolderPickerRoute.self) { FolderPickerModel(router: $0, folders: folders) }
    routes.screen(MessageListRoute.self) { router in
      // A new folder keeps its list open when the server gives it another id.
      let folder = store.select(\.mailbox).select(id: router.route.folderID, in: \.folders)
      let id = folder.select { $0?.id ?? "" }
      let pager = paged?.pager(of: id.value, at: router.route.start, in: router.lifetime)
      id.subscribe(in: router.lifetime) { pager?.load($0) }
      let messages = pager?.rows ?? messagesByFolder.rows(in: id)
      return MessageListModel(
        router: router, store: store, outbox: outbox, folder: folder, messages: messages, pager: pager,
        calendar: calendar)
    }
    routes.screen(MessageRoute.self) { router in
      _ = paged?.messages.watch(router.route.id, in: router.lifetime)
      return MessageModel(router: router, store: store)
    }
    routes.screen(ComposeRoute.self) { ComposeModel(router: $0, store: store, deliversMail: deliversMail) }
    return routes
  }
}

import Foundation
import Observation
import ReMVVM

/// The sidebar.
public struct FoldersRoute: SplitRoute, Codable {
  /// A folder's messages lie between the folders and the message.
  public var hasContentColumn: Bool { true }

  /// Makes the route.
  public init() {}
}

/// The folders with their unread counts, and the mail that has not been sent.
@MainActor @Observable public final class FoldersModel {
  private let router: Router<FoldersRoute>
  private let store: Store<MailState>
  private let unreadCounts: CurrentValue<[Folder.ID: Int]>

  init(router: Router<FoldersRoute>, store: Store<MailState>) {
    self.router = router
    self.store = store
    unreadCounts = store.select(\.mailbox.messages)
      .filterRows { !$0.status.isRead && !$0.status.isDeleted }
      .countRows { $0.status.folderID }
  }

  /// The account that they belong to.
  public var account: Account? { store.select(\.account).value }
  /// The folders, in order.
  public var folders: Entities<Folder> { store.select(\.mailbox.folders).value }
  /// The drafts that the user can go on with.
  public var drafts: Entities<Draft> { store.select(\.drafts).value }
  /// The messages that are waiting to be sent.
  public var outbox: Entities<Draft> { store.select(\.outbox).value }
  /// The folder to highlight.
  public var openFolderID: Folder.ID? { (router.route(in: .content) as? MessageListRoute)?.folderID }

  /// The number on a folder's badge.
  public func unreadCount(in id: Folder.ID) -> Int { unreadCounts.value[id] ?? 0 }

  /// Shows a folder's messages.
  public func open(_ id: Folder.ID) { router.show(MessageListRoute(folderID: id), in: .content) }

  /// Asks for a folder's new name until it is one that is free, and renames the folder.
  public func rename(_ id: Folder.ID) {
    router.lifetime.run { [self] in
      var name = folders[id: id]?.name ?? ""
      var problem: String?
      repeat {
        let fields = [AlertField("Name", text: name)]
        guard let typed = await router.prompt("Rename Folder", message: problem, fields: fields, about: id) else {
          return
        }
        name = typed[0].trimmed
        problem = self.problem(naming: id, name)
      } while problem != nil
      if let folder = folders[id: id], name != folder.name {
        store.dispatch(action: EditAction.make(.rename(folder, to: name)))
      }
    }
  }

  /// Opens a draft, or a new message.
  public func compose(_ id: Draft.ID = UUID(), inNewWindow: Bool = false) {
    router.compose(id, inNewWindow: inNewWindow, dispatcher: store.dispatcher)
  }

  /// Offers the other account, and to log out.
  public func showAccounts() { router.present(AccountsRoute()) }

  /// Checks for mail, and returns when that is done.
  public func refresh() async { await store.dispatcher.dispatchAndWait(action: RefreshAction.start) }

  private func problem(naming id: Folder.ID, _ name: String) -> String? {
    if name.isEmpty { return "A folder needs a name." }
    return folders.contains { $0.id != id && $0.name == name } ? "Another folder has that name." : nil
  }
}

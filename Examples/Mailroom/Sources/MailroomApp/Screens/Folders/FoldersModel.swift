import Foundation
import Observation
import ReMVVMSync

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
  private let mail: MailOutbox
  private let unreadCounts: CurrentValue<[Folder.ID: Int]>

  init(router: Router<FoldersRoute>, store: Store<MailState>, outbox: MailOutbox) {
    self.router = router
    self.store = store
    mail = outbox
    let counts = store.select(\.mailbox.messages)
      .inBackground().filterRows { !$0.status.isRead && !$0.status.isDeleted }
      .inBackground().countRows { $0.status.folderID }
    unreadCounts = store.remember(counts, as: "unread", in: router.lifetime)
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
  public var openFolderID: Folder.ID? {
    guard let id = (router.route(in: .content) as? MessageListRoute)?.folderID else { return nil }
    return store.select(\.mailbox).select(id: id, in: \.folders).value?.id
  }
  /// A switch that takes the app offline.
  public var isOnline: Bool {
    get { store.lifetime.clock.device.isOnline }
    set { store.lifetime.clock.device.isOnline = newValue }
  }

  /// Whether the server has yet to confirm a folder, or its new name.
  public func isPending(_ id: Folder.ID) -> Bool { store.state.mailbox.status(of: id, in: \.folders) == .pending }

  /// The number on a folder's badge.
  public func unreadCount(in id: Folder.ID) -> Int { folders[id: id]?.unreadCount ?? unreadCounts.value[id] ?? 0 }

  /// Shows a folder's messages.
  public func open(_ id: Folder.ID) { router.show(MessageListRoute(folderID: id), in: .content) }

  /// Asks for a name, and makes a folder.
  public func addFolder() {
    router.lifetime.run { [self] in
      if let name = await askForName("New Folder", of: nil) { store.dispatch(action: AddFolder(name: name)) }
    }
  }

  /// Asks for a folder's new name, and renames it.
  public func rename(_ id: Folder.ID) {
    router.lifetime.run { [self] in
      let folder = store.select(\.mailbox).select(id: id, in: \.folders)
      guard let name = await askForName("Rename Folder", of: folder), let folder = folder.value, name != folder.name
      else { return }
      store.dispatch(action: Edit.rename(folder, to: name))
    }
  }

  /// Opens a draft, or a new message.
  public func compose(_ id: Draft.ID = UUID(), inNewWindow: Bool = false) {
    router.compose(id, inNewWindow: inNewWindow, dispatcher: store.dispatcher)
  }

  /// Offers the other account, and to log out.
  public func showAccounts() { router.present(AccountsRoute()) }

  /// Checks for mail, and returns when that is done.
  public func refresh() async { await mail.checkForMail(telling: store.dispatcher) }

  /// Asks until the name is one that is free, or the user gives up.
  private func askForName(_ title: String, of folder: CurrentValue<Folder?>?) async -> String? {
    var name = folder?.value?.name ?? ""
    var problem: String?
    repeat {
      let fields = [AlertField("Name", text: name)]
      guard let typed = await router.prompt(title, message: problem, fields: fields, about: folder?.value?.id) else {
        return nil
      }
      name = typed[0].trimmed
      let isTaken = folders.contains { $0.id != folder?.value?.id && $0.name == name }
      problem = name.isEmpty ? "A folder needs a name." : isTaken ? "Another folder has that name." : nil
    } while problem != nil
    return name
  }
}

import Foundation
import Observation
import ReMVVM

/// The first screen.
public struct FoldersRoute: Route {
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

  /// The folders, in order.
  public var folders: Entities<Folder> { store.select(\.mailbox.folders).value }
  /// The drafts that the user can go on with.
  public var drafts: Entities<Draft> { store.select(\.drafts).value }
  /// The messages that are waiting to be sent.
  public var outbox: Entities<Draft> { store.select(\.outbox).value }

  /// The number on a folder's badge.
  public func unreadCount(in id: Folder.ID) -> Int { unreadCounts.value[id] ?? 0 }

  /// Shows a folder's messages.
  public func open(_ id: Folder.ID) { router.push(MessageListRoute(folderID: id)) }

  /// Asks for a folder's new name, and renames it.
  public func rename(_ id: Folder.ID) {
    router.lifetime.run { [self] in
      guard let name = await router.present(RenameFolderRoute(folderID: id)), let folder = folders[id: id] else {
        return
      }
      store.dispatch(action: EditAction.make(.rename(folder, to: name)))
    }
  }

  /// Opens a draft, or a new message.
  public func compose(_ id: Draft.ID = UUID()) { router.compose(id, dispatcher: store.dispatcher) }

  /// Checks for mail, and returns when that is done.
  public func refresh() async { await store.dispatcher.dispatchAndWait(action: RefreshAction.start) }
}

import Foundation
import Observation
import ReMVVMSearch
import ReMVVMSync

/// The messages of one folder.
public struct MessageListRoute: Route, Codable {
  /// The folder to show.
  public let folderID: Folder.ID
  /// Where a paged list starts, if not at its top.
  var start: MailCursor?
}

/// A folder's messages in day sections, and what can be done to those that are selected. It closes if the folder goes.
@MainActor @Observable public final class MessageListModel {
  /// The search text and the unread switch.
  public var filter = MessageFilter()
  /// The selected messages. One that leaves the list leaves the selection.
  public var selection: Set<Message.ID> = []

  package let pager: MailPager?
  private let router: Router<MessageListRoute>
  private let store: Store<MailState>
  private let outbox: MailOutbox
  private let folder: CurrentValue<Folder?>
  private let allRows: CurrentValue<Entities<MessageRow>>
  private let total: CurrentValue<Int>
  private let calendar: Calendar

  // These are lazy because they need `self`. The filter comes after the sort, so typing sorts nothing.
  /// The rows that pass the filter, newest first.
  @ObservationIgnored public private(set) lazy var rows: CurrentValue<Entities<MessageRow>> =
    allRows
    .inBackground().searchRows(for: CurrentValue(self, \.filter.searchText)) { "\($0.sender) \($0.subject)" }
    .inBackground().filterRows(by: CurrentValue(self, \.filter.isUnreadOnly)) { row, isUnreadOnly in
      !(isUnreadOnly && row.isRead)
    }
  /// The same rows in sections. A section's id is the start of its day.
  @ObservationIgnored public private(set) lazy var days: CurrentValue<Entities<RowGroup<Date, MessageRow>>> =
    rows.inBackground().groupRows { [calendar] in
      calendar.startOfDay(for: $0.date)
    }

  init(
    router: Router<MessageListRoute>, store: Store<MailState>, outbox: MailOutbox, folder: CurrentValue<Folder?>,
    messages: CurrentValue<Entities<Message>>,
    pager: MailPager?, calendar: Calendar
  ) {
    self.router = router
    self.store = store
    self.outbox = outbox
    self.folder = folder
    self.pager = pager
    self.calendar = calendar
    let joined =
      messages
      .inBackground().sortRows { $0.date > $1.date }
      .inBackground().joinRows(store.select(\.mailbox.contacts), on: \.senderID) { MessageRow($0, from: $1) }
    allRows = store.remember(joined, as: "rows", in: router.lifetime)
    total = store.remember(joined.select(\.count), as: "count", in: router.lifetime)
    folder.subscribe(in: router.lifetime) { if $0 == nil { router.close() } }
    rows.subscribe(in: router.lifetime) { rows in
      self.selection = self.selection.filter(rows.contains(id:))
    }
  }

  /// The folder's name.
  public var title: String { folder.value?.name ?? "" }
  /// How many messages pass the filter. At launch it is known before they have all loaded.
  public var count: Int { filter == MessageFilter() ? total.value : rows.value.count }
  /// The message to highlight.
  public var openMessageID: Message.ID? { (router.route(in: .detail) as? MessageRoute)?.id }

  /// Whether more messages are on their way.
  public var isLoading: Bool {
    rows.isBuilding || pager?.status.value.isBusy == true || pager?.previousStatus.value.isBusy == true
  }

  /// Whether the server has yet to confirm a change to a message.
  public func isPending(_ id: Message.ID) -> Bool {
    store.select(\.mailbox).select { $0.status(of: id, in: \.messages) == .pending }.value
  }

  /// Call it as a row comes into view, so that the next page is loaded in time.
  public func didShow(_ id: Message.ID) { pager?.didShow(id) }

  /// Shows a message.
  public func open(_ id: Message.ID) { router.show(MessageRoute(id: id), in: .detail) }

  /// Shows a message in a window of its own.
  public func openInNewWindow(_ id: Message.ID) { router.present(MessageRoute(id: id), as: .window) }

  /// Opens a new message.
  public func compose() { router.compose(UUID(), inNewWindow: false, dispatcher: store.dispatcher) }

  /// Checks for mail, and returns when that is done.
  public func refresh() async {
    let pages = pager?.refresh()
    await outbox.checkForMail(telling: store.dispatcher)
    await pages?.wait()
  }

  /// Marks the selected messages as read or unread.
  public func markSelection(asRead isRead: Bool) {
    editSelection { .mark($0, asRead: isRead) }
  }

  /// Asks for a folder in a popover from the view named "move", and moves the selected messages there.
  public func moveSelection() {
    guard !selection.isEmpty else { return }
    router.lifetime.run { [self] in
      let picker = FolderPickerRoute(excludedID: self.folder.value?.id)
      guard let folder = await router.present(picker, as: .popover(from: "move", detents: [.medium])) else { return }
      editSelection { .move($0, to: folder) }
    }
  }

  /// Asks, in a dialog from the view named "delete", whether to delete the selected messages.
  public func deleteSelection() {
    guard !selection.isEmpty else { return }
    router.lifetime.run { [self] in
      let delete = AlertButton("Delete", role: .destructive)
      let choice = await router.choose("Delete \(selection.counted)?", among: [delete], from: "delete") { $0 }
      if choice == delete { editSelection { .delete($0) } }
    }
  }

  private func editSelection(_ edit: (Set<Message.ID>) -> Edit) {
    guard !selection.isEmpty else { return }
    store.dispatch(action: edit(selection))
    selection = []
  }
}

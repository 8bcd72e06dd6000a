import Observation
import ReMVVMSync

/// One message.
public struct MessageRoute: Route, Codable {
  /// The message to show.
  public let id: Message.ID
}

/// Shows a message and marks it as read. It closes if the message is deleted.
@MainActor @Observable public final class MessageModel {
  private let router: Router<MessageRoute>
  private let store: Store<MailState>
  private let selected: CurrentValue<Message?>

  init(router: Router<MessageRoute>, store: Store<MailState>) {
    self.router = router
    self.store = store
    selected = store.select(\.mailbox.messages).select(id: router.route.id)
    if let message, !message.status.isRead { store.dispatch(action: Edit.open(message.id)) }
    selected.subscribe(in: router.lifetime) { message in
      if message?.status.isDeleted ?? true { router.close() }
    }
  }

  /// The message, or `nil` if the server no longer has it.
  public var message: Message? { selected.value }

  /// The sender's name, or the address if it is not in the contacts.
  public var sender: String {
    guard let id = message?.senderID else { return "" }
    return store.select(\.mailbox.contacts).select(id: id).value?.name ?? message?.senderName ?? id
  }

  /// Marks the message as unread, and closes it.
  public func markUnread() {
    store.dispatch(action: Edit.mark([router.route.id], asRead: false))
    router.close()
  }
}

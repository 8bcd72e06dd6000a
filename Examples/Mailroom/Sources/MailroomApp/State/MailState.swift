import ReMVVMSync

/// The state that Mailroom's screens share.
public struct MailState {
  /// Whose mail it is, or `nil` while nobody is signed in.
  public internal(set) var account: Account?
  /// The server's mail, with the user's changes on top.
  public internal(set) var mailbox = Synced(Mailbox())
  /// Unsent messages that the user can still edit.
  public internal(set) var drafts = Entities<Draft>()
  /// What the user has last been told, while it is shown.
  public internal(set) var toast: Toast?

  /// How far a paged server's changes have been followed.
  var serverState: String?
  var history = History()

  /// Messages that are waiting to be sent, oldest first.
  public var outbox: Entities<Draft> { Entities(mailbox.changes.compactMap { ($0.mutation as? SendMail)?.draft }) }

  @MainActor static var reducer: AnyReducer<MailState> {
    AnyReducer(with: [
      EditReducer.any, HistoryReducer.any, DraftReducer.any, SendReducer.any, ToastReducer.any, LoadReducer.any,
      MailEventReducer.any,
    ])
  }
}

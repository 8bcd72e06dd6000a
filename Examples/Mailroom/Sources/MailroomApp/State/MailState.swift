import ReMVVM

/// The state that Mailroom's screens share.
public struct MailState {
  /// Whose mail it is, or `nil` while nobody is signed in.
  public internal(set) var account: Account?
  /// What the user sees: `confirmed`, with the pending edits applied in order.
  public internal(set) var mailbox = Mailbox()
  /// Unsent messages that the user can still edit.
  public internal(set) var drafts = Entities<Draft>()
  /// Messages that are waiting to be sent, oldest first.
  public internal(set) var outbox = Entities<Draft>()

  /// The mailbox as the server is known to have it.
  var confirmed = Mailbox()
  /// Edits that the server has yet to accept or refuse, oldest first.
  var pendingEdits = Entities<Edit>()
  /// What the server has confirmed since the current refresh began, or `nil` if there is no refresh.
  var confirmedDuringRefresh: [Change]?

  var history = History()
  var connection = Connection()
  var toast: Toast?

  @MainActor static var reducer: AnyReducer<MailState> {
    AnyReducer(with: [
      EditReducer.any, RefreshReducer.any, DraftReducer.any, ToastReducer.any, LoadReducer.any,
      ConnectionReducer.any.at(\.connection),
    ])
  }
}

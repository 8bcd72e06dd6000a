import Foundation
import ReMVVM

/// The whole app but its views. A front end keeps one for as long as it runs, and shows its navigator.
///
///     let app = Mailroom(server: SimulatedServer(mailbox: .sample(count: 100_000, until: .now)))
@MainActor public final class Mailroom {
  /// The state that the screens share.
  public let store: Store<MailState>
  /// The screens, starting with the folders.
  public let navigator: Navigator
  /// The model for what is shown over every screen.
  public let status: StatusModel

  /// Starts the app from `state`, and checks for mail. The calendar decides where each day's section begins.
  public init(server: SimulatedServer, state: MailState = MailState(), calendar: Calendar = .current) {
    let session = Session(server: server)
    store = Store(
      with: state, reducer: MailState.reducer, middleware: [RefreshMiddleware(session: session), RetryMiddleware()])
    navigator = Navigator(store: store, routes: .mailroom(store, calendar: calendar), showing: .stack(FoldersRoute()))
    status = StatusModel(store: store)

    store.followConnection(to: server)
    store.sendPendingEdits(with: session)
    store.sendOutbox(with: session)
    store.hideToastsAfterAWhile()
  }
}

import Foundation
import ReMVVMSQLite

/// The whole app but its views. A front end keeps one for as long as it runs, and shows its navigator.
///
///     let server = SimulatedServer(mailbox: .sample(count: 100_000, until: .now))
///     let app = Mailroom(server: server, storage: Mailroom.database(in: folder))
///     await app.load()
@MainActor public final class Mailroom {
  /// The state that the screens share.
  public let store: Store<MailState>
  /// The screens, starting with the folders.
  public let navigator: Navigator
  /// The model for what is shown over every screen.
  public let status: StatusModel

  private let saved: Persistence<MailState>

  /// Starts the app from what was saved, and checks for mail. The calendar decides where each day's section begins.
  public init(server: SimulatedServer, storage: any StateStorage, calendar: Calendar = .current) {
    let (session, failures) = (Session(server: server), PushSignal<PersistenceError>())
    saved = Persistence(in: storage, slices: MailState.savedSlices) { failures.send($0) }
    store = Store(
      with: MailState(), reducer: MailState.reducer,
      middleware: [RefreshMiddleware(session: session), RetryMiddleware()], loading: saved)
    navigator = Navigator(store: store, routes: .mailroom(store, calendar: calendar), showing: .stack(FoldersRoute()))
    status = StatusModel(store: store)

    store.followConnection(to: server)
    store.sendPendingEdits(with: session)
    store.sendOutbox(with: session)
    store.hideToastsAfterAWhile()
    failures.subscribe(in: store.lifetime) { [dispatcher = store.dispatcher] in
      dispatcher.dispatch(action: ToastAction.show($0.description))
    }
  }

  /// The app's database in a folder.
  public static func database(in folder: URL) -> any StateStorage {
    SQLiteStorage(folder.appending(path: "mail.sqlite"))
  }

  /// Returns once the saved mail is shown. Call it at launch, and whenever the app comes to the front.
  public func load() async {
    do { try await saved.load(ifDamaged: .keepReadableSlices) } catch { show(error) }
  }

  /// Saves the latest changes. Call it before the app exits or is suspended.
  public func flush() async {
    do { try await saved.flush() } catch { show(error) }
  }

  private func show(_ error: PersistenceError) { store.dispatch(action: ToastAction.show(error.description)) }
}

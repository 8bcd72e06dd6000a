import Foundation
import ReMVVMLinks
import ReMVVMSQLite

/// The whole app but its views. A front end keeps one for as long as it runs, and shows its windows.
///
///     let app = Mailroom.sample(count: 100_000, in: folder)
///     await app.load()
@MainActor public final class Mailroom {
  /// The state that the screens share.
  public let store: Store<MailState>
  /// The open windows. There are none until the first load is over.
  public let windows: Windows
  /// The server, which has the offline switch.
  public let server: SimulatedServer
  /// The model for what is shown over every screen.
  public let status: StatusModel

  private let saved: Persistence<MailState>
  private let links: Links

  /// Starts the app from what was saved, and checks for mail. The calendar decides where each day's section begins.
  public init(
    server: SimulatedServer, storage: any StateStorage, calendar: Calendar = .current, allowsSeveralWindows: Bool = true
  ) {
    let session = Session(server: server)
    saved = Persistence(in: storage, slices: MailState.savedSlices, dispatchOnError: { ToastAction.show("\($0)") })
    store = Store(
      with: MailState(), reducer: MailState.reducer,
      middleware: [RefreshMiddleware(session: session), RetryMiddleware()], loading: saved)
    windows = Windows(store: store, routes: .mailroom(store, calendar: calendar), allowsSeveral: allowsSeveralWindows) {
      .stack(FoldersRoute())
    }
    self.server = server
    links = .mailroom(store)
    status = StatusModel(store: store)

    store.followConnection(to: server)
    store.sendPendingEdits(with: session)
    store.sendOutbox(with: session)
    store.hideToastsAfterAWhile()
    saved.attach(windows, routes: Routes.saved)
  }

  /// The app's database in a folder.
  public static func database(in folder: URL) -> any StateStorage {
    SQLiteStorage(folder.appending(path: "mail.sqlite"))
  }

  /// Returns once the saved mail is shown. Call it at launch, and whenever the app comes to the front.
  public func load() async {
    do { try await saved.load(ifDamaged: .keepReadableSlices) } catch { show(error) }
    if windows.front == nil { windows.openWindow() }
  }

  /// Shows the message of `mailroom://messages/ID` in the front window, or says why it cannot.
  public func open(_ link: URL) async {
    await load()
    // The message may be newer than the last check for mail.
    if (try? links.destination(for: link)) == nil {
      await store.dispatcher.dispatchAndWait(action: RefreshAction.start)
    }
    do { windows.open(try links.destination(for: link)) } catch { show(error) }
  }

  /// Saves the latest changes. Call it before the app exits or is suspended.
  public func flush() async throws { try await saved.flush() }

  private func show(_ error: any Error) { store.dispatch(action: ToastAction.show("\(error)")) }
}

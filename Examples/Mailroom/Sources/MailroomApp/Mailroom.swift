import Foundation
import ReMVVMLinks
import ReMVVMSQLite
import ReMVVMSync

/// The whole app but its views. A front end keeps one for as long as it runs, and shows its windows.
///
///     let app = Mailroom.sample(count: 100_000, in: folder)
///     await app.windows.start()
@MainActor public final class Mailroom {
  /// The state that the screens share.
  public let store: Store<MailState>
  /// The open windows. There are none until there is saved mail to show.
  public let windows: Windows
  /// The model for what is shown over every screen.
  public let status: StatusModel

  /// What keeps each account's state between launches.
  public let saved: Persistence<MailState>

  package let outbox: Outbox<MailState, Mailbox>
  package let paged: PagedMail?
  private let links: Links

  /// Starts the app from what was saved, and checks for mail.
  ///
  /// - Parameters:
  ///   - server: The server of both accounts.
  ///   - storage: Gives the storage of an account, or of "device" for the list of accounts.
  ///   - calendar: Decides where each day's section begins.
  ///   - allowsSeveralWindows: `false` on a phone.
  public init(
    server: any MailServer, storage: @escaping @MainActor (String) -> any StateStorage = inMemory(),
    calendar: Calendar = .current, allowsSeveralWindows: Bool = true
  ) {
    saved = Persistence(
      in: storage("device"), accounts: Accounts(startingWith: Account.personal.id, storage: storage),
      slices: MailState.savedSlices, migrations: MailState.migrations, ifDamaged: .keepReadableSlices,
      dispatchOnError: { ToastAction.show("\($0)") })
    store = Store(with: MailState(), reducer: MailState.reducer, loading: saved)
    outbox = .mailroom(store, server: server)
    paged = (server as? any PagedMailServer).map { [store, outbox] in PagedMail($0, store: store, outbox: outbox) }
    let routes = Routes.mailroom(
      store, outbox: outbox, paged: paged, saved: saved, deliversMail: server.deliversMail, calendar: calendar)
    windows = Windows(
      store: store, routes: routes, allowsSeveral: allowsSeveralWindows, user: { [saved] in saved.account },
      signedOut: .stack(AccountsRoute()), root: { .stack(FoldersRoute()) })
    links = .mailroom(store)
    status = StatusModel(store: store)

    store.hideToastsAfterAWhile()
    saved.attach(windows, routes: Routes.saved)
  }

  /// The app's databases in a folder.
  public static func databases(in folder: URL) -> @MainActor (String) -> any StateStorage {
    { SQLiteStorage(folder.appending(path: $0 == Account.personal.id ? "mail.sqlite" : "\($0).sqlite")) }
  }

  /// Storages that last as long as the closure, for tests and previews.
  public static func inMemory() -> @MainActor (String) -> any StateStorage {
    let storages = Dictionary(uniqueKeysWithValues: Account.allCases.map { ($0.id, MemoryStorage()) })
    return { [device = MemoryStorage()] in storages[$0] ?? device }
  }

  /// Shows the message of a link such as `mailroom://messages/7` in the front window, or says why it cannot.
  public func open(_ link: URL) async {
    await windows.start()
    do {
      if (try? links.destination(for: link)) == nil {
        // The message may be newer than the last check for mail, or in no page that is loaded.
        if let paged, link.host() == "server" {
          try await paged.load(remoteID: link.lastPathComponent)
        } else {
          await outbox.checkForMail(telling: store.dispatcher)
        }
      }
      windows.open(try links.destination(for: link))
    } catch {
      store.dispatch(action: ToastAction.show("\(error)"))
    }
  }
}

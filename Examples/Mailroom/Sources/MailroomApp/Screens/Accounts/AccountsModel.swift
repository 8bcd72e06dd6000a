import Observation
import ReMVVMPersistence

/// The list of accounts: a sheet, or the whole window while nobody is signed in.
public struct AccountsRoute: Route {}

/// Signs in, switches and logs out. The library then replaces the state and every screen.
@MainActor @Observable public final class AccountsModel {
  private let router: Router<AccountsRoute>
  private let store: Store<MailState>
  private let saved: Persistence<MailState>

  init(router: Router<AccountsRoute>, store: Store<MailState>, saved: Persistence<MailState>) {
    self.router = router
    self.store = store
    self.saved = saved
  }

  /// The account that is in use, if any.
  public var current: Account? { store.select(\.account).value }

  /// Shows an account's mail, as the user left it.
  public func choose(_ account: Account) {
    guard account != current else { return close() }
    router.lifetime.run { [saved] in
      try await saved.switchAccount(to: account.id)
    } catch: { [router] in
      router.alert("The account could not be opened", message: "\($0)")
    }
  }

  /// Removes the account's mail from this device, after asking.
  public func logOut() {
    router.lifetime.run { [router, saved] in
      let logOut = AlertButton("Log Out", role: .destructive)
      let warning = "Drafts, and whatever has not been sent, are deleted."
      // The screen has gone by the time that this fails, so the failure becomes a toast.
      if await router.alert("Log Out?", message: warning, buttons: [logOut, .cancel]) == logOut {
        try await saved.logOut()
      }
    }
  }

  /// Closes the sheet.
  public func close() { router.close() }
}

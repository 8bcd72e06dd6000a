extension Persistence {
  /// The account that is in use, or `nil` if nobody is signed in or the first load is not over. It can be observed.
  public var account: String? { accountList?.current }

  /// The accounts that have been switched to and not logged out of, the oldest first. It can be observed.
  public var signedInAccounts: [String] { accountList?.all ?? [] }

  private var accountList: AccountList? {
    saver?.accountChanges.value
    return saver?.accountList
  }

  /// Saves the account that is in use, and moves the store to another, or with `nil` to where nobody is signed in.
  ///
  ///     try await saved.switchAccount(to: user.id)
  ///
  /// The state becomes what a launch of that account would give, except for the parts that ``Accounts`` shares. Every
  /// screen ends, the caller's too, and each window then shows its root and the account's saved screens. What began before
  /// the switch, other than the caller, can change only the shared parts afterwards.
  ///
  /// If it throws, the store stays with the account that it had. It waits even if the task is cancelled. The next launch
  /// starts with the same account.
  public func switchAccount(to account: String?) async throws(PersistenceError) {
    let saver = try saver(for: "`switchAccount`")
    guard settings.accounts != nil, account?.isEmpty != true else {
      let problem =
        settings.accounts == nil ? "the persistence was made without `accounts`" : "an account's id is empty"
      throw saver.error(PersistenceFailure(.storage, problem), "switch from")
    }
    try await saver.runAndWait("switch from") { _ in { try saver.switchAccount(to: account, in: $0) } }
    Origin.current?.enterNewEra()
  }

  /// Clears the account that is in use, forgets it, and switches to where nobody is signed in.
  ///
  /// The store has left the account even if this throws. What could not be erased is tried again while the app runs.
  public func logOut() async throws(PersistenceError) {
    let saver = try saver(for: "`logOut`")
    let session = saver.session
    session.isLoggedOut = true
    let erase = saver.beginClear(where: nil)
    defer { Origin.current?.enterNewEra() }
    try await saver.runAndWait("clear") { _ in { try saver.logOut(of: session, erasing: erase, in: $0) } }
  }
}

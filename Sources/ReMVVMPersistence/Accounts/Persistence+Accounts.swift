extension Persistence {
  /// The account that is in use, or `nil` if nobody is signed in or the first load is not over. It can be observed.
  public var account: String? {
    saver?.accountChanges.value
    return saver?.account
  }

  /// The accounts that have been switched to and not logged out of, the oldest first. It can be observed.
  public var signedInAccounts: [String] {
    saver?.accountChanges.value
    return saver?.signedInAccounts ?? []
  }

  /// Saves the account that is in use, and moves the store to another, or with `nil` to where nobody is signed in.
  ///
  ///     try await saved.switchAccount(to: user.id)
  ///
  /// The state becomes what a launch of that account would give, except for the parts that ``Accounts`` shares. Every
  /// screen ends, the caller's too, and each window then shows its root and the account's saved screens. What began before
  /// the switch, other than the caller, can change only the shared parts afterwards, and cannot switch or log out.
  ///
  /// Switches and logouts happen in the order of their calls. If one throws, the store stays with the account that it had.
  /// It waits even if the task is cancelled. The next launch starts with the same account.
  public func switchAccount(to account: String?) async throws(PersistenceError) {
    let saver = try saver(for: "`switchAccount`")
    guard settings.accounts != nil, account?.isEmpty != true else {
      let problem =
        settings.accounts == nil ? "the persistence was made without `accounts`" : "an account's id is empty"
      throw saver.error(PersistenceFailure(.storage, problem), "switch from")
    }
    try saver.checkCallerIsNotLate(to: "switch from")
    try await saver.runAndWait("switch from") { _ in { try saver.switchAccount(to: account, in: $0) } }
    Origin.current?.enterNewEra()
  }

  /// Clears an account and forgets it. If that is the one in use, the store switches to where nobody is signed in.
  ///
  /// The store leaves the account even if it cannot be erased. That is then thrown, and tried again while the app runs.
  ///
  /// - Parameter account: By default, the one that is in use. If there is none, nothing happens.
  public func logOut(of account: String? = nil) async throws(PersistenceError) {
    let saver = try saver(for: "`logOut`")
    let isLate = saver.store?.isCallerFromEarlierAccount == true
    // The answer to a logout may well ask for it again.
    if isLate, account == nil, saver.hasAccounts, self.account == nil { return }
    if account == nil { try saver.checkCallerIsNotLate(to: "clear") }
    defer { if !isLate { Origin.current?.enterNewEra() } }
    try await saver.runAndWait("clear") { _ in { try saver.logOut(of: account, in: $0) } }
  }
}

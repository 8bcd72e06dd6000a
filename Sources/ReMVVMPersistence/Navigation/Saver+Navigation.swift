// What navigation asks of a saver. See `StoreSaver`.
extension Saver {
  var isLoading: Bool { launching != nil }
  var launchPhase: CurrentValue<LaunchPhase> { phase.readOnly }
  var awaitsData: Bool { isLoading || session.loadError?.isLockedDevice == true }
  var hasChangedSinceLoad: Bool { session.hasChangedSinceLoad }
  var account: String? { session.place.value.account }
  var signedInAccounts: [String] { accountList?.all ?? [] }

  func switchAccount(to account: String) async {
    do {
      try await runAndWait("switch from") { _ in { try self.switchAccount(to: account, in: $0) } }
      Origin.current?.enterNewEra()
    } catch {
      tell(error)
    }
  }
}

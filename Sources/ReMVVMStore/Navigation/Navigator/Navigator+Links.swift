// A veto cannot say no; it only does not proceed. So a link counts as declined when the screen is still open and:
//
// - the user has chosen the cancel button of the screen's alert, or
// - the work that awaited the screen's question has ended, or
// - the screen kept `proceed` for a while, and has now released it.
//
// A screen that asks nothing, as during a payment, keeps the link waiting.
extension Navigator {
  /// Goes to `destination`: closes the modals, selects its tab, and sets that tab's stack.
  ///
  /// It waits while that tab is not there, as before a login. If a screen that it would close vetoes, that screen is
  /// asked, and the link waits until it has closed. It is dropped if the user declines, or a new root comes first. It opens
  /// once. A later destination takes the place of one that waits.
  public func open(_ destination: Destination, fileID: StaticString = #fileID, line: UInt = #line) {
    send(.open(.init(destination: destination)), at: CallSite(fileID, line))
  }

  /// Drops the link that is waiting, if there is one, as when the user gives up on a login.
  public func cancelWaitingLink(fileID: StaticString = #fileID, line: UInt = #line) {
    send(.cancelLink(nil), at: CallSite(fileID, line))
  }

  func ask(_ veto: Veto, aboutLink link: NavigationID) {
    weak var kept: Lifetime?
    do {
      let attempt = Lifetime(clock: lifetime.clock)
      kept = attempt
      let entry = veto.entry
      veto.onAttempt(Command { [weak self] in withExtendedLifetime(attempt) { self?.send(.close(entry)) } })
    }
    kept?.onEnd { [weak self, entry = veto.entry] in self?.decline(link, heldBy: entry) }
  }

  /// Call from the task that has just been given the answer to a question of `entry`.
  func didAnswerQuestion(of entry: NavigationID) {
    guard let link = state.waitingLink, link.heldBy == entry else { return }
    Work.currentScope?.child { [weak self] in self?.decline(link.id, heldBy: entry) }
  }

  private func decline(_ link: NavigationID, heldBy entry: NavigationID) {
    // While the screen has a question up, the user has not decided yet.
    guard state.waitingLink?.heldBy == entry, !state.alerts.contains(where: { $0.owner == entry }),
      entries[entry]?.lifetime.isEnded == false
    else { return }
    send(.cancelLink(link))
  }
}

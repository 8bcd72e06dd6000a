/// Does what a link needs besides a change of state: it dispatches the link's action, and asks the screen that vetoes it.
///
/// A veto cannot say no; it only does not proceed. So a link counts as declined when the screen is still open and:
///
/// - the user has chosen the cancel button of the screen's alert, or
/// - the work that awaited the screen's question has ended, or
/// - the screen kept `proceed` for a while, and has now released it.
///
/// A screen that asks nothing, as during a payment, keeps the link waiting.
@MainActor final class LinkFollower {
  private struct Hold: Equatable {
    let link: NavigationID
    let entry: NavigationID
  }

  /// Set once the navigator exists. It owns this object.
  weak var navigator: Navigator?
  private var lastOpened: NavigationID?
  private var hold: Hold?
  /// The alerts of the screen that holds the link.
  private var questions: [NavigationID] = []

  init(startingAt state: NavigationState) {
    lastOpened = state.openedLink?.id
  }

  func follow(_ action: NavigationAction?) {
    guard let navigator else { return }
    let (state, previous) = (navigator.state, hold)
    hold = state.waitingLink.flatMap { link in link.isCopy ? nil : link.heldBy.map { Hold(link: link.id, entry: $0) } }
    if case .answerAlert(let id, let button) = action, button.role == .cancel, questions.contains(id), let hold {
      navigator.send(.close(hold.link))
    }
    questions = hold.map { hold in state.alerts.filter { $0.owner == hold.entry }.map(\.id) } ?? []
    if let hold, hold != previous { ask(about: hold, in: navigator) }

    if let link = state.openedLink, exchange(&lastOpened, with: link.id) != link.id { dispatchAction(of: link) }
    if case .open(let link) = action, !link.destination.navigates { dispatchAction(of: link) }
  }

  /// Call from the task that has just been given the answer to a question of `entry`.
  func didAnswerQuestion(of entry: NavigationID) {
    guard let hold, hold.entry == entry else { return }
    Work.currentScope?.child { [weak self] in self?.decline(hold) }
  }

  private func ask(about hold: Hold, in navigator: Navigator) {
    weak var kept: Lifetime?
    do {
      let attempt = Lifetime(clock: navigator.lifetime.clock)
      kept = attempt
      navigator.ask(hold.entry) { navigator in withExtendedLifetime(attempt) { navigator.send(.close(hold.entry)) } }
    }
    kept?.onEnd { [weak self] in self?.decline(hold) }
  }

  private func decline(_ declined: Hold) {
    // While the screen has a question up, the user has not decided yet.
    guard hold == declined, questions.isEmpty, let navigator,
      navigator.entries[declined.entry]?.lifetime.isEnded == false
    else { return }
    navigator.send(.close(declined.link))
  }

  private func dispatchAction(of link: NavigationState.Link) {
    if let action = link.destination.action { navigator?.provider.dispatcher.dispatch(action: action) }
  }
}

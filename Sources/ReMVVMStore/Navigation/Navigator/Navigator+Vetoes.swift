// A veto cannot say no; it only does not proceed. So the user counts as having refused when the screen has no question
// up, and:
//
// - they have chosen the cancel button of its alert, or
// - the work that awaited its question has ended, or
// - it kept `proceed` for a while, and has now released it.
extension Navigator {
  /// Set while a tap on a tab is handled, and in the work that this starts. What that closes, the user has closed.
  static let isInTabTap: TaskLocal<Bool> = TaskLocal(wrappedValue: false)

  package func tapSelectedTab(_ stack: NavigationID) {
    let tab = state.roots.first { $0.id == stack }
    for entry in tab?.entries.flatMap({ $0.flows + [$0] }) ?? [] { entries[entry.id]?.tabTaps.send(()) }
  }

  /// Asks about a request. Its caller, if it has one, waits for as long as the user may yet agree.
  func ask(_ veto: Veto, about request: NavigationAction) {
    let entry = request.entry.flatMap { $0.isAwaited ? $0.id : nil }
    let attempt = Attempt(asking: veto) { [weak self, vetoing = veto.entry] in
      // There is no point in opening a screen for a caller that has left.
      guard let entry, self?.isAwaited(entry) == false else { return self?.send(request) ?? () }
      self?.answers.giveUp(entry)
      self?.send(.close(vetoing))
    }
    guard let entry else { return }
    let giveUp: @MainActor () -> Void = { [answers] in if !attempt.isAgreed { answers.giveUp(entry) } }
    guard let kept = attempt.proceedLifetime else { return giveUp() }
    kept.onEnd(giveUp)
    onRefusal(by: veto, in: kept, giveUp)
  }

  /// Asks about a link, for as long as `wait` lasts. A screen that asks the user nothing, as during a payment, keeps the
  /// link waiting.
  func ask(
    _ veto: Veto, in wait: Lifetime, ifAgreed proceed: @escaping @MainActor () -> Void,
    ifRefused drop: @escaping @MainActor () -> Void
  ) {
    let attempt = Attempt(asking: veto, ifAgreed: proceed)
    onRefusal(by: veto, in: wait) { if !attempt.isAgreed { drop() } }
    attempt.proceedLifetime?.onEnd { [weak self, weak wait, entry = veto.entry] in
      if !attempt.isAgreed, wait?.isEnded == false { self?.entries.vetoes.refusals.send(entry) }
    }
  }

  /// Call from the task that has just been given the answer to a question of `entry`.
  func didAnswerQuestion(of entry: NavigationID) {
    guard entries.vetoes.hasAny(entry) else { return }
    Work.currentScope?.child { [weak self] in self?.entries.vetoes.refusals.send(entry) }
  }

  private func onRefusal(by veto: Veto, in wait: Lifetime, _ action: @escaping @MainActor () -> Void) {
    entries.vetoes.refusals.subscribe(in: wait) { [weak self, vetoing = veto.entry] entry in
      guard let self, entry == vetoing, entries[entry]?.lifetime.isEnded == false,
        !state.alerts.contains(where: { $0.owner == entry })
      else { return }
      action()
    }
  }
}

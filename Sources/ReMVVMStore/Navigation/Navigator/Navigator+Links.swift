/// What a navigator keeps while a link waits.
struct LinkWait {
  /// Long enough for a login with a code by mail, and short enough that the user still expects the link.
  static let limit: Duration = .seconds(15 * 60)

  let link: NavigationID
  /// Ends when the link has opened or been dropped.
  let lifetime: Lifetime
  var isSwitchingAccount: Bool = false
}

extension Navigator {
  /// Goes to `destination`: closes the modals, selects its tab, and sets that tab's stack.
  ///
  /// It waits while that tab is not there, as before a login, while the saved state is loading, and under a lock. If a
  /// screen that it would close vetoes, that screen is asked, and the link waits until it has closed. A waiting link is
  /// dropped if the user declines or logs out, if a later one comes, and after 15 minutes. It opens once.
  public func open(_ destination: Destination, fileID: StaticString = #fileID, line: UInt = #line) {
    if let account = destination.account, provider.store?.saver?.hasAccounts != true {
      return Misuse.report(
        "A link leads to the account \"\(account)\", but the store has no accounts, so it was dropped.",
        remedy: "Make the `Persistence` with `accounts:`.",
        at: CallSite(fileID, line))
    }
    guard linkAfterSwitch == nil || !destination.navigates else {
      linkAfterSwitch = destination
      return
    }
    send(.open(.init(to: destination)), at: CallSite(fileID, line))
  }

  /// Drops the link that is waiting, if there is one, as when the user gives up on a login.
  public func cancelWaitingLink(fileID: StaticString = #fileID, line: UInt = #line) {
    send(.cancelLink(nil), at: CallSite(fileID, line))
  }

  /// An app that sets its roots itself does not say which is a logout's. A link's action must not run then, since it may
  /// sign the user in again.
  func dropLinkIfLoggingOut(to root: NavigationState) {
    if !exchange(&hasStarted, with: true), windows == nil, provider.store?.pipeline.queue.isRunning == false {
      signedOutRoot = state
    }
    guard let signedOutRoot, root.hasSameRoots(as: signedOutRoot), !state.hasSameRoots(as: root),
      let link = state.waitingLink, link.action != nil
    else { return }
    send(.cancelLink(link.id))
  }

  /// Call after each action.
  func followWaitingLink() {
    let link = state.waitingLink
    if link?.id != linkWait?.link {
      linkWait.take()?.lifetime.end()
      guard let id = link?.id else { return }
      linkWait = LinkWait(link: id, lifetime: lifetime.child())
      linkWait?.lifetime.scope.schedule(after: LinkWait.limit, kind: .endless, canceller(of: id))
    }
    guard let link, let account = link.destination.account, let wait = linkWait, !wait.isSwitchingAccount,
      let saver = provider.store?.saver, !saver.awaitsData, !state.isLocked, saver.account != account,
      saver.signedInAccounts.contains(account)
    else { return }
    linkWait?.isSwitchingAccount = true
    switchAccount(to: account, for: link, in: wait.lifetime, agreed: [])
  }

  func ask(_ veto: Veto, aboutLink link: NavigationID) {
    guard let wait = linkWait?.lifetime else { return }
    let entry = veto.entry
    ask(veto, in: wait, ifAgreed: { [weak self] in self?.send(.close(entry)) }, ifRefused: canceller(of: link))
  }

  /// Dispatches a link's action while its screens are not built yet. If that brings a new root, as a change of user does,
  /// the link opens again there.
  func dispatchAction(of link: NavigationState.Link, openedIn stack: NavigationID) {
    var link = link
    if let action = link.action.take() { provider.dispatcher.dispatch(action: action) }
    whenIdle { [weak self, link] in
      guard let self else { return }
      unfinishedLinkActions -= 1
      buildScreens()
      guard !state.roots.contains(where: { $0.id == stack }), state.indexOfRoot(link.destination.root) != nil else {
        return
      }
      Origin.with(nil) { send(.open(link)) }
    }
  }

  /// A switch ends the screens of every window, so each that vetoes is asked in turn.
  private func switchAccount(
    to account: String, for link: NavigationState.Link, in wait: Lifetime, agreed: Set<NavigationID>
  ) {
    guard !wait.isEnded else { return }
    for window in (windows?.navigators ?? [self]).reversed() {
      let veto = withoutTracking { window.entries.vetoes.topmost(in: window.state) { !agreed.contains($0) } }
      guard let veto else { continue }
      let question = wait.child()
      question.onEnd { [weak self, entry = veto.entry] in
        self?.switchAccount(to: account, for: link, in: wait, agreed: agreed.union([entry]))
      }
      veto.lifetime.onEnd(question.end)
      window.bringToFront()
      return window.ask(veto, in: question, ifAgreed: question.end, ifRefused: canceller(of: link.id))
    }
    send(.cancelLink(link.id))
    linkAfterSwitch = link.destination
    _ = Origin.with(nil) {
      lifetime.run { [weak self, saver = provider.store?.saver] in
        await saver?.switchAccount(to: account)
        guard let self, let latest = linkAfterSwitch.take(), saver?.account == account else { return }
        if let windows { windows.open(latest) } else { open(latest) }
      }
    }
  }

  private func canceller(of link: NavigationID) -> @MainActor () -> Void {
    { [weak self] in if self?.state.waitingLink?.id == link { self?.send(.cancelLink(link)) } }
  }
}

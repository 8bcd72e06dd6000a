extension Router {
  /// Prevents the user, and deep links, from closing this screen or flow while `condition` is `true`.
  ///
  ///     router.vetoDismissal(while: { self.hasChanges }) { proceed in self.askToDiscard(ifYes: proceed) }
  ///
  /// ``close(fileID:line:)``, ``finish(with:fileID:line:)`` and a new root are not vetoed, but a modal that vetoes
  /// stays when a screen under it closes. Both closures are released when the screen closes, so they may capture its
  /// model strongly.
  ///
  /// - Parameters:
  ///   - condition: Whether to veto. It may read `@Observable` properties and current values, and a gesture or a link
  ///     straight after an edit sees the edit.
  ///   - onAttempt: Called each time the user or a link is refused. Call `proceed` to carry out the refused attempt.
  public func vetoDismissal(
    while condition: @escaping @MainActor () -> Bool,
    onAttempt: @escaping @MainActor (_ proceed: Command<Void>) -> Void = { _ in }
  ) {
    navigator?.entries.vetoes.add(Veto(entry: id, lifetime: lifetime, isActive: condition, onAttempt: onAttempt))
  }

  /// Prevents the user, and deep links, from closing this screen or flow while a current value is `true`.
  ///
  /// In all else it is the same as the form that takes a closure.
  public func vetoDismissal(
    while condition: some CurrentValueProtocol<Bool>,
    onAttempt: @escaping @MainActor (_ proceed: Command<Void>) -> Void = { _ in }
  ) {
    vetoDismissal(while: { [value = condition.readOnly] in value.value }, onAttempt: onAttempt)
  }

  /// Closes this screen or flow as the user would, as for a Cancel button. If a screen vetoes, it is asked instead.
  public func askToClose(fileID: StaticString = #fileID, line: UInt = #line) {
    send(.userClosed(id), at: CallSite(fileID, line))
  }

  /// A plain `Bool` would never change.
  @available(*, unavailable, message: "Pass a closure, so that it follows the model: `while: { self.hasChanges }`.")
  public func vetoDismissal(while condition: Bool, onAttempt: (_ proceed: Command<Void>) -> Void = { _ in }) {}
}

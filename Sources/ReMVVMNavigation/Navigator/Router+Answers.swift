extension Router {
  /// Pushes a screen or a flow, and waits for its answer.
  ///
  /// It returns exactly once, however the screen or flow ends, and the navigation state has changed by then. Cancelling
  /// the awaiting task closes the screen or flow.
  ///
  /// - Returns: The answer that it finished with, or `nil` if it ended in any other way or was not opened.
  public func push<Next: AnsweringRoute>(
    _ route: Next, fileID: StaticString = #fileID, line: UInt = #line
  ) async -> Next.Answer? {
    guard let source = sourceEntry(toOpen: route) else { return nil }
    return await answer(to: .push(.init(route, isAwaited: true), from: source), at: CallSite(fileID, line))
  }

  /// Presents a screen or a flow in a modal, and waits for its answer.
  ///
  ///     if let language = await router.present(LanguagesRoute()) { show(language) }
  ///
  /// It returns exactly once, however the screen or flow ends, and the navigation state has changed by then. Cancelling
  /// the awaiting task closes the screen or flow.
  ///
  /// - Returns: The answer that it finished with, or `nil` if it ended in any other way or was not opened.
  public func present<Next: AnsweringRoute>(
    _ route: Next, as style: ModalStyle = .sheet, fileID: StaticString = #fileID, line: UInt = #line
  ) async -> Next.Answer? {
    guard let source = sourceEntry(toOpen: route) else { return nil }
    let modal = NavigationState.Modal(.init(route, isAwaited: true), as: style)
    return await answer(to: .present(modal, from: source), at: CallSite(fileID, line))
  }

  /// Shows an alert, and waits for the user's choice.
  ///
  /// Alerts are shown one at a time, in order, and are removed when their screen closes. A duplicate of an alert that
  /// this screen has already queued is not shown.
  ///
  /// - Returns: The chosen button, or `nil` if the alert was removed without an answer.
  @discardableResult
  public func alert(
    _ title: String, message: String? = nil, buttons: [AlertButton] = [.ok], fileID: StaticString = #fileID,
    line: UInt = #line
  ) async -> AlertButton? {
    let site = CallSite(fileID, line)
    return await answer(
      to: .alert(.init(owner: id, title: title, message: message, buttons: buttons, at: site)), at: site)
  }

  /// Shows an alert with one button, and does not wait. It is queued and removed as other alerts are.
  public func alert(
    _ title: String, message: String? = nil, button: AlertButton = .ok, fileID: StaticString = #fileID,
    line: UInt = #line
  ) {
    let site = CallSite(fileID, line)
    send(.alert(.init(owner: id, title: title, message: message, buttons: [button], at: site)), at: site)
  }

  private func answer<Answer>(to request: NavigationAction, at site: CallSite) async -> Answer? {
    guard !lifetime.isEnded, !Task.isCancelled, let opened = request.opened,
      let promise = navigator?.answers.expect(opened)
    else { return nil }
    send(request, at: site)
    let answer = await promise.value(isOpenEnded: true)
    // The caller is still registered only if its task was cancelled. Close what was opened for it.
    if navigator?.answers.withdraw(opened) == true { navigator?.send(.close(opened), at: site) }
    // The outer optional is `nil` after cancellation, and the inner one if the screen closed without an answer.
    guard case let answer?? = answer else { return nil }
    if let answer = answer as? Answer { return answer }
    Misuse.report(
      "The awaited answer is of type \(Answer.self), but the flow was finished with one of type \(type(of: answer)).",
      remedy: "Finish with the flow's router. Its first screen is the flow, and has no answer of its own.", at: site)
    return nil
  }
}

extension Router where RouteType: AnsweringRoute {
  /// Closes this screen or flow and the screens above it, and returns `answer` to the caller that awaits it.
  public func finish(with answer: RouteType.Answer, fileID: StaticString = #fileID, line: UInt = #line) {
    send(.finish(id, answer: answer), at: CallSite(fileID, line))
  }
}

extension Router {
  /// Pushes a screen or a flow, and waits for its answer.
  ///
  /// It returns exactly once, however the screen or flow ends, and the navigation state has changed by then. Cancelling
  /// the awaiting task closes the screen or flow, which is asked first if it vetoes.
  ///
  /// - Returns: The answer that it finished with, or `nil` if it ended in any other way or was not opened.
  public func push<Next: AnsweringRoute>(
    _ route: Next, fileID: StaticString = #fileID, line: UInt = #line
  ) async -> Next.Answer? {
    guard let source = sourceEntry(toOpen: route, at: CallSite(fileID, line)) else { return nil }
    return await answer(to: .push(makeEntry(route, isAwaited: true), from: source), at: CallSite(fileID, line))
  }

  /// Presents a screen or a flow in a modal or a window, and waits for its answer.
  ///
  ///     if let language = await router.present(LanguagesRoute()) { show(language) }
  ///
  /// It returns exactly once, however the screen or flow ends, and the navigation state has changed by then. Cancelling
  /// the awaiting task closes the screen or flow, in a window too, which is asked first if it vetoes.
  ///
  /// - Returns: The answer that it finished with, or `nil` if it ended in any other way or was not opened.
  public func present<Next: AnsweringRoute>(
    _ route: Next, as presentation: Presentation = .sheet, fileID: StaticString = #fileID, line: UInt = #line
  ) async -> Next.Answer? {
    if route is any LockRoute {
      return await WindowScreens.answer(
        to: route, as: presentation, in: { navigator?.windowScreens }, at: CallSite(fileID, line))
    }
    guard let source = sourceEntry(toOpen: route, at: CallSite(fileID, line)) else { return nil }
    let request = request(toPresent: makeEntry(route, isAwaited: true), as: presentation, from: source)
    return await answer(to: request, at: CallSite(fileID, line))
  }

  func answer<Answer>(to request: NavigationAction, at site: CallSite) async -> Answer? {
    guard !lifetime.isEnded else {
      ignore(request, because: .ended, at: site)
      return nil
    }
    defer { navigator?.didAnswerQuestion(of: id) }
    return await Navigator.answer(to: request, from: { navigator }, at: site)
  }
}

extension Navigator {
  /// Sends a request, and waits for the answer to what it opens.
  ///
  /// - Parameter navigator: Reads a weak reference, so that waiting does not retain the navigator.
  static func answer<Answer>(to request: NavigationAction, from navigator: () -> Navigator?, at site: CallSite) async
    -> Answer?
  {
    guard !Task.isCancelled, navigator()?.lifetime.isEnded == false, let opened = request.opened,
      let caller = navigator()?.answers.expect(opened)
    else { return nil }
    navigator()?.send(request, at: site)
    // The outer optional is `nil` after cancellation, and the inner one if the screen closed without an answer.
    guard let outcome = await caller.promise.value(isOpenEnded: true) else {
      if let window = caller.window ?? navigator(), window.answers.withdraw(opened) { window.withdraw(opened) }
      return nil
    }
    guard let answer = outcome else { return nil }
    // The user has answered just now, so a flow that began before a logout can go on to sign them in.
    Origin.current?.era = Origin.presentEra
    if let answer = answer as? Answer { return answer }
    Misuse.report(
      "The awaited answer is of type \(Answer.self), but the flow was finished with one of type \(type(of: answer)).",
      remedy: "Finish with the flow's router. Its first screen is the flow, and has no answer of its own.", at: site)
    return nil
  }
}

extension Router where RouteType: AnsweringRoute {
  /// Closes this screen or flow and the screens above it, and returns `answer` to the caller that awaits it.
  ///
  /// The root answers too, and stays until the next root is set.
  public func finish(with answer: RouteType.Answer, fileID: StaticString = #fileID, line: UInt = #line) {
    send(.finish(id, answer: answer), at: CallSite(fileID, line))
  }
}

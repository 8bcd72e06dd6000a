extension TestHost {
  /// Makes a host for the window of a `Router.preview`, to see what one screen asks for and to answer it.
  ///
  ///     let router = Router.preview(ListRoute())
  ///     let (model, host) = (ListModel(router: router), TestHost(router))
  ///     model.add()
  ///     await host.settle()
  ///     host.finishScreen(FormRoute(), with: Book(title: "Emma"))
  ///
  /// The screen is the first of ``modals``. Stops the program if the router is not a preview and has lost its navigator.
  public convenience init<RouteType>(_ router: Router<RouteType>, fileID: StaticString = #fileID, line: UInt = #line) {
    guard let navigator = router.navigator else {
      Misuse.stop(
        "The router's navigator has been freed.", remedy: "Keep the navigator, or use `Router.preview(route)`.",
        at: CallSite(fileID, line))
    }
    self.init(navigator, fileID: fileID, line: line)
  }

  /// Finishes the screen or flow of `route` with `answer`, as its own router would. The caller resumes once work settles.
  ///
  /// The test fails unless that route is in the stack that the user sees.
  public func finishScreen<Shown: AnsweringRoute>(
    _ route: Shown, with answer: Shown.Answer, file: StaticString = #filePath, line: UInt = #line
  ) {
    let shown = window.shown.topStack?.entries.map(\.id) ?? []
    let entries = reconciler.navigator.state.entries.filter { shown.contains($0.id) }.flatMap { $0.flows + [$0] }
    guard let entry = entries.last(where: { $0.route.isEqual(to: route) }) else {
      return fail("\(route) cannot be finished, since the user sees \(routes).", at: CallSite(file, line))
    }
    reconciler.navigator.send(.finish(entry.id, answer: answer), at: CallSite(#fileID, #line))
  }

  /// What the last screen or flow of `route` to close has finished with, or `nil` if it closed without an answer.
  ///
  /// The test fails if none has closed since this host was made.
  public func answer<Closed: AnsweringRoute>(
    of route: Closed, file: StaticString = #filePath, line: UInt = #line
  ) -> Closed.Answer? {
    guard let closed = answers.closed.last(where: { $0.route.isEqual(to: route) }) else {
      fail("No screen of \(route) has closed since this host was made.", at: CallSite(file, line))
      return nil
    }
    return closed.answer.flatMap { $0 as? Closed.Answer }
  }
}

/// How the screens of answering routes have closed: the latest for each route.
@MainActor struct AnswerLog {
  var closed: [(route: any Route, answer: Any?)] = []
  var open: [NavigationState.Entry]
  var finishedRoots: Set<NavigationID> = []

  mutating func record(_ outcome: ActionOutcome, in state: NavigationState) {
    let before = exchange(&open, with: state.entriesAndFlows)
    for entry in before where entry.route is any AnsweringRoute {
      let answer = outcome.isDropped ? nil : (outcome.action as? NavigationAction)?.answer(for: entry.id)
      let isOpen = open.contains { $0.id == entry.id }
      // A root stays after it has finished, and its answer stands when it goes.
      guard answer != nil || (!isOpen && finishedRoots.remove(entry.id) == nil) else { continue }
      if isOpen { finishedRoots.insert(entry.id) }
      closed.removeAll { $0.route.isEqual(to: entry.route) }
      closed.append((entry.route, answer))
    }
  }
}

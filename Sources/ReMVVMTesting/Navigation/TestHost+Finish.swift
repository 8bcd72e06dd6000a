extension TestHost {
  /// Ends a test: lets work settle, and fails if anything is left over.
  ///
  /// That is an unanswered alert, a screen that a caller still awaits, a waiting link, unfinished work or a timer anywhere
  /// on the test's clock, a leak, or a request that the navigator has ignored since this host was made. Endless streams
  /// and endless timers may go on, and a persistence may have a save pending.
  ///
  /// - Parameters:
  ///   - allowsIgnoredRequests: For a test of a double tap.
  ///   - file: The file in which a failure is shown.
  ///   - line: The line at which it is shown.
  public func finish(allowsIgnoredRequests: Bool = false, file: StaticString = #filePath, line: UInt = #line) async {
    guard let clock = navigator.lifetime.clock as? ManualClock else {
      return fail("The app runs in real time. \(manualClockAdvice)", at: CallSite(file, line))
    }
    guard await hasSettled(at: CallSite(file, line)) else { return }
    await expectNoLeaks(file: file, line: line)
    let ignored = exchange(&ignoredRequests, with: []).map(\.description)
    let timersAndWork = clock.leftovers(work: { !$0.isOpenEnded }, timers: { $0.kind == .single })
    let leftovers = openQuestions + timersAndWork + (allowsIgnoredRequests ? [] : ignored)
    if !leftovers.isEmpty { fail("The app has not finished.", leftovers, at: CallSite(file, line)) }
  }

  private var openQuestions: [String] {
    guard !navigator.lifetime.isEnded else { return [] }
    let state = navigator.state
    var found = state.alerts.map { "The alert \($0.title.debugDescription) is unanswered." }
    found += state.entriesAndFlows.filter { navigator.isAwaited($0.id) }.map { "A caller still awaits \($0.route)." }
    if navigator.hasCallerWithoutScreen { found.append("A caller awaits a request that middleware still holds.") }
    if let link = state.waitingLink { found.append("A link to \(link.destination.root) is waiting.") }
    return found
  }
}

extension IgnoredRequest {
  var isMistake: Bool {
    switch action {
    case .close where reason == .ended, .popTo, .userClosed: false  // Its screen has closed, as it wanted.
    default: router == nil || !Task.isCancelled
    }
  }
}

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
    let navigator = reconciler.navigator
    guard let clock = navigator.lifetime.clock as? ManualClock else {
      return fail("The app runs in real time. \(manualClockAdvice)", at: CallSite(file, line))
    }
    guard await hasSettled(at: CallSite(file, line)) else { return }
    await expectNoLeaks(file: file, line: line)
    let ignored = exchange(&ignoredRequests.all, with: []).map(\.description)
    let leftovers = openQuestions(of: navigator) + clock.leftovers + (allowsIgnoredRequests ? [] : ignored)
    if !leftovers.isEmpty { fail("The app has not finished.", leftovers, at: CallSite(file, line)) }
  }

  private func openQuestions(of navigator: Navigator) -> [String] {
    guard !navigator.lifetime.isEnded else { return [] }
    let state = navigator.state
    var found = state.alerts.map { "The alert \($0.title.debugDescription) is unanswered." }
    found += state.entriesAndFlows.filter { navigator.isAwaited($0.id) }.map { "A caller still awaits \($0.route)." }
    if navigator.hasCallerWithoutScreen { found.append("A caller awaits a request that middleware still holds.") }
    if let link = state.waitingLink { found.append("A link to \(link.destination.root) is waiting.") }
    return found
  }
}

extension ManualClock {
  fileprivate var leftovers: [String] {
    let work = activity.running.values.filter { !$0.isFinished && !$0.isOpenEnded }
    let deadlines = timers.all.filter { $0.kind == .single }.map(\.deadline).sorted()
    return work.map { "The work started at \($0.site) is unfinished." }.sorted()
      + deadlines.map { "A timer is due in \($0 - now)." }
  }
}

/// The requests that a navigator, or one of its routers, has ignored.
@MainActor final class IgnoredRequestLog {
  var all: [IgnoredRequest] = []
  private let lifetime: Lifetime

  init(of navigator: Navigator) {
    lifetime = Lifetime(clock: navigator.lifetime.clock)
    navigator.ignoredRequests.subscribe(in: lifetime) { [weak self] request in
      switch request.action {
      case .close where request.reason == .ended, .popTo, .userClosed: break  // Its screen has closed, as it wanted.
      default: if request.router == nil || !Task.isCancelled { self?.all.append(request) }
      }
    }
  }
}

// Work begins on a later turn, so `run { save() }` followed by `close()` never saves. That is reported, unless the app has
// asked for the cancellation, another task has merely got there first, or the work was a reaction to what is now gone.

extension AppClock {
  /// Runs `body`, which ends lifetimes as a consequence of something else, and reports the work that is lost with them.
  package final func reportingLostWork(because cause: String, remedy: String, _ body: () -> Void) {
    let report: @MainActor (CallSite) -> Void = {
      Misuse.report("Work was cancelled before it began, because \(cause).", remedy: remedy, at: $0)
    }
    let outer = exchange(&activity.reportLostWork, with: report)
    body()
    activity.reportLostWork = outer
  }

  /// For a test that simulates, in this turn, what could only happen in a later one.
  package final func treatWorkAsBegun() {
    for work in activity.running.values { work.isExpendable = true }
  }
}

extension Work {
  /// Whether work that starts now does so because a screen is being built, or a current value has changed.
  static var isReaction: Bool { Graph.reader.isUntracked || Graph.isDelivering }
}

extension Store {
  /// From now on, reports as ``Misuse`` each action that no reducer and no middleware handles, at the line that sent it.
  ///
  /// That is usually a reducer which was never registered. It does nothing in a release build, unless the store is on a
  /// test's manual clock, so an app can always call it. While the store has a reducer or middleware for every
  /// action, such as a logger, nothing is reported.
  public func reportUnhandledActions() {
    #if DEBUG
      reportsUnhandledActions = true
    #else
      reportsUnhandledActions = lifetime.clock !== AppClock.system
    #endif
  }

  @usableFromInline func reportUnhandled(_ action: any StoreAction, at site: CallSite) {
    guard reportsUnhandledActions else { return }
    Misuse.report(
      "No reducer or middleware handles \(type(of: action)), so it did nothing.",
      remedy: "Add its reducer to the store of \(State.self), or call `store.register(reducer:)` first.", at: site)
  }
}

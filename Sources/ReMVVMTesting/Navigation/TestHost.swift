/// A window without views, in which a test simulates the user.
///
///     let host = TestHost(navigator)
///     try host.viewModel(ListViewModel.self).open(7)
///     host.swipe(.back)
///     await host.expectNoLeaks()
///
/// It shows what a real host would, so it lags behind the navigator's state while a transition or a swipe is in
/// progress. Like UIKit, it refuses steps during that time. A gesture that no user could make fails the test at the
/// caller's line.
@MainActor public final class TestHost {
  /// Whether an animated step lasts until ``completeTransition(file:line:)``. Otherwise it completes at once.
  public var holdsTransitions: Bool {
    get { window.holdsTransitions }
    set { window.holdsTransitions = newValue }
  }

  /// Whether the window is as narrow as a phone's, so that a split view is one stack and a popover is a sheet.
  ///
  /// It starts wide. A change abandons any swipe in progress.
  public var isNarrow: Bool {
    get { window.isNarrow }
    set {
      guard exchange(&window.isNarrow, with: newValue) != newValue, window.swipe.take() != nil else { return }
      reconciler.resume()
    }
  }

  let window: TestWindow
  var answers: AnswerLog
  /// The requests that the navigator, or one of its routers, has ignored.
  var ignoredRequests: [IgnoredRequest] = []
  private let lifetime: Lifetime

  /// Makes a host that shows the navigator's screens, and retains the navigator.
  public init(_ navigator: Navigator, fileID: StaticString = #fileID, line: UInt = #line) {
    window = TestWindow(navigator)
    answers = AnswerLog(open: navigator.state.entriesAndFlows)
    lifetime = Lifetime(clock: navigator.lifetime.clock)
    navigator.store.onCommit(in: lifetime) { [weak self] in self?.answers.record($0, in: $1) }
    navigator.ignoredRequests.subscribe(in: lifetime) { [weak self] in
      if $0.isMistake { self?.ignoredRequests.append($0) }
    }
    reconciler.start(window, fileID: fileID, line: line)
    navigator.lifetime.onEnd { [weak window] in window?.closeWithItsNavigator() }
  }

  var reconciler: HostReconciler { window.reconciler }
  var navigator: Navigator { reconciler.navigator }
  var isAtRest: Bool { !isInTransition && window.swipe == nil }

  // MARK: What is shown

  /// The stack of each tab, or the one root stack.
  public var roots: [HostStack] { window.shown.roots }
  /// The position in ``roots`` of the selected tab.
  public var selectedIndex: Int { window.shown.selectedIndex }
  /// The stacks of the modals, from the lowest up.
  public var modals: [HostStack] { window.shown.modals }
  /// The alert that is shown.
  public var alert: AlertRequest? { window.shown.alert }
  /// The routes of the stack that the user sees, from the bottom up.
  public var routes: [any Route] { window.shown.topStack?.entries.map(\.router.route) ?? [] }
  /// The routes of the screens that the user sees: the top one or, in a wide split view, the top one of each column.
  public var visibleRoutes: [any Route] { window.visibleEntries.map(\.router.route) }
  /// Whether a transition is held open.
  public var isInTransition: Bool { window.transition != nil }

  /// The view model of the screen that the user sees or, of several columns, the last that has one of this type.
  ///
  /// - Throws: An error, after failing the test, if there is none.
  public func viewModel<ViewModel>(
    _ type: ViewModel.Type = ViewModel.self, file: StaticString = #filePath, line: UInt = #line
  ) throws -> ViewModel {
    let visible = window.visibleEntries
    let found = visible.map { "\($0.router.route), whose view model is a \(Swift.type(of: $0.viewModel))" }
    return try require(
      visible.compactMap { $0.viewModel as? ViewModel }.last,
      "Expected a \(type), but the user sees \(found.isEmpty ? "nothing" : found.joined(separator: ", and ")).",
      at: CallSite(file, line))
  }

  // MARK: Time and memory

  /// Ends the transition that is held open. The next step, if there is one, starts at once.
  public func completeTransition(file: StaticString = #filePath, line: UInt = #line) {
    guard let transition = window.transition.take() else {
      return fail("No transition is held open.", at: CallSite(file, line))
    }
    transition()
  }

  /// Waits until async work has settled, without advancing the clock. Call it after a tap that awaits a flow, so that
  /// the flow is shown.
  public func settle(file: StaticString = #filePath, line: UInt = #line) async {
    _ = await hasSettled(at: CallSite(file, line))
  }

  func hasSettled(at location: CallSite) async -> Bool {
    let clock = reconciler.navigator.lifetime.clock
    if let clock = clock as? ManualClock { return await clock.advance(by: .zero, timeout: .seconds(30), at: location) }
    await clock.settle()
    return true
  }

  /// Lets work settle, and then fails the test if a closed screen has left anything alive: its entry, its
  /// coordinator, or an object that its context built. A child context counts once it has ended.
  ///
  /// A view model that the test itself still retains counts as a leak too.
  public func expectNoLeaks(file: StaticString = #filePath, line: UInt = #line) async {
    guard await hasSettled(at: CallSite(file, line)) else { return }
    guard isAtRest else {
      return fail(
        "Departing screens are kept until the transition or swipe ends. End it first.", at: CallSite(file, line))
    }
    let survivors = BuiltObjects.takeSurvivors(of: [navigator.built])
    guard !survivors.isEmpty else { return }
    let remedy =
      navigator.state.isLocked
      ? "A host keeps them until its lock lifts, so unlock first." : "Look for a closure that captures them strongly."
    fail("These outlive their screens. \(remedy)", survivors, at: CallSite(file, line))
  }
}

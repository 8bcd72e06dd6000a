import ReMVVM
import Testing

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
  /// Whether an animated step lasts until ``completeTransition(sourceLocation:)``. Otherwise it completes at once.
  public var holdsTransitions: Bool = false

  let reconciler: HostReconciler
  let window = TestWindow()
  let answers: AnswerLog
  private let leakTracker: LeakTracker

  /// Makes a host that shows the navigator's screens, and retains the navigator.
  public init(_ navigator: Navigator, fileID: StaticString = #fileID, line: UInt = #line) {
    reconciler = HostReconciler(navigator: navigator)
    answers = AnswerLog(of: navigator)
    leakTracker = LeakTracker(of: navigator)
    window.holdsTransitions = { [weak self] in self?.holdsTransitions == true }
    reconciler.start(window, fileID: fileID, line: line)
  }

  // MARK: What is shown

  /// The stack of each tab, or the one root stack.
  public var roots: [HostStack] { window.roots }
  /// The position in ``roots`` of the selected tab.
  public var selectedIndex: Int { window.selectedIndex }
  /// The stacks of the modals, from the lowest up.
  public var modals: [HostStack] { window.modals.map(\.stack) }
  /// The alert that is shown.
  public var alert: AlertRequest? { window.alert }
  /// The routes of the stack that the user sees, from the bottom up.
  public var routes: [any Route] { window.visibleEntries.map(\.router.route) }
  /// Whether a transition is held open.
  public var isInTransition: Bool { window.transition != nil }

  /// The view model of the screen that the user sees.
  ///
  /// - Throws: An error, after failing the test, if it is of another type.
  public func viewModel<ViewModel>(
    _ type: ViewModel.Type = ViewModel.self, sourceLocation: SourceLocation = #_sourceLocation
  ) throws -> ViewModel {
    let top = window.visibleEntries.last
    let found = top.map { "\($0.router.route), whose view model is a \(Swift.type(of: $0.viewModel))" } ?? "nothing"
    return try #require(
      top?.viewModel as? ViewModel, "Expected a \(type), but the user sees \(found).", sourceLocation: sourceLocation)
  }

  // MARK: Time and memory

  /// Ends the transition that is held open. The next step, if there is one, starts at once.
  public func completeTransition(sourceLocation: SourceLocation = #_sourceLocation) {
    guard let transition = window.transition.take() else {
      return fail("No transition is held open.", at: sourceLocation)
    }
    transition()
  }

  /// Waits until async work has settled, without advancing the clock. Call it after a tap that awaits a flow, so that
  /// the flow is shown.
  public func settle(sourceLocation: SourceLocation = #_sourceLocation) async {
    _ = await hasSettled(at: sourceLocation)
  }

  private func hasSettled(at location: SourceLocation) async -> Bool {
    let clock = reconciler.navigator.lifetime.clock
    if let clock = clock as? ManualClock { return await clock.advance(by: .zero, timeout: .seconds(30), at: location) }
    await clock.settle()
    return true
  }

  /// Lets work settle, and then fails the test if the entry, view model or coordinator of a closed screen is alive.
  ///
  /// A view model that the test itself still retains counts as a leak too.
  public func expectNoLeaks(sourceLocation: SourceLocation = #_sourceLocation) async {
    guard await hasSettled(at: sourceLocation) else { return }
    guard !isInTransition, window.swipe == nil else {
      return fail("Departing screens are kept until the transition or swipe ends. End it first.", at: sourceLocation)
    }
    let survivors = leakTracker.takeSurvivors()
    guard !survivors.isEmpty else { return }
    fail("These outlive their screens. Look for a closure that captures them strongly.", survivors, at: sourceLocation)
  }
}

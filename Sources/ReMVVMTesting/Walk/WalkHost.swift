/// Tests a navigation host with a seeded random walk of requests, gestures, links, and delayed actions and completions.
///
///     await walkNavigation(seed: 1) { navigator in makeDriver(navigator) }
///
/// Every so often it lets all come to rest, and fails the test unless the host equals the state, exactly the callers whose
/// screen or alert has closed were answered, exactly the open screens are alive, a lock is on top, and no action of the
/// user's has closed a vetoing screen unasked. It runs on a clock of its own, which moves on while a host is behind.
///
/// - Parameters:
///   - seed: The same seed gives the same walk.
///   - steps: How long to walk.
///   - opensWindows: Whether there may be several windows, each with a host.
///   - file: The file in which a failure is shown.
///   - line: The line at which it is shown.
///   - makeHost: Shows a navigator in the host under test. Register one view, for ``WalkViewModel``.
@MainActor public func walkNavigation(
  seed: UInt64, steps: Int = 10_000, opensWindows: Bool = false, file: StaticString = #filePath, line: UInt = #line,
  makeHost: (Navigator) -> any WalkHost
) async {
  await NavigationWalk(seed: seed, at: CallSite(file, line)).run(
    steps: steps, opensWindows: opensWindows, makeHost: makeHost)
}

/// Drives a host as a user would, and reads its toolkit, for a random walk.
@MainActor public protocol WalkHost: AnyObject {
  /// What is on the screen, read from the toolkit and not from the navigator.
  var shown: WalkSnapshot { get }

  /// Does one thing that the user could do now, if there is any.
  func makeGesture(using random: inout some RandomNumberGenerator)

  /// Ends one transition, or a swipe that was left half done. Returns `false` if nothing was under way.
  func completeTransition() -> Bool
}

/// What a window shows. A screen is known by the `id` of its entry or its ``WalkViewModel``, and an alert by its title.
public struct WalkSnapshot: Equatable, Sendable {
  private let roots: [[NavigationID]]
  private let selectedIndex: Int
  private let modals: [[NavigationID]]
  private let alertTitle: String?

  /// Describes the stack of each tab or the one root, the selected tab, the modals from the lowest up, and the alert.
  public init(roots: [[NavigationID]], selectedIndex: Int, modals: [[NavigationID]], alertTitle: String?) {
    self.roots = roots
    self.selectedIndex = selectedIndex
    self.modals = modals
    self.alertTitle = alertTitle
  }

  func hasSameTop(as state: NavigationState) -> Bool {
    let other = WalkSnapshot(state)
    return modals.last == other.modals.last && alertTitle == other.alertTitle
  }
}

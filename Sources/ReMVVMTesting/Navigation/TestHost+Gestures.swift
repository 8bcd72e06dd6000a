import ReMVVM
import Testing

extension TestHost {
  /// A swipe that closes something.
  public enum Swipe: Sendable {
    /// From the edge, to pop the top screen.
    case back
    /// Downwards, to dismiss the highest sheet.
    case down
  }

  /// Taps Back, or picks the screen `count` below the top from the Back button's menu. If vetoed, nothing closes.
  public func back(count: Int = 1, sourceLocation: SourceLocation = #_sourceLocation) {
    guard canPerform("go back", at: sourceLocation), let entry = entry(closedByGoingBack: count, at: sourceLocation),
      attemptToClose(entry)
    else { return }
    close(entry)
  }

  /// Begins and finishes a swipe. If vetoed, nothing closes.
  public func swipe(_ swipe: Swipe, sourceLocation: SourceLocation = #_sourceLocation) {
    if beginSwipe(swipe, sourceLocation: sourceLocation) { finishSwipe(sourceLocation: sourceLocation) }
  }

  /// Starts a swipe and keeps the finger down. Steps are refused until it is finished or abandoned.
  ///
  /// - Returns: Whether the swipe started. A veto prevents that.
  @discardableResult
  public func beginSwipe(_ swipe: Swipe, sourceLocation: SourceLocation = #_sourceLocation) -> Bool {
    guard canPerform("swipe", at: sourceLocation),
      let entry = swipe == .back ? entry(closedByGoingBack: 1, at: sourceLocation) : firstOfSheet(at: sourceLocation),
      attemptToClose(entry)
    else { return false }
    window.swipe = entry
    return true
  }

  /// Finishes the swipe in progress, which closes the screen or sheet.
  public func finishSwipe(sourceLocation: SourceLocation = #_sourceLocation) {
    guard let entry = window.swipe.take() else { return fail("No swipe is under way.", at: sourceLocation) }
    close(entry)
  }

  /// Cancels the swipe in progress, so that the screen slides back into place.
  public func abandonSwipe(sourceLocation: SourceLocation = #_sourceLocation) {
    guard window.swipe != nil else { return fail("No swipe is under way.", at: sourceLocation) }
    window.swipe = nil
    reconciler.resume()
  }

  /// Taps the tab whose first route equals `route`.
  public func selectTab(_ route: any Route, sourceLocation: SourceLocation = #_sourceLocation) {
    guard canPerform("tap a tab", at: sourceLocation) else { return }
    guard window.modals.isEmpty else { return fail("A modal covers the tabs.", at: sourceLocation) }
    guard window.hasTabs, let index = roots.firstIndex(where: { $0.entries[0].router.route.isEqual(to: route) }) else {
      return fail("No tab is shown for \(route).", at: sourceLocation)
    }
    window.selectedIndex = index
    reconciler.userSelectedTab(roots[index].id)
  }

  /// Taps the alert's button of that title, or its default button.
  public func tapAlertButton(_ title: String? = nil, sourceLocation: SourceLocation = #_sourceLocation) {
    guard let alert else { return fail("No alert is shown.", at: sourceLocation) }
    guard !isInTransition else { return fail("The user cannot tap a button during a transition.", at: sourceLocation) }
    let wanted = title ?? alert.defaultButton.title
    guard let button = alert.buttons.first(where: { $0.title == wanted }) else {
      return fail("The alert has no button \"\(wanted)\", only \(alert.buttons.map(\.title)).", at: sourceLocation)
    }
    window.alert = nil
    reconciler.userAnswered(alert.id, with: button)
  }

  // MARK: Checking gestures

  private func canPerform(_ gesture: String, at location: SourceLocation) -> Bool {
    let obstacle: String? =
      if isInTransition {
        "during a transition"
      } else if window.swipe != nil {
        "during a swipe"
      } else {
        alert.map { "while the alert \"\($0.title)\" is shown" }
      }
    if let obstacle { fail("The user cannot \(gesture) \(obstacle).", at: location) }
    return obstacle == nil
  }

  private func entry(closedByGoingBack count: Int, at location: SourceLocation) -> NavigationID? {
    let entries = window.visibleEntries
    if count > 0, count < entries.count { return entries[entries.count - count].id }
    fail("The user cannot go back by \(count) in the stack \(routes).", at: location)
    return nil
  }

  private func firstOfSheet(at location: SourceLocation) -> NavigationID? {
    if let modal = window.modals.last, modal.style == .sheet { return modal.stack.entries[0].id }
    fail("The user can swipe down only a sheet.", at: location)
    return nil
  }

  /// Returns whether the gesture may go ahead. If it is vetoed, reports the attempt, so that the screen is notified.
  private func attemptToClose(_ entry: NavigationID) -> Bool {
    if reconciler.allowsClosing(entry) { return true }
    reconciler.userAskedToClose(entry)
    return false
  }

  private func close(_ entry: NavigationID) {
    window.closeVisible(from: entry)
    reconciler.userClosed(entry)
  }
}

extension TestHost {
  /// A swipe that closes something.
  public enum Swipe: Sendable {
    /// From the edge, to pop the top screen.
    case back
    /// Downwards, to dismiss the highest sheet.
    case down
  }

  /// Taps Back, or picks the screen `count` below the top from the Back button's menu. If vetoed, nothing closes.
  ///
  /// In a wide split view, this is the Back button of the last column that shows anything.
  public func back(count: Int = 1, file: StaticString = #filePath, line: UInt = #line) {
    tapBack(count: count, in: nil, at: CallSite(file, line))
  }

  /// Taps Back in one column of a wide split view. Later columns close too. If vetoed, nothing closes.
  public func back(in column: SplitColumn, file: StaticString = #filePath, line: UInt = #line) {
    tapBack(count: 1, in: column, at: CallSite(file, line))
  }

  /// Taps beside a dialog, which cancels it, or beside a popover, which closes it unless that is vetoed.
  public func tapOutside(file: StaticString = #filePath, line: UInt = #line) {
    if let alert, alert.isDialog, let index = alert.buttons.firstIndex(where: { $0.role == .cancel }) {
      return tapAlertButton(at: index, file: file, line: line)
    }
    guard canPerform("tap outside", at: CallSite(file, line)) else { return }
    guard isShowingPopover, let entry = modals.last?.entries[0].id else {
      return fail("The user can tap outside only a dialog, or a popover in a wide window.", at: CallSite(file, line))
    }
    if attemptToClose(entry) { reconciler.userClosed(entry) }
  }

  /// Begins and finishes a swipe. If vetoed, nothing closes.
  public func swipe(_ swipe: Swipe, file: StaticString = #filePath, line: UInt = #line) {
    if beginSwipe(swipe, file: file, line: line) { finishSwipe(file: file, line: line) }
  }

  /// Starts a swipe and keeps the finger down. Steps are refused until it is finished or abandoned.
  ///
  /// - Returns: Whether the swipe started. A veto prevents that.
  @discardableResult
  public func beginSwipe(_ swipe: Swipe, file: StaticString = #filePath, line: UInt = #line) -> Bool {
    guard canPerform("swipe", at: CallSite(file, line)),
      let entry = swipe == .back
        ? entry(closedByGoingBack: 1, in: nil, at: CallSite(file, line)) : firstOfSheet(at: CallSite(file, line)),
      attemptToClose(entry)
    else { return false }
    window.swipe = entry
    return true
  }

  /// Finishes the swipe in progress, which closes the screen or sheet.
  public func finishSwipe(file: StaticString = #filePath, line: UInt = #line) {
    guard let entry = window.swipe.take() else { return fail("No swipe is under way.", at: CallSite(file, line)) }
    reconciler.userClosed(entry)
  }

  /// Cancels the swipe in progress, so that the screen slides back into place.
  public func abandonSwipe(file: StaticString = #filePath, line: UInt = #line) {
    guard window.swipe.take() != nil else { return fail("No swipe is under way.", at: CallSite(file, line)) }
    reconciler.resume()
  }

  /// Taps the tab whose first route equals `route`, which may be the selected one.
  public func selectTab(_ route: any Route, file: StaticString = #filePath, line: UInt = #line) {
    guard canPerform("tap a tab", at: CallSite(file, line)) else { return }
    guard modals.isEmpty else { return fail("A modal covers the tabs.", at: CallSite(file, line)) }
    guard window.shown.hasTabs, let index = roots.firstIndex(where: { $0.firstRoute.isEqual(to: route) }) else {
      return fail("No tab is shown for \(route).", at: CallSite(file, line))
    }
    let tab = roots[index].id
    let wasSelected = index == selectedIndex
    reconciler.userSelectedTab(tab)
    if wasSelected { reconciler.userTappedSelectedTab(tab) }
  }

  /// Taps the alert's button of that title, or its default button.
  public func tapAlertButton(_ title: String? = nil, file: StaticString = #filePath, line: UInt = #line) {
    tapButton(title, texts: nil, at: CallSite(file, line))
  }

  /// Taps the alert's button at a position, as when two choices of a dialog have one title.
  public func tapAlertButton(at index: Int, file: StaticString = #filePath, line: UInt = #line) {
    guard let alert = tappableAlert(at: CallSite(file, line)) else { return }
    guard alert.buttons.indices.contains(index) else {
      return fail("The alert has no button \(index), only \(alert.buttons.map(\.title)).", at: CallSite(file, line))
    }
    reconciler.userAnswered(alert.id, with: alert.buttons[index], texts: alert.fields.map(\.text))
  }

  /// Types a text into each field of the prompt, and taps the button that confirms.
  public func answerPrompt(with texts: [String], file: StaticString = #filePath, line: UInt = #line) {
    tapButton(alert?.buttons.last?.title, texts: texts, at: CallSite(file, line))
  }

  private func tapButton(_ title: String?, texts: [String]?, at location: CallSite) {
    guard let alert = tappableAlert(at: location) else { return }
    let wanted = title ?? alert.defaultButton.title
    guard let button = alert.buttons.first(where: { $0.title == wanted }) else {
      return fail("The alert has no button \"\(wanted)\", only \(alert.buttons.map(\.title)).", at: location)
    }
    let texts = texts ?? alert.fields.map(\.text)
    guard texts.count == alert.fields.count else {
      return fail("The alert has \(alert.fields.count) fields, not \(texts.count).", at: location)
    }
    reconciler.userAnswered(alert.id, with: button, texts: texts)
  }

  private func tapBack(count: Int, in column: SplitColumn?, at location: CallSite) {
    guard canPerform("go back", at: location), let entry = entry(closedByGoingBack: count, in: column, at: location),
      attemptToClose(entry)
    else { return }
    reconciler.userClosed(entry)
  }

  // MARK: Checking gestures

  private func canPerform(_ gesture: String, at location: CallSite) -> Bool {
    navigator.lifetime.clock.treatWorkAsBegun()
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

  private func tappableAlert(at location: CallSite) -> AlertRequest? {
    navigator.lifetime.clock.treatWorkAsBegun()
    if alert == nil {
      fail("No alert is shown.", at: location)
    } else if isInTransition {
      fail("The user cannot tap a button during a transition.", at: location)
    }
    return isInTransition ? nil : alert
  }

  private func entry(closedByGoingBack count: Int, in column: SplitColumn?, at location: CallSite)
    -> NavigationID?
  {
    var entries = window.shown.topStack?.entries ?? []
    if let column, !window.columns.contains(column) {
      fail("The user sees no \(column) column.", at: location)
      return nil
    }
    if !window.columns.isEmpty { entries = entries.filter { $0.column == column ?? entries.last?.column } }
    if count > 0, count < entries.count { return entries[entries.count - count].id }
    let place = window.columns.isEmpty ? "stack" : "column"
    fail("The user cannot go back by \(count) in the \(place) \(entries.map(\.router.route)).", at: location)
    return nil
  }

  var isShowingPopover: Bool { !isNarrow && modals.last?.presentation?.anchor != nil }
  var isShowingSheet: Bool { !modals.isEmpty && modals.last?.presentation != .fullScreen && !isShowingPopover }

  private func firstOfSheet(at location: CallSite) -> NavigationID? {
    if isShowingSheet { return modals.last?.entries[0].id }
    fail("The user can swipe down only a sheet.", at: location)
    return nil
  }

  /// Returns whether the gesture may go ahead. If it is vetoed, reports the attempt, so that the screen is notified.
  private func attemptToClose(_ entry: NavigationID) -> Bool {
    if reconciler.allowsClosing(entry) { return true }
    reconciler.userAskedToClose(entry)
    return false
  }
}

/// Updates a host to match its navigator's latest state, one step at a time, and passes the user's gestures back to the
/// navigator.
///
/// The next step is computed only when the previous one has completed, so intermediate states are skipped. Gestures are
/// reported by id, so a late or repeated report is never applied to the wrong screen.
///
/// The host owns its reconciler, which retains the navigator and references the host weakly.
@MainActor public final class HostReconciler {
  // Invariants:
  //
  // - At most one step is in progress. `transition` is set just before `perform`, and is cleared when the host
  //   completes or refuses that step.
  // - `snapshot` includes a step from just before `perform`, so during a transition it already describes the end of that
  //   transition. It is put back if the step is refused.
  // - `snapshot` and `transition` may hold the last reference to a view model, whose `deinit` may navigate. So their old
  //   values are released only after they have been changed.
  // - There is no queue of steps. Each is computed from `snapshot` and the navigator's latest state, so a refused step
  //   is not necessarily the one that is offered next.
  // - `takeSteps` is not re-entrant. While it runs, `resume()` only sets `wasResumed`, and reports go to `heldReports`.
  //   At any other time, even during a transition, a report is applied at once.
  // - With no transition in progress, either the host matches the state, or it has refused a step, or `takeSteps` is
  //   running or waiting for a store to become idle.

  /// The navigator whose state the host shows.
  public let navigator: Navigator

  private weak var host: (any NavigationHost)?
  private let lifetime: Lifetime
  private var snapshot: HostSnapshot = HostSnapshot()
  /// The step in progress. `departing` is the snapshot from before it: it retains the departing
  /// entries, so that their view models stay readable until the step completes.
  private var transition: (number: Int, departing: HostSnapshot)?
  /// Numbers the steps offered, so that a repeated completion, or that of a refused step, can be ignored.
  private var stepCount: Int = 0
  /// Whether there has been a lock since the host last matched the state.
  private var wasLocked: Bool = false
  /// Every stack's view reads this, and must not be drawn again for other changes.
  private lazy var locks: CurrentValue<[NavigationID]> = navigator.store.signal.select { state in
    state.modals.filter { $0.layer == .lock }.map(\.stack.id)
  }
  /// Whether `takeSteps` is running.
  private var isStepping: Bool = false
  /// Whether `resume()` was called while the current step was being offered. If so, a refusal is retried at once.
  private var wasResumed: Bool = false
  /// Reports made while `takeSteps` is running, typically from inside `perform`.
  ///
  /// Until `perform` returns it is not known whether the step is accepted, and a report applied then would be lost
  /// with a refused step. They are applied in order as soon as `perform` returns.
  private var heldReports: [@MainActor () -> Void] = []

  /// Makes a reconciler. Nothing happens until ``start(_:fileID:line:)``.
  public init(navigator: Navigator) {
    self.navigator = navigator
    lifetime = Lifetime(clock: navigator.lifetime.clock)
  }

  /// What the host shows. A host reads this, and need keep no record of its own.
  public var shown: ShownNavigation { snapshot.shown }

  /// What it showed before the step in progress.
  package var departing: ShownNavigation? { transition?.departing.shown }

  /// Starts sending steps to `host`, which must show nothing yet. The first step is
  /// ``HostStep/setRoot(_:hasTabs:selected:)``.
  public func start(_ host: any NavigationHost, fileID: StaticString = #fileID, line: UInt = #line) {
    guard self.host == nil, stepCount == 0 else {
      return Misuse.report(
        "A reconciler was started twice.", remedy: "Make one for each host.", at: CallSite(fileID, line))
    }
    navigator.reportIfStoreIsGone(at: CallSite(fileID, line))
    self.host = host
    navigator.hasStarted = true
    navigator.store.signal.subscribe(in: lifetime) { [weak self] _ in self?.resume() }
    navigator.launchPhase?.subscribe(in: lifetime) { [weak self] in if $0 == .firstScreens { self?.resume() } }
  }

  /// Tries again after the host has refused a step. It is harmless at any other time.
  public func resume() {
    // So a host never sees an intermediate state. Behind the first screens the app's store only holds its actions.
    let whenIdle = navigator.showsFirstScreens ? navigator.store.pipeline.whenIdle : navigator.whenIdle
    whenIdle { [weak self] in self?.takeSteps() }
  }

  /// Whether to hide the stack with this id, because a lock covers it. The result is tracked by Observation.
  ///
  /// A lock is a full-screen modal. Hiding what is under it matters while it is not up yet, and where no modal fills
  /// the window.
  public func isHiddenByLock(_ stack: NavigationID) -> Bool {
    guard locks.value.isEmpty else { return !locks.value.contains(stack) }
    // It may have been another user's.
    return wasLocked && !navigator.store.signal.value.stacks.contains { $0.id == stack }
  }

  // MARK: Reporting gestures

  /// Reports that a finished gesture has removed an entry from the screen, with the entries above it in its stack.
  ///
  /// If several screens were popped, pass the lowest of them. For a dismissed modal, pass its first entry. If the
  /// closing is vetoed, the host is asked to show the entry again.
  public func userClosed(_ entry: NavigationID) {
    report { [self] in if closeInSnapshot(entry) { navigator.send(.userClosed(entry)) } }
  }

  /// Reports that the user wants to close an entry that is still on the screen, as with a custom back button or a swipe
  /// that was blocked. Unless the closing is vetoed, a step follows.
  public func userAskedToClose(_ entry: NavigationID) {
    report { [self] in navigator.send(.userClosed(entry)) }
  }

  /// Reports that the user has selected the tab whose stack has this id.
  public func userSelectedTab(_ stack: NavigationID) {
    report { [self] in if snapshot.noteSelection(of: stack) { navigator.send(.userSelectedTab(stack)) } }
  }

  /// Reports that the user has tapped the tab that was selected already. Each report counts as one tap.
  public func userTappedSelectedTab(_ stack: NavigationID) {
    report { [self] in navigator.tapSelectedTab(stack) }
  }

  /// Reports the button that the user chose in an alert, which the host has already hidden.
  ///
  /// For a prompt, give the text of each field. To confirm one without them is ``Misuse``, and its caller gets `nil`.
  public func userAnswered(
    _ alert: NavigationID, with button: AlertRequest.Button, texts: [String] = [], fileID: StaticString = #fileID,
    line: UInt = #line
  ) {
    let fieldCount = navigator.state.alerts.first { $0.id == alert }?.fields.count ?? texts.count
    guard texts.count == fieldCount || button.role == .cancel else {
      Misuse.report(
        "An alert with \(fieldCount) fields was answered with \(texts.count) texts, so it counts as dismissed.",
        remedy: "Show its `fields`, and pass the text of each as `texts`.", at: CallSite(fileID, line))
      return userDismissedAlert(alert)
    }
    report { [self] in
      snapshot.noteAnswer(to: alert)
      navigator.send(.answerAlert(alert, AlertRequest.Answer(button, texts: texts)))
    }
  }

  /// Reports that an alert has gone with none of its buttons chosen, as when the system takes it away. Its caller gets
  /// `nil`, and the next alert can be shown.
  public func userDismissedAlert(_ alert: NavigationID) {
    report { [self] in
      snapshot.noteAnswer(to: alert)
      navigator.send(.dismissAlert(alert))
    }
  }

  /// Whether the user may close `entry`, because no screen would veto that.
  ///
  /// Call it before a gesture starts. The result is tracked by Observation.
  public func allowsClosing(_ entry: NavigationID) -> Bool {
    let state = navigator.store.signal.value
    guard !state.isLock(entry) else { return false }
    var next = state
    next.close(entry)
    next.removeOrphans()
    return navigator.entries.vetoes.topmost(in: state) { state.isWindowRoot(entry) || !next.contains($0) } == nil
  }

  /// Reports that the toolkit, not the user, has taken away an alert, or the modal with this first entry. The state does
  /// not change, so later steps show it again.
  package func hostLost(_ id: NavigationID) {
    report { [self] in
      snapshot.noteAnswer(to: id)
      _ = closeInSnapshot(id)
    }
  }

  /// Releases the screens of a window that has closed, as releasing its host would.
  package func forgetScreens() {
    extendLifetime((exchange(&snapshot, with: HostSnapshot()), transition.take()))
  }

  // MARK: Stepping

  private func report(_ gesture: @escaping @MainActor () -> Void) {
    guard !isStepping else { return heldReports.append(gesture) }
    gesture()
    resume()
  }

  private func closeInSnapshot(_ entry: NavigationID) -> Bool {
    withExtendedLifetime([snapshot]) { snapshot.close(entry) }
  }

  private func nextStep() -> HostStep? {
    guard !navigator.lifetime.isEnded else { return nil }
    let step = StepPlanner(snapshot: snapshot, navigator: navigator).nextStep
    wasLocked = navigator.state.isLocked || (wasLocked && step != nil)
    return step
  }

  private func takeSteps() {
    guard !isStepping else {
      wasResumed = true
      return
    }
    isStepping = true
    defer { isStepping = false }
    var refusals = 0
    while transition == nil, let host, let step = nextStep() {
      wasResumed = false
      let wasAccepted = offer(step, to: host)
      let hadReports = !heldReports.isEmpty
      while !heldReports.isEmpty { heldReports.removeFirst()() }
      // After a refusal, retry only if something may have changed. Otherwise wait for the next `resume()`.
      guard wasAccepted || hadReports || wasResumed else { return }
      refusals = wasAccepted ? 0 : refusals + 1
      guard refusals < 100 else {
        return Misuse.report(
          "\(type(of: host)) keeps refusing a step while it asks for another try, so the loop was cut.",
          remedy: "Report each gesture once, and call `resume()` only when a step can be taken.",
          at: CallSite(#fileID, #line))
      }
    }
  }

  /// Returns whether the host accepted the step. The host may call the completion before `perform` returns.
  private func offer(_ step: HostStep, to host: any NavigationHost) -> Bool {
    stepCount += 1
    let before = snapshot
    transition = (stepCount, before)
    snapshot.apply(step)
    let wasAccepted = host.perform(step) { [weak self, stepCount] in
      guard let self, transition?.number == stepCount else { return }
      extendLifetime(transition.take())
      resume()
    }
    if !wasAccepted {
      snapshot = before
      transition = nil
    }
    extendLifetime((before, step))
    return wasAccepted
  }
}

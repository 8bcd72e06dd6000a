/// Leads a host to its navigator's latest state, one step at a time, and takes the user's gestures back.
///
/// The next step is worked out only when the last has completed, so states that came and went meanwhile are skipped.
/// Gestures are reported by id, and a late or repeated report changes nothing else.
///
/// The host owns its reconciler, which keeps the navigator and holds the host weakly.
@MainActor public final class HostReconciler {
  /// The navigator that it follows.
  public let navigator: Navigator

  private weak var host: (any NavigationHost)?
  private let lifetime: Lifetime
  private var shown = HostSnapshot()
  /// The step under way, with what was shown before it, so that departing screens stay readable until it completes.
  private var transition: (number: Int, departing: HostSnapshot)?
  private var stepCount = 0
  private var isStepping = false
  private var wasResumed = false
  /// Reports that the host made from inside `perform`, when it was not yet known whether the step counts.
  private var heldReports: [@MainActor () -> Void] = []

  /// Makes a reconciler. Nothing happens until ``start(_:fileID:line:)``.
  public init(navigator: Navigator) {
    self.navigator = navigator
    lifetime = Lifetime(clock: navigator.lifetime.clock)
  }

  /// Starts giving steps to `host`, which shows nothing yet. The first is ``HostStep/setRoot(_:hasTabs:selected:)``.
  public func start(_ host: any NavigationHost, fileID: StaticString = #fileID, line: UInt = #line) {
    guard self.host == nil, stepCount == 0 else {
      return Misuse.report(
        "A reconciler was started twice.", remedy: "Make one for each host.", at: CallSite(fileID, line))
    }
    navigator.reportIfStoreIsGone(at: CallSite(fileID, line))
    self.host = host
    navigator.store.signal.subscribe(in: lifetime) { [weak self] _ in self?.resume() }
  }

  /// Tries again after the host has refused a step. It is harmless at any other time.
  public func resume() {
    // Hosts never see the middle of a turn, in either store.
    let step: @MainActor () -> Void = { [weak self] in self?.navigator.store.whenIdle { self?.takeSteps() } }
    if let appStore = navigator.provider.store { appStore.whenIdle(step) } else { step() }
  }

  // MARK: What the user did

  /// Reports that the user has taken an entry off the screen, with the rest of its stack, by a finished gesture.
  ///
  /// For a multi-pop, name the lowest entry that went. For a dismissed modal, name its first entry. If the closing is
  /// vetoed, the host is told to show it again.
  public func userClosed(_ entry: NavigationID) {
    report { [self] in if shown.close(entry) { navigator.send(.userClosed(entry)) } }
  }

  /// Reports that the user wants to close an entry that is still on the screen, as with a back button of the host's own,
  /// or a swipe that was blocked. Unless it is vetoed, a step follows.
  public func userAskedToClose(_ entry: NavigationID) {
    report { [self] in navigator.send(.userClosed(entry)) }
  }

  /// Reports that the user has selected the tab whose stack has this id.
  public func userSelectedTab(_ stack: NavigationID) {
    report { [self] in if shown.noteSelection(of: stack) { navigator.send(.selectTab(stack)) } }
  }

  /// Reports the user's choice in an alert, which the host has taken off the screen.
  public func userAnswered(_ alert: NavigationID, with button: AlertButton) {
    report { [self] in
      shown.noteAnswer(to: alert)
      navigator.send(.answerAlert(alert, button))
    }
  }

  /// Whether no screen would veto the user's closing of `entry`. Ask before a gesture starts. Observation tracks it.
  public func allowsClosing(_ entry: NavigationID) -> Bool {
    navigator.store.signal.value.veto(ofClosing: entry) == nil
  }

  // MARK: Stepping

  private func report(_ gesture: @escaping @MainActor () -> Void) {
    guard !isStepping else { return heldReports.append(gesture) }
    gesture()
    resume()
  }

  private func takeSteps() {
    guard !isStepping else {
      wasResumed = true
      return
    }
    isStepping = true
    defer { isStepping = false }
    var refusals = 0
    while transition == nil, let host, let step = shown.nextStep(toward: navigator) {
      wasResumed = false
      let wasTaken = offer(step, to: host)
      let hadReports = !heldReports.isEmpty
      while !heldReports.isEmpty { heldReports.removeFirst()() }
      guard wasTaken || hadReports || wasResumed else { return }
      refusals = wasTaken ? 0 : refusals + 1
      guard refusals < 100 else {
        return Misuse.report(
          "\(type(of: host)) keeps refusing a step while it asks for another try, so the loop was cut.",
          remedy: "Report each gesture once, and call `resume()` only when a step can be taken.",
          at: CallSite(#fileID, #line))
      }
    }
  }

  private func offer(_ step: HostStep, to host: any NavigationHost) -> Bool {
    stepCount += 1
    transition = (stepCount, shown)
    let wasTaken = host.perform(step) { [weak self, stepCount] in
      guard let self, transition?.number == stepCount else { return }
      transition = nil
      resume()
    }
    if wasTaken { shown.apply(step) } else { transition = nil }
    return wasTaken
  }
}

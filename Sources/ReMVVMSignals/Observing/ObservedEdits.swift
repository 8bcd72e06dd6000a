/// A source that changes when an `@Observable` property that a closure has read is edited.
///
/// Observation reports an edit once, and before the new value is stored. So a report is handled in two steps:
///
/// 1. At once, the source is marked as changed, so that the next read runs the closure again, and views are invalidated.
/// 2. On a later turn of the main actor, when the edit is certainly complete, the change is propagated to subscribers.
///    The clocks of their lifetimes are busy from the first step until this one.
///
/// Further edits are not reported until the closure has run again.
@MainActor final class ObservedEdits: Node {
  /// The most rounds in which subscribers may answer one edit with another.
  private static let roundLimit = 100_000
  /// The round that is being propagated, or zero.
  private static var currentRound = 0
  /// The sources that are between the two steps, and whose closure has not run since, each with the editor's clock.
  private static var untracked: [ObjectIdentifier: (edits: ObservedEdits, clock: AppClock)] = [:]
  /// The sources that were edited inside the innermost `propagatingAtOnce`.
  private static var collected: [ObservedEdits]?

  private let tracker = ObservationTracker()
  /// Whether it is between the two steps.
  private(set) var isPropagationDue = false
  /// Whether the closure has run between them. It may have run inside the edit, as from a `willSet`, and seen the old value.
  private var mayHaveRunTooEarly = false
  private var round = 0
  private var busyClocks: [Activity] = []

  init() {
    super.init(inputs: [], computedAt: Graph.version)
  }

  /// Runs `read`, and follows the properties that it reads in place of those from the last run.
  func track<Value>(_ read: () -> Value) -> Value {
    if Self.untracked.removeValue(forKey: ObjectIdentifier(self)) != nil { mayHaveRunTooEarly = true }
    return tracker.track(read) { [weak self] in self?.willEdit() }
  }

  /// Runs `body`, and propagates its edits before returning.
  static func propagatingAtOnce(_ body: () -> Void) {
    // Another clock's are those of a test that runs in parallel.
    for (edits, clock) in Array(untracked.values) where clock === AppClock.current { edits.resumeTracking() }
    let outer = exchange(&collected, with: [])
    body()
    while let edited = exchange(&collected, with: []), !edited.isEmpty {
      for edits in edited { edits.propagate() }
    }
    collected = outer
  }

  private func willEdit() {
    markChanged()
    Self.untracked[ObjectIdentifier(self)] = (self, .current)
    Self.collected?.append(self)
    schedulePropagation()
    // As Observation itself does it, so that the edit's animation applies.
    if status.isTracked { Graph.holdingDeliveries(during: invalidateTrackers) }
  }

  private func markChanged() {
    status.changedAt = Graph.nextVersion()
    Graph.epoch += 1
    mayHaveRunTooEarly = false
  }

  func schedulePropagation() {
    guard !isPropagationDue else { return }
    isPropagationDue = true
    round = Self.currentRound + 1
    for scope in selfAndAllDownstream.flatMap(\.subscriberScopes) {
      let activity = scope.clock.activity
      if !busyClocks.contains(where: { $0 === activity }) { busyClocks.append(activity) }
    }
    for activity in busyClocks { activity.beginPendingCall() }
    Work.startUnownedTask { self.propagate() }
  }

  private func propagate() {
    guard isPropagationDue else { return }
    isPropagationDue = false
    Self.untracked[ObjectIdentifier(self)] = nil
    let busyClocks = exchange(&busyClocks, with: [])
    defer { for activity in busyClocks { activity.endPendingCall() } }

    if mayHaveRunTooEarly { markChanged() }
    guard hasDependents else { return }
    guard round <= Self.roundLimit else { return cutEndlessLoop() }
    let outer = exchange(&Self.currentRound, with: round)
    Propagation.start(from: self)
    Self.currentRound = outer
  }

  private func cutEndlessLoop() {
    Misuse.report(
      "A subscriber of `CurrentValue(observing:)` keeps editing what it reads, so the loop was cut after "
        + "\(Self.roundLimit) values.", remedy: "Edit only when something has changed.", at: CallSite(#fileID, #line))
    resumeTracking()
  }

  /// Runs the closure again if any subscriber needs it, and notifies nobody.
  private func resumeTracking() {
    for node in selfAndAllDownstream where node.status.hasSubscribers { node.refresh() }
  }
}

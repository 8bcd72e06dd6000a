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
  /// The edits that are made on one clock. Another clock's are those of a test that runs in parallel.
  struct Log {
    /// The round that is being propagated, or zero.
    var round: Int = 0
    /// The sources that were edited inside the innermost `propagatingAtOnce`.
    var collected: [ObservedEdits]?
    /// The sources that are between the two steps, and whose closure has not run since.
    var untracked: [ObjectIdentifier: ObservedEdits] = [:]
  }

  /// The most rounds in which subscribers may answer one edit with another.
  private static let roundLimit: Int = 100_000

  /// The editor's clock, while this is among its `untracked`.
  private var clock: AppClock?
  private let tracker: ObservationTracker = ObservationTracker()
  /// Whether it is between the two steps.
  private(set) var isPropagationDue: Bool = false
  /// Whether the closure has run between them. It may have run inside the edit, as from a `willSet`, and seen the old value.
  private var mayHaveRunTooEarly: Bool = false
  private var round: Int = 0
  private var busyClocks: [Activity] = []

  /// Runs `read`, and follows the properties that it reads in place of those from the last run.
  func track<Value>(_ read: () -> Value, into nodes: NodeList) -> Value {
    if clock.take()?.edits.untracked.removeValue(forKey: ObjectIdentifier(self)) != nil { mayHaveRunTooEarly = true }
    return tracker.track(read, into: nodes) { [weak self] in self?.willEdit() }
  }

  /// Runs `body`, and propagates its edits before returning.
  static func propagatingAtOnce(_ body: () -> Void) {
    let clock = AppClock.current
    for edits in Array(clock.edits.untracked.values) { edits.resumeTracking() }
    let outer = exchange(&clock.edits.collected, with: [])
    body()
    while let edited = exchange(&clock.edits.collected, with: []), !edited.isEmpty {
      for edits in edited { edits.propagate() }
    }
    clock.edits.collected = outer
  }

  private func willEdit() {
    markEdited()
    clock = .current
    clock?.edits.untracked[ObjectIdentifier(self)] = self
    clock?.edits.collected?.append(self)
    schedulePropagation()
    // As Observation itself does it, so that the edit's animation applies.
    if isTracked { Graph.holdingDeliveries(during: invalidateTrackers) }
  }

  private func markEdited() {
    markChanged()
    mayHaveRunTooEarly = false
  }

  func schedulePropagation() {
    guard !isPropagationDue else { return }
    isPropagationDue = true
    round = AppClock.current.edits.round + 1
    for scope in selfAndAllDownstream.flatMap(\.subscribers.slots).compactMap(\.subscriber?.scope) {
      let activity = scope.clock.activity
      if !busyClocks.contains(where: { $0 === activity }) { busyClocks.append(activity) }
    }
    for activity in busyClocks { activity.busyCount += 1 }
    Work.startUnownedTask { self.propagate() }
  }

  private func propagate() {
    guard isPropagationDue else { return }
    isPropagationDue = false
    clock.take()?.edits.untracked[ObjectIdentifier(self)] = nil
    let busyClocks = exchange(&busyClocks, with: [])
    defer { for activity in busyClocks { activity.busyCount -= 1 } }

    if mayHaveRunTooEarly { markEdited() }
    guard hasDependents else { return }
    guard round <= Self.roundLimit else {
      Misuse.report(
        "A subscriber of `CurrentValue(observing:)` keeps editing what it reads, so the loop was cut after "
          + "\(Self.roundLimit) values.", remedy: "Edit only when something has changed.", at: CallSite(#fileID, #line))
      return resumeTracking()
    }
    let outer = exchange(&AppClock.current.edits.round, with: round)
    Propagation.start(from: self)
    AppClock.current.edits.round = outer
  }

  /// Runs the closure again if any subscriber needs it, and notifies nobody.
  private func resumeTracking() {
    for node in selfAndAllDownstream where node.hasSubscribers { node.refresh() }
  }
}

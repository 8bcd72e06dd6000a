/// A source that changes when an `@Observable` property that a closure has read is edited.
///
/// Observation reports an edit once, and before the new value is stored. So a report is handled in two steps:
///
/// 1. At once, the source is marked as changed, so that the next read runs the closure again, and views are invalidated.
/// 2. On a later turn of the main actor, when the edit is certainly complete, the change is propagated to subscribers,
///    with the rest of its `EditBatch`. The clocks of their lifetimes are busy from the first step until this one.
///
/// Further edits are not reported until the closure has run again.
@MainActor final class ObservedEdits: Node {
  /// The editor's clock, while this is among its `untracked`.
  private var clock: AppClock?
  /// Counts the fresh runs of the closure. The trackers of earlier ones are ignored.
  private var generation: Int = 0
  /// Whether it is between the two steps.
  private(set) var isPropagationDue: Bool = false
  /// Whether the closure has run between them. It may have run inside the edit, as from a `willSet`, and seen the old value.
  private var mayHaveRunTooEarly: Bool = false
  /// Whether that, and no new edit, is why it was last marked as changed.
  private(set) var wasMarkedForRepeat: Bool = false
  private var busyClocks: [Activity] = []

  func willRunAfresh() {
    generation += 1
    if clock.take()?.edits.untracked.removeValue(forKey: ObjectIdentifier(self)) != nil { mayHaveRunTooEarly = true }
  }

  /// What Observation is to call, on any thread, before a property that this run has read is edited.
  func makeOnChange() -> @Sendable () -> Void {
    let report: @MainActor () -> Void = { [weak self, generation] in
      if self?.generation == generation { self?.willEdit() }
    }
    return { AppClock.current.nowOrLater(report) }
  }

  private func willEdit() {
    markEdited(forRepeat: false)
    clock = .current
    clock?.edits.untracked[ObjectIdentifier(self)] = self
    clock?.edits.collected?.append(self)
    schedulePropagation()
    // As Observation itself does it, so that the edit's animation applies.
    if isTracked { Graph.holdingDeliveries(during: invalidateTrackers) }
  }

  private func markEdited(forRepeat: Bool) {
    markChanged()
    mayHaveRunTooEarly = false
    wasMarkedForRepeat = forRepeat
  }

  func schedulePropagation() {
    guard !isPropagationDue else { return }
    isPropagationDue = true
    for scope in selfAndAllDownstream.flatMap(\.subscribers.slots).compactMap(\.subscriber?.scope) {
      let activity = scope.clock.activity
      if !busyClocks.contains(where: { $0 === activity }) { busyClocks.append(activity) }
    }
    for activity in busyClocks { activity.busyCount += 1 }
    EditBatch.open.sources.append(self)
  }

  /// Begins the second step, and returns the clocks that stop being busy after it, or `nil` if it is not due.
  func beginPropagation() -> [Activity]? {
    guard isPropagationDue else { return nil }
    isPropagationDue = false
    clock.take()?.edits.untracked[ObjectIdentifier(self)] = nil
    if mayHaveRunTooEarly { markEdited(forRepeat: true) }
    return exchange(&busyClocks, with: [])
  }

  /// Runs the closure again if any subscriber needs it, and notifies nobody.
  func resumeTracking() {
    for node in selfAndAllDownstream where node.hasSubscribers { node.refresh() }
  }
}

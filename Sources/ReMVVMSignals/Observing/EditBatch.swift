/// The edits to `@Observable` models that one task has made in one turn, which are propagated as one change.
///
/// Observation reports an edit to its trackers in no fixed order. Propagated one by one, they would call subscribers in
/// that order, and call one that follows several of them once for each.
@MainActor final class EditBatch {
  /// The edits that are made on one clock. Another clock's are those of a test that runs in parallel.
  struct Log {
    /// The newest batch, until it is propagated.
    fileprivate var open: EditBatch?
    /// The round that is being propagated, or zero.
    fileprivate var round: Int = 0
    /// The sources that were edited inside the innermost `propagatingAtOnce`.
    var collected: [ObservedEdits]?
    /// The sources that are waiting to be propagated, and whose closure has not run since.
    var untracked: [ObjectIdentifier: ObservedEdits] = [:]
  }

  /// Subscribers run with the editor's task-local values, so two editors must not share a batch.
  private struct Editor: Equatable {
    let task: Int? = currentTaskID
    let cause: Int?
  }

  /// The most rounds in which subscribers may answer one edit with another.
  private static let roundLimit: Int = 100_000

  var sources: [ObservedEdits] = []
  private let editor: Editor = Editor(cause: ActionCause.current)
  private let round: Int

  private init(round: Int) {
    self.round = round
  }

  /// The batch that an edit joins. It is propagated on a later turn.
  static var open: EditBatch {
    let clock = AppClock.current
    if let batch = clock.edits.open, batch.editor == Editor(cause: ActionCause.current) { return batch }
    let batch = EditBatch(round: clock.edits.round + 1)
    clock.edits.open = batch
    Work.startUnownedTask {
      if clock.edits.open === batch { clock.edits.open = nil }
      clock.activity.recordEvent()
      batch.propagate()
    }
    return batch
  }

  /// Runs `body`, and propagates its edits before returning.
  static func propagatingAtOnce(_ body: () -> Void) {
    let clock = AppClock.current
    for edits in clock.edits.untracked.values.sorted(by: { $0.changedAt < $1.changedAt }) { edits.resumeTracking() }
    let outer = exchange(&clock.edits.collected, with: [])
    body()
    var round = clock.edits.round
    while let edited = exchange(&clock.edits.collected, with: []), !edited.isEmpty {
      round += 1
      let batch = EditBatch(round: round)
      batch.sources = edited
      batch.propagate()
    }
    clock.edits.collected = outer
  }

  private func propagate() {
    var due: [ObservedEdits] = []
    var busyClocks: [Activity] = []
    defer { for activity in busyClocks { activity.busyCount -= 1 } }
    for source in sources {
      guard let clocks = source.beginPropagation() else { continue }
      busyClocks += clocks
      if source.hasDependents { due.append(source) }
    }
    guard !due.isEmpty else { return }
    guard round <= Self.roundLimit else {
      Misuse.report(
        "A subscriber of `CurrentValue(observing:)` keeps editing what it reads, so the loop was cut after "
          + "\(Self.roundLimit) values.", remedy: "Edit only when something has changed.", at: CallSite(#fileID, #line))
      for source in due { source.resumeTracking() }
      return
    }
    let outer = exchange(&AppClock.current.edits.round, with: round)
    Propagation.start(from: due)
    AppClock.current.edits.round = outer
  }
}

/// Reports an action that comes to nothing, which is usually for want of a reducer.
///
/// A reducer, or middleware for its type, is taken to handle it. Middleware for every action may be only a logger, so that
/// has to show it: by keeping, dropping or replacing the action, or by setting off something else.
@MainActor struct UnhandledActions {
  /// It changes when an action is dispatched, a current value is set, or work is started or cancelled.
  private struct Effects: Equatable {
    let queuedActions: Int
    let changes: Graph.Counter
    let events: Int
  }

  let state: Any.Type
  let clock: AppClock

  func run(_ pending: PendingAction, in pipeline: ActionPipeline, at site: CallSite) {
    let before = effects(in: pipeline)
    pending.run(in: pipeline)
    guard pending.stage == .reduced, pipeline.handlers(for: pending.action).isUnclaimed, effects(in: pipeline) == before
    else { return }
    let outboxRemedy = clock.activity.outboxes.isEmpty ? "" : " Name a `Mutation` in its outbox's `send` instead."
    Misuse.report(
      "No reducer or middleware handles \(pending.actionType), so it did nothing.",
      remedy: "Add its reducer to the store of \(state), or give it middleware for its own type." + outboxRemedy,
      at: site)
  }

  private func effects(in pipeline: ActionPipeline) -> Effects {
    Effects(queuedActions: pipeline.queue.count, changes: Graph.changeCount, events: clock.activity.eventCount)
  }
}

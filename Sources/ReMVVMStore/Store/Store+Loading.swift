/// What persistence needs to put saved state into a store that is already in use.
extension Store {
  /// Whether an action is in progress, or actions are being held.
  package var isBusy: Bool { queue.isRunning }

  /// Queues every action from now until `releaseActions`. The store must not be busy.
  package func holdActions() {
    queue.setSuspended(true)
    // The hold takes the place of an outermost action, so the held ones are ordered as if it had dispatched them.
    makeHook().beginJob(queued: 0)
  }

  /// Performs the actions that were held, in order.
  package func releaseActions(at site: CallSite) {
    queue.setSuspended(false)
    whileBusy(at: site) {}
  }

  /// Replaces the state and notifies, as if a reducer had done it for `action`. Actions must be held.
  package func replaceState(with new: State, for action: any StoreAction, at site: CallSite) {
    let replace = AnyReducer<State>.Handler(
      origin: "saved state", handles: { _ in true },
      reduce: { state, _ in ReplacedState(exchange(&state, with: new)) })
    let history = hook?.beginTrace(of: action, at: site)
    Graph.withOwnDeliveryQueue {
      reduceAndNotify(action, with: ActionHandlers(middleware: [], reducers: [replace]), history: history)
    }
  }

  /// Runs the reducers of `action` on a state that is not the store's own.
  package func reduce(_ state: inout State, with action: any StoreAction) {
    for handler in handlers(for: action).reducers { _ = handler.reduce(&state, action) }
  }
}

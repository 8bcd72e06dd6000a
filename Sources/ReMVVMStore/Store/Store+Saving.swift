/// What persistence needs to put saved state into a store that is already in use.
extension Store {
  /// Whether an action is in progress, or actions are being held.
  package var isBusy: Bool { pipeline.queue.isRunning }

  /// Queues every action from now until `releaseActions`. The store must not be busy.
  package func holdActions() {
    pipeline.queue.isRunning = true
    // The hold takes the place of an outermost action, so the held ones are ordered as if it had dispatched them.
    pipeline.makeHook().order.beginJob(queued: 0)
  }

  /// Performs the actions that were held, in order.
  package func releaseActions(at site: CallSite) {
    pipeline.queue.isRunning = false
    pipeline.whileBusy(at: site) {}
  }

  /// Gives `action` to its reducers in its turn, past the middleware.
  package func reduce(_ action: any StoreAction, at site: CallSite) {
    pipeline.enqueue(at: site) {
      $0.hook?.order.beginJob(queued: $0.queue.count)
      $0.commit(action, with: $0.handlers(for: action), after: $0.hook?.beginTrace(of: action, at: site))
    }
  }

  /// Replaces the state and notifies, as if a reducer had done it for `action`. Actions must be held.
  package func replaceState(with new: State, for action: any StoreAction, at site: CallSite) {
    let replace = ReducerSlot(origin: "saved state") { [stateNode] _, replaced in
      stateNode.edit { replaced.append(exchange(&$0, with: new)) }
    }
    let handlers = ActionHandlers(middleware: [], reducers: [replace])
    let history = pipeline.hook?.beginTrace(of: action, at: site)
    Graph.withOwnDeliveryQueue { pipeline.commit(action, with: handlers, after: history) }
  }
}

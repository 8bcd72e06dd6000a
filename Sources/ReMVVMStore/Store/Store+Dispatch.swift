// The path of one action, from top to bottom. docs/architecture.md lists its steps.
//
// `owner` is the scope of a `during` dispatcher: the action is dropped if that ends first. `stateNode` holds the state,
// and is where the graph of selections starts.

extension Store {
  /// Runs the action now, or queues it if the store is busy.
  @inlinable func receive(_ action: any StoreAction, at site: CallSite, owner: Scope?) {
    guard !queue.isRunning else { return queue.append(.dispatch(action, site, owner: owner)) }
    guard !Graph.isDelivering else { return receiveFromSubscriber(action, at: site, owner: owner) }
    whileBusy(at: site) { start(action, at: site, owner: owner) }
  }

  /// One store's subscriber may dispatch to the next, and so on, as far as the user's data goes.
  @inlinable @inline(never) func receiveFromSubscriber(_ action: any StoreAction, at site: CallSite, owner: Scope?) {
    CallChain.pass { [self] in Graph.withOwnDeliveryQueue { receive(action, at: site, owner: owner) } }
  }

  /// Takes the action through its middleware, which ends in `reduceAndNotify`.
  @inlinable func start(_ action: any StoreAction, at site: CallSite, owner: Scope?) {
    let handlers = handlers(for: action)
    if handlers.isEmpty { reportUnhandled(action, at: site) }
    let history = hook?.begin(action, at: site, queued: queue.count)
    if handlers.middleware.isEmpty, history == nil, owner == nil {
      return reduceAndNotify(action, with: handlers, history: nil)
    }
    PendingAction(action, slots: handlers.middleware, owner: owner, history: history, store: callbacks).run()
  }

  /// Like `start`, but inside `animator`. The history keeps that, in case middleware passes the action on later.
  @usableFromInline func start(_ action: any StoreAction, at site: CallSite, owner: Scope?, inside animator: Animator) {
    let handlers = handlers(for: action)
    if handlers.isEmpty { reportUnhandled(action, at: site) }
    let history = hook?.begin(action, at: site, queued: queue.count) ?? ActionHistory(action, trace: nil)
    history.animator = animator
    PendingAction(action, slots: handlers.middleware, owner: owner, history: history, store: callbacks)
      .runInsideItsAnimator()
  }

  /// `endCommit` updates the selections and calls their subscribers. The observers are called before and after.
  @inlinable func reduceAndNotify(_ action: any StoreAction, with handlers: ActionHandlers, history: ActionHistory?) {
    guard !handlers.reducers.isEmpty else { return hook?.didReduce(action, by: [], history: history) ?? () }
    // Holding the old state makes reducers copy the arrays that they edit, so it is held only for observers.
    let observersBefore = observers.slots
    guard !observersBefore.isEmpty else {
      runReducers(action, with: handlers, history: history)
      return stateNode.endCommit()
    }

    let old = stateNode.value
    for slot in observersBefore { if let observer = slot.observer { slot.willChange(observer, old) } }
    // An observer that is added from here on is given the new state as it is added.
    let observersAfter = observers.slots
    runReducers(action, with: handlers, history: history)
    stateNode.endCommit()

    let new = stateNode.value
    var hasDeallocatedObserver = false
    for slot in observersAfter {
      if let observer = slot.observer { slot.didChange(observer, new, old) } else { hasDeallocatedObserver = true }
    }
    if hasDeallocatedObserver { observers.sweep() }
  }

  /// Begins a commit, changes the state, and runs the commit hook.
  @inlinable func runReducers(_ action: any StoreAction, with handlers: ActionHandlers, history: ActionHistory?) {
    stateNode.beginCommit()
    // States that the reducers replace are released after the last of them, since a `deinit` may read the store.
    var replaced: ReplacedState?
    for index in handlers.reducers.indices {
      @MainActor func apply(to state: inout State) -> ReplacedState? { handlers.reducers[index].reduce(&state, action) }
      guard let newest = stateNode.edit(apply) else { continue }
      if let first = replaced { first.keep(newest) } else { replaced = newest }
    }
    extendLifetime(consume replaced)
    hook?.didReduce(action, by: handlers.reducerOrigins, history: history)
  }
}

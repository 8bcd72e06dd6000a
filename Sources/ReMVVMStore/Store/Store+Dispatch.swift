// The path of one action, from top to bottom:
//
// 1. `receive` starts it at once, or queues it if the store is busy.
// 2. `start` finds its handlers. A `PendingAction` takes it through the middleware, if there is any.
// 3. `reduce` calls the observers' `willChange`, and then `commit`.
// 4. `commit` runs the reducers and the commit hook. Its `endCommit` updates the selections and calls their subscribers.
// 5. `reduce` calls the observers' `didChange`, and the `PendingAction` then calls the middleware's completions.
// 6. The outermost call goes on with the actions that were queued meanwhile.

extension Store {
  @inlinable func receive(_ action: any StoreAction, at site: CallSite, owner: Scope?) {
    guard !queue.isRunning else { return queue.append(.dispatch(action, site, owner: owner)) }
    guard !Graph.isDelivering else { return receiveFromSubscriber(action, at: site, owner: owner) }
    queuingActions(at: site) { start(action, at: site, owner: owner) }
  }

  /// One store's subscriber may dispatch to the next, and so on, as far as the user's data goes.
  @usableFromInline func receiveFromSubscriber(_ action: any StoreAction, at site: CallSite, owner: Scope?) {
    CallChain.pass { [self] in Graph.withSeparateQueue { receive(action, at: site, owner: owner) } }
  }

  @inlinable func start(_ action: any StoreAction, at site: CallSite, owner: Scope?) {
    let handlers = handlers(for: action)
    let record = hook?.begin(action, at: site, queued: queue.count)
    if handlers.slots.isEmpty, record == nil, owner == nil { return reduce(action, with: handlers, record: nil) }
    PendingAction(action, slots: handlers.slots, owner: owner, record: record, store: link).run()
  }

  @inlinable func reduce(_ action: any StoreAction, with handlers: ActionHandlers, record: ActionRecord?) {
    guard !handlers.reducers.isEmpty else { return hook?.didReduce(action, by: [], record: record) ?? () }
    // Holding the old state makes reducers copy the arrays that they edit, so it is held only for observers.
    let before = observers.slots
    guard !before.isEmpty else {
      commit(action, with: handlers, record: record)
      return source.endCommit()
    }

    let old = state
    for slot in before { if let observer = slot.observer { slot.willChange(observer, old) } }
    // An observer that is added from here on is given the new state as it is added.
    let after = observers.slots
    commit(action, with: handlers, record: record)
    source.endCommit()

    let new = state
    var hasDeallocatedObserver = false
    for slot in after {
      if let observer = slot.observer { slot.didChange(observer, new, old) } else { hasDeallocatedObserver = true }
    }
    if hasDeallocatedObserver { observers.sweep() }
  }

  @inlinable func commit(_ action: any StoreAction, with handlers: ActionHandlers, record: ActionRecord?) {
    source.beginCommit()
    // States that the reducers replace are released after the last of them, since a `deinit` may read the store.
    var replaced: ReplacedState?
    for index in handlers.reducers.indices {
      @MainActor func apply(to state: inout State) -> ReplacedState? { handlers.reducers[index].reduce(&state, action) }
      guard let newest = source.edit(apply) else { continue }
      if let first = replaced { first.keep(newest) } else { replaced = newest }
    }
    extendLifetime(consume replaced)
    hook?.didReduce(action, by: handlers.reducerTypes, record: record)
  }
}

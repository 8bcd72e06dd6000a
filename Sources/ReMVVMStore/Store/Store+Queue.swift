/// A store does one thing at a time. Whatever arrives meanwhile is queued, and the outermost call performs it.
extension Store {
  @usableFromInline enum Job {
    case dispatch(any StoreAction, CallSite, owner: Scope?)
    indirect case make(@MainActor () -> any StoreAction, CallSite, owner: Scope?, Animator?)
    case resume(PendingAction)
  }

  /// Runs `body` now, with the store busy. Then it performs what was dispatched meanwhile, unless an outer call will.
  @inlinable package func whileBusy(at site: CallSite, _ body: @MainActor () -> Void) {
    guard !queue.isRunning else { return body() }
    @MainActor func run() {
      queue.run(body, thenEach: { perform($0) }, onEndlessLoop: { reportEndlessLoop(of: $0, at: site) })
      if !idleCallbacks.isEmpty { for callback in exchange(&idleCallbacks, with: []) { callback() } }
    }
    // The caller may be a subscriber, and the store's own subscribers must not have to wait for it.
    Graph.withOwnDeliveryQueue(run)
  }

  /// Returns the type of the job's action, to name it if the loop turns out to be endless.
  @inlinable func perform(_ job: Job) -> Any.Type {
    switch job {
    case .dispatch(let action, let site, let owner):
      start(action, at: site, owner: owner)
      return type(of: action)
    case .make(let make, let site, let owner, let animator):
      let action = make()
      guard let animator else { return perform(.dispatch(action, site, owner: owner)) }
      start(action, at: site, owner: owner, inside: animator)
      return type(of: action)
    case .resume(let pending):
      hook?.beginJob(queued: queue.count)
      pending.runInsideItsAnimator()
      return pending.actionType
    }
  }

  @usableFromInline func enqueue(_ job: Job, at site: CallSite) {
    queue.append(job)
    whileBusy(at: site) {}
  }

  @usableFromInline package func receive(
    at site: CallSite, owner: Scope?, animator: Animator?,
    madeInItsTurn make: @escaping @MainActor () -> any StoreAction
  ) {
    enqueue(.make(make, site, owner: owner, animator), at: site)
  }

  @usableFromInline package func whenIdle(_ callback: @escaping @MainActor () -> Void) {
    if queue.isRunning { idleCallbacks.append(callback) } else { callback() }
  }

  @usableFromInline func reportEndlessLoop(of actionTypes: [Any.Type], at site: CallSite) {
    hook?.order.reset()
    let names = Set(actionTypes.map { "\($0)" }).sorted().joined(separator: ", ")
    Misuse.report(
      "Actions keep causing one another (\(names)), so the loop was cut after \(endlessLoopLimit) in one turn.",
      remedy: "Make the observer or middleware that dispatches them check whether anything has changed.", at: site)
  }
}

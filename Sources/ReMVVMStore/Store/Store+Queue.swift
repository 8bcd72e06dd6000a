/// A store does one thing at a time. Whatever arrives meanwhile waits in the backlog, and the outermost call works it off.
extension Store {
  @usableFromInline enum Job {
    case dispatch(any StoreAction, CallSite, owner: Scope?, cause: Int?)
    case make(@MainActor () -> any StoreAction, CallSite, owner: Scope?, cause: Int?)
    case resume(PendingAction)
  }

  @inlinable func receive(_ action: any StoreAction, at site: CallSite, owner: Scope?) {
    let cause = tracer == nil ? nil : ActionTracker.currentCause
    guard !isBusy else { return backlog.append(.dispatch(action, site, owner: owner, cause: cause)) }
    queuingActions(at: site) { launch(action, at: site, owner: owner, cause: cause) }
  }

  @usableFromInline package func receive(
    at site: CallSite, owner: Scope?, madeInItsTurn make: @escaping @MainActor () -> any StoreAction
  ) {
    backlog.append(.make(make, site, owner: owner, cause: ActionTracker.currentCause))
    queuingActions(at: site) {}
  }

  /// Takes a flight on after a late `next`.
  @usableFromInline func resume(_ pending: PendingAction, at site: CallSite) {
    backlog.append(.resume(pending))
    queuingActions(at: site) {}
  }

  /// Runs `body` with dispatches held back, then works them off, unless an outer turn will.
  @inlinable package func queuingActions(at site: CallSite, _ body: () -> Void) {
    guard !isBusy else { return body() }
    isBusy = true
    body()
    if !backlog.isEmpty { drain(at: site) }
    isBusy = false
    if !afterTurn.isEmpty { for action in exchange(&afterTurn, with: []) { action() } }
  }

  @inlinable func drain(at site: CallSite) {
    var actionTypes: [Any.Type] = []
    for remaining in (0..<FIFOQueue<Job>.limit).reversed() {
      switch backlog.next() {
      case nil:
        return
      case .dispatch(let action, let site, let owner, let cause):
        if remaining < 100 { actionTypes.append(type(of: action)) }
        launch(action, at: site, owner: owner, cause: cause)
      case .make(let make, let site, let owner, let cause):
        let action = make()
        if remaining < 100 { actionTypes.append(type(of: action)) }
        launch(action, at: site, owner: owner, cause: cause)
      case .resume(let pending):
        if remaining < 100 { actionTypes.append(type(of: pending.action)) }
        pending.run()
      }
    }
    if !backlog.isEmpty { cutLoop(of: actionTypes, at: site) }
  }

  @usableFromInline func cutLoop(of actionTypes: [Any.Type], at site: CallSite) {
    _ = exchange(&backlog, with: FIFOQueue())
    let names = Set(actionTypes.map { "\($0)" }).sorted().joined(separator: ", ")
    Misuse.report(
      "Actions keep causing one another (\(names)), so the loop was cut after \(FIFOQueue<Job>.limit) in one turn.",
      remedy: "Make the observer or middleware that dispatches them check whether anything has changed.", at: site)
  }
}

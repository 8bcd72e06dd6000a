/// What saves a store, to navigation, an outbox and the test kit.
@MainActor package protocol StoreSaver: AnyObject {
  /// Whether the first load is under way, so that the store holds its actions.
  var isLoading: Bool { get }
  var launchPhase: CurrentValue<LaunchPhase> { get }
  /// It lasts for as long as the store has all but its long lists.
  var partialLoad: Scope? { get }
  var screenBeingBuilt: NavigationEntry? { get set }
  /// Whether the saved state is yet to come: it is loading, or the device is locked.
  var awaitsData: Bool { get }
  var hasChangedSinceLoad: Bool { get }
  var hasAccounts: Bool { get }
  var account: String? { get }
  var signedInAccounts: [String] { get }

  /// A failure goes to the app's `onError`.
  func switchAccount(to account: String) async
  /// Begins a save, without the usual delay.
  func saveNow()
  /// Returns once the storage has every change so far. A failure goes to the app's `onError`.
  func saveAndReport() async
  /// Whether it would write anything for the step from one state to the other.
  func mayDiffer(_ old: Any, _ new: Any) -> Bool
  /// Keeps other processes from sending this storage's changes while the result lives. It is `nil` if one of them is.
  func lockForSending() -> AnyObject?
  /// Stops permanently, and writes nothing more.
  func kill()
}

/// How far the first load has got.
package enum LaunchPhase {
  case loading
  /// The screens that were remembered are shown, while long lists are still loading.
  case firstScreens
  case over
}

/// Why an era begins.
package enum AccountChange {
  /// Some slices are cleared, and the user stays.
  case partialClear
  case logout
  case signIn
}

/// What persistence needs to change the state of a store that is in use.
extension Store {
  /// Whether an action is in progress, or actions are being held.
  package var isBusy: Bool { pipeline.queue.isRunning }

  /// From now on each action has an era, and `amend` may replace the state that a late one leads to. See `ActionEras`.
  package func amendLateActions(_ amend: @escaping @MainActor (State, any StoreAction, _ era: Int) -> State?) {
    pipeline.makeHook().eras = ActionEras(in: pipeline.queue) { [weak stateNode] action, era in
      guard let stateNode, let amended = amend(stateNode.value, action, era) else { return }
      var replaced: State?
      stateNode.edit { replaced = exchange(&$0, with: amended) }
      extendLifetime(replaced)
    }
  }

  /// Makes all that has begun so far late, and returns the new era.
  package func beginEra(at change: AccountChange) -> Int {
    let era = Origin.beginEra()
    stateNode.era = era
    if change != .partialClear { root.scope.accountEra = era }
    guard let eras = pipeline.hook?.eras else { return era }
    eras.latest = era
    if change != .partialClear { eras.account = (era, isSignedIn: change == .signIn) }
    guard isBusy else { return era }
    eras.order.mark(startOf: era, queued: pipeline.queue.count)
    // Ahead of the other callbacks, which may dispatch.
    pipeline.idleCallbacks.insert({ eras.order.reset() }, at: 0)
    return era
  }

  /// Whether the running code began before the last logout or switch of account.
  package var isCallerFromEarlierAccount: Bool { Origin.currentEra < root.scope.accountEra }

  /// Runs `body` with the store busy, as soon as no change is half made, and ahead of the actions that are queued.
  package func interject(at site: CallSite, _ body: @escaping @MainActor () -> Void) {
    pipeline.hook?.eras?.interjections.append(body)
    pipeline.enqueue(at: site) { _ in }
  }

  /// Reduces one of the library's own actions in its turn. No middleware can drop or delay it.
  package func dispatchPastMiddleware(_ action: any StoreAction, at site: CallSite) {
    pipeline.enqueue(at: site) {
      $0.commit(action, with: $0.handlers(for: action), after: $0.hook?.begin(action, at: site))
    }
  }

  /// Runs `body` while actions are held, and returns whether it has read `state` or dispatched. Those actions are dropped.
  package func isUsed(by body: () -> Void) -> Bool {
    let queued = pipeline.queue.count
    hasReadState = false
    body()
    return pipeline.queue.dropJobs(after: queued) > 0 || hasReadState
  }

  /// Queues every action from now until `releaseActions`. The store must not be busy.
  package func holdActions() {
    pipeline.queue.isRunning = true
    // The hold takes the place of an outermost action, so the held ones are ordered as if it had dispatched them.
    pipeline.hook?.eras?.order.beginJob(queued: 0)
  }

  /// Performs the actions that were held, in order.
  package func releaseActions(at site: CallSite) {
    pipeline.queue.isRunning = false
    pipeline.whileBusy(at: site) {}
  }

  /// Replaces the state and notifies, as if a reducer had done it for `action`. Call it from `interject`, or in a hold.
  ///
  /// - Parameter isFirstState: Whether the state until now only stood in for this one, so that no `during` ends with it.
  package func replaceState(with new: State, for action: any StoreAction, isFirstState: Bool, at site: CallSite) {
    let replace = ReducerSlot(origin: "saved state") { [self] _, replaced in
      stateNode.edit { replaced.append(exchange(&$0, with: new)) }
      if isFirstState { rebindStateBoundLifetimes() }
    }
    let handlers = ActionHandlers(middleware: [], reducers: [replace])
    let history = pipeline.hook?.begin(action, at: site)
    Graph.withOwnDeliveryQueue { pipeline.commit(action, with: handlers, after: history) }
  }
}

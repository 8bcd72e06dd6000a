/// The path of one action, from top to bottom. `docs/architecture.md` lists its steps. It does not know the type of the
/// state, so it is compiled once, and not again in each app.
///
/// A store does one thing at a time. Whatever arrives meanwhile is queued, and the outermost call performs it.
@MainActor @usableFromInline package final class ActionPipeline {
  /// Calls the store's observers before and after a change.
  @usableFromInline typealias Notify = @MainActor (_ change: @MainActor () -> Void) -> Void
  @usableFromInline typealias MiddlewareCall = @MainActor (any StoreAction, MiddlewareInvocation) -> Void
  @usableFromInline typealias ReducerCall = @MainActor (any StoreAction, _ replaced: inout [Any]) -> Void

  let queue: ReentrancyQueue = ReentrancyQueue()
  /// `nil` unless the store reports them.
  var unhandledActions: UnhandledActions?
  /// Unchecked for `dispatch`, as the next two are. Safe: nothing is released during an access.
  @exclusivity(unchecked) var idleCallbacks: [@MainActor () -> Void] = []
  /// `nil` until something follows the store's actions.
  @exclusivity(unchecked) private(set) var hook: CommitHook?
  /// Filled in as each type of action is first seen.
  @exclusivity(unchecked) private var handlersByType: [ObjectIdentifier: ActionHandlers] = [:]

  /// Where the graph of selections starts.
  private let stateNode: Node
  private let notifyObservers: Notify
  private var middleware: [MiddlewareSlot] = []
  private var reducers: [ReducerSlot] = []
  /// The types of the last actions before a run of the queue counts as an endless loop.
  private var loopingTypes: Set<String> = []

  @usableFromInline init(stateNode: Node, notifyObservers: @escaping Notify) {
    self.stateNode = stateNode
    self.notifyObservers = notifyObservers
  }

  @usableFromInline func add(
    _ new: any AnyMiddleware, handles: @escaping (any StoreAction) -> Bool, call: @escaping MiddlewareCall
  ) {
    middleware.append(MiddlewareSlot(new, position: middleware.count, handles: handles, call: call))
  }

  @usableFromInline func addReducer(
    from origin: Any, handles: @escaping (any StoreAction) -> Bool, reduce: @escaping ReducerCall
  ) {
    reducers.append(ReducerSlot(origin: origin, handles: handles, reduce: reduce))
    for handlers in exchange(&handlersByType, with: [:]).values { handlers.isOutdated = true }
  }

  func makeHook() -> CommitHook {
    let hook = hook ?? CommitHook()
    self.hook = hook
    return hook
  }

  // MARK: One action

  /// Runs the action now, or queues it if the store is busy.
  ///
  /// - Parameter owner: The scope of a `during` dispatcher. The action is dropped if that ends first.
  @usableFromInline func receive(
    _ action: any StoreAction, at site: CallSite, owner: Scope? = nil, animator: Animator? = nil
  ) {
    guard queue.isRunning || Graph.isDelivering else {
      return whileBusy(at: site) {
        guard let eras = hook?.eras else {
          _ = start(action, at: site, owner: owner, animator: animator)
          return
        }
        eras.dated { _ = self.start(action, at: site, owner: owner, animator: animator) }()
      }
    }
    guard !queue.isRunning else {
      return enqueue(at: site) { $0.start(action, at: site, owner: owner, animator: animator) }
    }
    // One store's subscriber may dispatch to the next, and so on, as far as the user's data goes.
    CallChain.pass { Graph.withOwnDeliveryQueue { self.receive(action, at: site, owner: owner, animator: animator) } }
  }

  /// Takes the action through its middleware, which ends in `commit`.
  ///
  /// - Returns: What is known of it, unless it went straight to its reducers.
  @discardableResult func start(_ action: any StoreAction, at site: CallSite, owner: Scope?, animator: Animator?)
    -> PendingAction?
  {
    let handlers = handlers(for: action)
    if queue.isNearLimit { loopingTypes.insert("\(type(of: action))") }
    let history = hook?.begin(action, at: site)
    if handlers.middleware.isEmpty, !handlers.isUnclaimed, history == nil, owner == nil, animator == nil {
      commit(action, with: handlers, after: nil)
      return nil
    }
    let pending = PendingAction(action, handlers: handlers, history: history, owner: owner, animator: animator)
    if handlers.isUnclaimed, let unhandledActions {
      unhandledActions.run(pending, in: self, at: site)
    } else {
      pending.run(in: self)
    }
    return pending
  }

  /// Changes the state, runs the commit hook, and notifies the selections. The observers are called before and after.
  func commit(_ action: any StoreAction, with handlers: ActionHandlers, after history: ActionHistory?) {
    guard !handlers.reducers.isEmpty else { return hook?.didEnd(action, reducedBy: [], after: history) ?? () }
    notifyObservers {
      stateNode.beginCommit()
      // States that the reducers replace are released after the last of them, since a `deinit` may read the store.
      var replaced: [Any] = []
      for index in handlers.reducers.indices { handlers.reducers[index].reduce(action, &replaced) }
      extendLifetime(consume replaced)
      hook?.didEnd(action, reducedBy: handlers.reducers, after: history)
      stateNode.endCommit()
    }
  }

  func handlers(for action: any StoreAction) -> ActionHandlers {
    if let known = handlersByType[ObjectIdentifier(type(of: action))] { return known }
    let handlers = ActionHandlers(
      middleware: middleware.filter { $0.handles(action) }, reducers: reducers.filter { $0.handles(action) })
    handlers.isOutdated = type(of: action) is any CastByValue.Type
    if !handlers.isOutdated { handlersByType[ObjectIdentifier(type(of: action))] = handlers }
    return handlers
  }

  // MARK: One thing at a time

  /// Performs `job` in its turn, which is now if the store is idle.
  func enqueue(at site: CallSite, _ job: @escaping @MainActor (ActionPipeline) -> Void) {
    // A job that is held must not retain this. It runs only from the queue, which this owns.
    let perform: @MainActor () -> Void = { [unowned self] in job(self) }
    queue.append(hook?.eras?.dated(perform) ?? perform)
    whileBusy(at: site) {}
  }

  /// Runs `body` now, with the store busy. Then it performs what was dispatched meanwhile, unless an outer call will.
  @usableFromInline package func whileBusy(at site: CallSite, _ body: @MainActor () -> Void) {
    guard !queue.isRunning else { return body() }
    // The caller may be a subscriber, and the store's own subscribers must not have to wait for it.
    guard !Graph.isDelivering else { return Graph.withOwnDeliveryQueue { whileBusy(at: site, body) } }
    queue.holdingJobs(during: body) { reportEndlessLoop(at: site) }
    if !idleCallbacks.isEmpty { for callback in exchange(&idleCallbacks, with: []) { callback() } }
  }

  /// Runs `callback` when the store has finished its queued actions, or at once if it is idle.
  package func whenIdle(_ callback: @escaping @MainActor () -> Void) {
    if queue.isRunning { idleCallbacks.append(callback) } else { callback() }
  }

  private func reportEndlessLoop(at site: CallSite) {
    hook?.eras?.order.reset()
    let names = exchange(&loopingTypes, with: []).sorted().joined(separator: ", ")
    Misuse.report(
      "Actions keep causing one another (\(names)), so the loop was cut after \(ReentrancyQueue.limit) in one turn.",
      remedy: "Make the observer or middleware that dispatches them check whether anything has changed.", at: site)
  }
}

/// The one place where shared state lives, changed only by actions.
///
///     let store = Store(with: AppState(), reducer: BorrowReducer.any, middleware: [MembersOnly()])
///     store.select(\.loans).subscribe(in: lifetime) { print($0) }
///     store.dispatch(action: Borrow(count: 1))
///
/// Nothing that a store hands out retains it. Deallocating it cancels its work.
@MainActor public final class Store<State> {
  /// Dispatches to this store, and runs work in it, without retaining it.
  public let dispatcher: Dispatcher

  @usableFromInline let stateNode: SourceNode<State>
  @usableFromInline var middlewareSlots: [MiddlewareSlot] = []
  @usableFromInline var reducers: [AnyReducer<State>.Handler]
  var substates: [ObjectIdentifier: PartialKeyPath<State>] = [:]
  var stateBoundLifetimes: [StateBoundLifetime] = []
  var reportsUnhandledActions = false
  @usableFromInline let observers = Observers<State>()
  @usableFromInline let queue = ReentrancyQueue<Job>()

  // Unchecked for the `dispatch` and `chain` benchmarks. Safe, since no access releases anything of the user's: the
  // handlers are retained above too, the callbacks are moved out before they are called, and the hook is set once.

  /// Filled in as each type of action is first seen.
  @exclusivity(unchecked) @usableFromInline var handlersByType = TypeTable<ActionHandlers>()
  @exclusivity(unchecked) @usableFromInline var idleCallbacks: [@MainActor () -> Void] = []
  @exclusivity(unchecked) @usableFromInline var hook: CommitHook?

  @usableFromInline let callbacks = PendingAction.StoreCallbacks()
  /// Never handed out to the app, so that it ends only when the store is deallocated.
  @usableFromInline package let root: Lifetime
  @usableFromInline package let navigators = NavigatorRegistry()

  /// Makes a store.
  ///
  /// - Parameters:
  ///   - state: The first state.
  ///   - reducer: The first reducers. More can be registered later.
  ///   - middleware: What actions pass through on their way to the reducers, in this order.
  ///   - clock: The clock of the store's work and timers, and of the screens that are built on it.
  ///   - fileID: The caller's file.
  ///   - line: The caller's line.
  @inlinable public init(
    with state: State, reducer: AnyReducer<State> = AnyReducer(with: []), middleware: [any AnyMiddleware] = [],
    clock: AppClock = .current, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    stateNode = SourceNode(state)
    reducers = reducer.handlers
    root = Lifetime(clock: clock)
    dispatcher = Dispatcher(lifetime: root.child()) { _, _, _ in }
    dispatcher.store = self
    KnownStores.add(dispatcher)

    // Made here, these closures are specialised for the client's state.
    for (position, middleware) in middleware.enumerated() {
      let slot = MiddlewareSlot.make(
        middleware, position: position, stateNode: stateNode, dispatcher: dispatcher, at: CallSite(fileID, line))
      if let slot { middlewareSlots.append(slot) }
    }
    dispatcher.send = { [weak self] in self?.receive($0, at: $1, owner: $2) }
    callbacks.slots = { [weak self] in self?.handlers(for: $0).middleware ?? [] }
    callbacks.resume = { [weak self] in self?.enqueue(.resume($0), at: $1) }
    callbacks.dropReporter = { [weak self] in self?.dropReporter(for: $0, history: $1) }
    callbacks.reduce = { [weak self] action, history in
      if let self { reduceAndNotify(action, with: handlers(for: action), history: history) }
    }
  }

  deinit {
    stateNode.freezeLater()
  }

  /// The state now. Observation does not track it: views read a selection. `CurrentValue(observing:)` does follow it.
  @inlinable public var state: State {
    stateNode.recordReadIfObserved()
    return stateNode.value
  }

  /// Ends when the store is deallocated.
  public var lifetime: Lifetime { dispatcher.lifetime }

  /// The state as a current value, which notifies after every action that a reducer handles.
  @inlinable public var signal: CurrentValue<State> { CurrentValue(stateNode) }

  /// The part of the state at `keyPath`, as a current value that notifies only when that part has changed.
  @inlinable public func select<Part: Equatable>(_ keyPath: KeyPath<State, Part>) -> CurrentValue<Part> {
    signal.select(keyPath)
  }

  /// Sends `action` through the middleware to its reducers, then notifies the selections and the observers.
  ///
  /// If the store is idle, all of that has happened when this returns, wherever it is called from. An action that is
  /// dispatched while another is in progress is queued. All are done, first in first out, before the outermost call
  /// returns. After 1,000,000 of them the loop is cut and reported as ``Misuse``.
  /// An action that no reducer handles changes nothing, and no observer is notified of it. See
  /// ``reportUnhandledActions()``.
  @inlinable public func dispatch(action: any StoreAction, fileID: StaticString = #fileID, line: UInt = #line) {
    receive(action, at: CallSite(fileID, line), owner: nil)
  }

  /// Adds reducers after those that the store has, as a feature module does when it loads.
  @inlinable public func register(reducer: AnyReducer<State>) {
    reducers += reducer.handlers
    handlersByType = TypeTable()
  }

  /// Adds one reducer after those that the store has.
  @inlinable public func register<Added: Reducer<State>>(reducer: Added.Type) {
    register(reducer: Added.any)
  }

  /// Adds one in-place reducer after those that the store has.
  @inlinable public func register<Added: InPlaceReducer<State>>(reducer: Added.Type) {
    register(reducer: Added.any)
  }
}

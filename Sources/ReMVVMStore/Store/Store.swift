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
  @usableFromInline package let pipeline: ActionPipeline
  @usableFromInline let observers: Observers<State> = Observers()
  @usableFromInline package var reducers: [AnyReducer<State>] = []
  var substates: [ObjectIdentifier: PartialKeyPath<State>] = [:]
  var stateBoundLifetimes: [StateBoundLifetime] = []
  /// Never handed out to the app, so that it ends only when the store is deallocated.
  @usableFromInline package let root: Lifetime
  /// What the inspector keeps for this store.
  package var inspection: AnyObject?
  /// What saves this store.
  package weak var saver: (any StoreSaver)?
  /// Set by `state`, for whoever has reset it.
  @usableFromInline var hasReadState: Bool = false
  /// Where `ReMVVMSync` keeps what its parts share.
  package var serverSession: AnyObject?
  package let userSource: ValueSignal<Weak<UserSource>?> = ValueSignal(nil)
  /// From the back to the front.
  package var navigators: [Weak<Navigator>] = []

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
    pipeline = ActionPipeline(stateNode: stateNode) { [observers, stateNode] in
      observers.notify(of: stateNode, around: $0)
    }
    root = Lifetime(clock: clock)
    dispatcher = Dispatcher(lifetime: root.child())
    connectDispatcher()
    for middleware in middleware { add(middleware, at: CallSite(fileID, line)) }
    register(reducer: reducer)
  }

  @usableFromInline func connectDispatcher() {
    dispatcher.options.store = self
    #if !DEBUG
      guard lifetime.clock !== AppClock.system else { return }
    #endif
    reportUnhandledActions()
  }

  deinit {
    stateNode.freezeLater()
  }

  /// The state now. A view that reads it is refreshed after every action that a reducer handles, so prefer a selection.
  @inlinable public var state: State {
    stateNode.track()
    hasReadState = true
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
  /// An action that no reducer handles changes nothing, and no observer is notified of it. If no middleware acts on it
  /// either, a debug build or a test reports that as ``Misuse``.
  @inlinable public func dispatch(
    action: `a StoreAction with its type, such as Counter.reset`, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    pipeline.receive(action, at: CallSite(fileID, line))
  }

  /// Adds reducers after those that the store has, as a feature module does when it loads.
  @inlinable public func register(reducer: AnyReducer<State>) {
    reducers.append(reducer)
    for handler in reducer.handlers {
      pipeline.addReducer(from: handler.origin, handles: handler.handles) {
        [stateNode, reduce = handler.reduce] action, replaced in
        // A closure literal would check its executor on every call.
        @MainActor func apply(to state: inout State) { reduce(&state, action, &replaced) }
        stateNode.edit(apply)
      }
    }
  }

  /// Reports actions that nothing handles in a release build too, as a debug build and a test on a manual clock always do.
  public func reportUnhandledActions() {
    pipeline.unhandledActions = UnhandledActions(state: State.self, clock: lifetime.clock)
  }
}

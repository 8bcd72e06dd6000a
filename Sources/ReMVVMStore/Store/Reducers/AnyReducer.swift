/// Any number of reducers of one state, in order.
///
///     AnyReducer(with: [SignInReducer.any, SignOutReducer.any, CartReducer.any.at(\.cart)])
public struct AnyReducer<State> {
  /// It adds any state that it replaces to the array, for the caller to release.
  @usableFromInline package typealias Reduce<Action> = (inout State, Action, _ replaced: inout [Any]) -> Void

  @usableFromInline struct Handler {
    /// What traces print as its name: its type, or for a closure a string. A type's name is slow to make.
    @usableFromInline let origin: Any
    @usableFromInline let handles: (any StoreAction) -> Bool
    @usableFromInline let reduce: Reduce<any StoreAction>

    @inlinable init(
      origin: Any, handles: @escaping (any StoreAction) -> Bool, reduce: @escaping Reduce<any StoreAction>
    ) {
      self.origin = origin
      self.handles = handles
      self.reduce = reduce
    }
  }

  @usableFromInline let handlers: [Handler]

  /// Makes a reducer of one type of action from a closure that edits the state in place.
  ///
  ///     AnyReducer { (state: inout AppState, action: Borrow) in state.loans += action.count }
  ///
  /// `Action` may be a protocol, or `any StoreAction` for every action. Traces name it by its file and line.
  @inlinable public init<Action>(
    fileID: StaticString = #fileID, line: UInt = #line, _ reduce: @escaping (inout State, Action) -> Void
  ) {
    self.init(origin: "reducer at \(CallSite(fileID, line))") { (state, action: Action, _) in reduce(&state, action) }
  }

  /// Combines `reducers`. All that handle an action run, in this order.
  public init(with reducers: [AnyReducer<State>]) {
    handlers = reducers.flatMap(\.handlers)
  }

  /// Never usable. Without it, Swift 6.3 crashes on a list of reducers of different states.
  @available(
    *, unavailable,
    message: "List reducers of one state, each as `SomeReducer.any`. Attach a slice's with `.any.at(\\.slice)`."
  )
  public init(with reducers: [Any]) { fatalError() }

  @inlinable init(handlers: [Handler]) {
    self.handlers = handlers
  }

  @inlinable package init<Action>(origin: Any, reduce: @escaping Reduce<Action>) {
    let reduceAny: Reduce<any StoreAction> = { if let action = $1.cast(to: Action.self) { reduce(&$0, action, &$2) } }
    handlers = [Handler(origin: origin, handles: { $0 is Action }, reduce: reduceAny)]
  }

  /// Attaches reducers that were written for a slice to the state that holds the slice at `keyPath`.
  @inlinable public func at<Whole>(_ keyPath: WritableKeyPath<Whole, State>) -> AnyReducer<Whole> {
    AnyReducer<Whole>(
      handlers: handlers.map { handler in
        .init(origin: handler.origin, handles: handler.handles) { handler.reduce(&$0[keyPath: keyPath], $1, &$2) }
      })
  }

  /// Applies `action` with no store, middleware or observers.
  public func reduce(into state: inout State, with action: any StoreAction) {
    var replaced: [Any] = []
    for handler in handlers where handler.handles(action) { handler.reduce(&state, action, &replaced) }
  }
}

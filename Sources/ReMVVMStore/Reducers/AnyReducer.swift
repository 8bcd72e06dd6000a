/// Any number of reducers of one state, in order.
///
///     AnyReducer(with: [SignInReducer.any, SignOutReducer.any, CartReducer.any.at(\.cart)])
public struct AnyReducer<State> {
  @usableFromInline struct Handler {
    @usableFromInline let origin: Any.Type
    @usableFromInline let handles: (any StoreAction) -> Bool
    /// Only for actions that it handles.
    @usableFromInline let reduce: (inout State, any StoreAction) -> Void

    @inlinable init(
      origin: Any.Type, handles: @escaping (any StoreAction) -> Bool,
      reduce: @escaping (inout State, any StoreAction) -> Void
    ) {
      self.origin = origin
      self.handles = handles
      self.reduce = reduce
    }
  }

  @usableFromInline let entries: [Handler]

  /// Combines `reducers`. All that handle an action run, in this order.
  public init(with reducers: [AnyReducer<State>]) {
    entries = reducers.flatMap(\.entries)
  }

  /// A signpost. Without it, Swift 6.3 crashes on a list of reducers of different states.
  @available(
    *, unavailable,
    message: "List reducers of one state, each as `SomeReducer.any`. Attach a slice's with `.any.at(\\.slice)`."
  )
  public init(with reducers: [Any]) { fatalError() }

  @inlinable init(entries: [Handler]) {
    self.entries = entries
  }

  @inlinable package init<Action>(_ origin: Any.Type, reduce: @escaping (inout State, Action) -> Void) {
    entries = [Handler(origin: origin, handles: { $0 is Action }, reduce: { reduce(&$0, $1.known(as: Action.self)) })]
  }

  /// Attaches reducers that were written for a slice to the state that holds the slice at `keyPath`.
  @inlinable public func at<Whole>(_ keyPath: WritableKeyPath<Whole, State>) -> AnyReducer<Whole> {
    AnyReducer<Whole>(
      entries: entries.map { entry in
        .init(origin: entry.origin, handles: entry.handles) { entry.reduce(&$0[keyPath: keyPath], $1) }
      })
  }

  /// Applies `action` with no store, middleware or observers.
  public func reduce(into state: inout State, with action: any StoreAction) {
    for entry in entries where entry.handles(action) { entry.reduce(&state, action) }
  }
}

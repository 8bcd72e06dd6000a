// Names from the original ReMVVM. None can be used: each makes the compiler say what to write instead.
// Where another imported module has one of these names, as ReSwift has `StoreSubscriber`, Swift picks that module's.

/// ReMVVM 1's name for ``StateObserver``.
@available(*, unavailable, renamed: "StateObserver", message: "Its `oldState` is optional.")
public typealias StoreSubscriber = StateObserver

/// ReMVVM 1's name for ``Dispatcher``.
@available(*, unavailable, renamed: "Dispatcher")
public typealias StoreActionDispatcher = Dispatcher

/// ReMVVM 1's name for an ``Interceptor`` of any action.
@available(
  *, unavailable,
  message: "`applyMiddleware` is now `onNext`, which takes an `Interceptor<any StoreAction, State>` and a `Dispatcher`."
)
public enum AnyDispatcher<State> {}

/// Replaced by key paths.
@available(*, unavailable, message: "Key paths replace it: call `store.register(substate: \\.path)`.")
public struct StateMapper<State> {
  /// Lets an old call type-check, so that the compiler shows the migration message.
  public init(for keyPath: PartialKeyPath<State>) {}

  /// Lets an old call type-check, so that the compiler shows the migration message.
  public init(map: (State) -> Any) {}
}

/// Replaced by ``Middleware``.
@available(*, unavailable, message: "Write a `Middleware` whose `onNext` dispatches the new action.")
public protocol ConvertMiddleware {}

extension Store {
  /// ReMVVM 3's initializer, which took the substates as `stateMappers`.
  @available(*, unavailable, message: "Key paths replace `StateMapper`: call `store.register(substate: \\.path)`.")
  public convenience init(
    with state: State, reducer: Any.Type, middleware: [any AnyMiddleware] = [], stateMappers: [StateMapper<State>]
  ) { fatalError() }

  /// ReMVVM 1's name for adding an observer.
  @available(*, unavailable, renamed: "add(observer:)")
  public func add(subscriber: AnyObject) {}

  /// ReMVVM 1's name for removing an observer.
  @available(*, unavailable, renamed: "remove(observer:)")
  public func remove(subscriber: AnyObject) {}
}

extension Dispatcher {
  /// Moved to ``Interceptor``.
  @available(
    *, unavailable,
    message: "Call `interceptor.next`: `applyMiddleware` is now `onNext(for:action:interceptor:dispatcher:)`."
  )
  public func next(action: (any StoreAction)? = nil, completion: ((Any) -> Void)? = nil) {}
}

extension Reducer {
  /// Replaced by ``AnyReducer``.
  @available(*, unavailable, message: "Combine reducers with `AnyReducer(with: [First.any, Second.any])`.")
  public static func compose(with reducer: Any.Type) {}
}

extension Middleware where Action == Never, State == Never {
  /// Chosen only for a type that has no `onNext` of its own, such as one that still has `applyMiddleware`.
  @available(
    *, unavailable,
    message: """
      Write `onNext(for state: State, action: Action, interceptor: Interceptor<Action, State>, dispatcher: Dispatcher)`. \
      It replaces ReMVVM 1's `applyMiddleware`.
      """
  )
  public func onNext(for state: Never, action: Never, interceptor: Interceptor<Never, Never>, dispatcher: Dispatcher) {}
}

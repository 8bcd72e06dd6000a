/// Middleware that sees every action, on its way to the reducers, in a store of any state.
@MainActor public protocol AnyMiddleware {
  /// Decides what becomes of `action`: pass it on with ``Interceptor/next(fileID:line:completion:)``, now or later, or
  /// drop it.
  ///
  /// - Parameters:
  ///   - state: The state before the action.
  ///   - action: The action, or what earlier middleware put in its place.
  ///   - interceptor: Passes the action on. Releasing it without calling `next` drops the action.
  ///   - dispatcher: Dispatches further actions, which wait their turn, and runs async work.
  func onNext<State>(
    for state: State, action: any StoreAction, interceptor: Interceptor<any StoreAction, State>, dispatcher: Dispatcher)
}

/// Middleware for one type of action. Other actions skip it at no cost.
///
///     struct MembersOnly: Middleware {
///       func onNext(
///         for state: AppState, action: Borrow, interceptor: Interceptor<Borrow, AppState>, dispatcher: Dispatcher
///       ) {
///         if state.member != nil { interceptor.next() }
///       }
///     }
///
/// `Action` may be a protocol, or `any StoreAction` for every action.
@MainActor public protocol Middleware<Action, State>: AnyMiddleware {
  /// The action that it handles.
  associatedtype Action
  /// The store's state, or a slice of it for middleware that is attached with ``at(_:)``.
  associatedtype State

  /// Decides what becomes of `action`: pass it on with ``Interceptor/next(fileID:line:completion:)``, now or later, or
  /// drop it.
  ///
  /// - Parameters:
  ///   - state: The state before the action.
  ///   - action: The action, or what earlier middleware put in its place.
  ///   - interceptor: Passes the action on. Releasing it without calling `next` drops the action.
  ///   - dispatcher: Dispatches further actions, which wait their turn, and runs async work.
  func onNext(for state: State, action: Action, interceptor: Interceptor<Action, State>, dispatcher: Dispatcher)
}

extension Middleware {
  /// Handles the action if it and the state are of this middleware's types, and passes it on otherwise.
  ///
  /// A store goes straight to the typed method. This one serves middleware that wraps other middleware.
  @_disfavoredOverload
  public func onNext<AnyState>(
    for state: AnyState, action: any StoreAction, interceptor: Interceptor<any StoreAction, AnyState>,
    dispatcher: Dispatcher
  ) {
    guard let state = state as? State, let action = action as? Action,
      let typed = interceptor as? Interceptor<any StoreAction, State>
    else { return interceptor.next() }
    onNext(for: state, action: action, interceptor: Interceptor(typed.invocation, typed.read), dispatcher: dispatcher)
  }

  /// Attaches middleware that was written for a slice to the state that holds the slice at `keyPath`.
  public func at<Whole>(_ keyPath: KeyPath<Whole, State>) -> some Middleware<Action, Whole> {
    SliceMiddleware(base: self, keyPath: keyPath)
  }
}

private struct SliceMiddleware<Base: Middleware, Whole>: Middleware, NamedMiddleware {
  let base: Base
  let keyPath: KeyPath<Whole, Base.State>

  var customName: String { base.name }

  func onNext(
    for state: Whole, action: Base.Action, interceptor: Interceptor<Base.Action, Whole>, dispatcher: Dispatcher
  ) {
    let read = interceptor.read
    let sliced = Interceptor<Base.Action, Base.State>(interceptor.invocation) { [keyPath] in read()[keyPath: keyPath] }
    withValueOffStack(state[keyPath: keyPath]) {
      base.onNext(for: $0, action: action, interceptor: sliced, dispatcher: dispatcher.at(keyPath))
    }
  }
}

/// Middleware whose type would tell the reader of a trace or a report nothing.
@MainActor protocol NamedMiddleware {
  var customName: String { get }
}

extension AnyMiddleware {
  var name: String { (self as? any NamedMiddleware)?.customName ?? "\(Self.self)" }
}

/// A pure function that answers one type of action with a new state.
///
///     enum SignOutReducer: Reducer {
///       static func reduce(state: AppState, with action: SignOut) -> AppState { AppState() }
///     }
///
/// `Action` may be a protocol. A reducer written for `any StoreAction` sees every action.
public protocol Reducer<State> {
  /// The state, or the slice of it, that it changes.
  associatedtype State
  /// The action that it handles.
  associatedtype Action

  /// Returns the state after `action`.
  static func reduce(state: State, with action: Action) -> State
}

/// A reducer that edits the state where it is, which saves copying what it does not touch.
///
///     enum BorrowReducer: InPlaceReducer {
///       static func reduce(into state: inout AppState, with action: Borrow) { state.loans += action.count }
///     }
public protocol InPlaceReducer<State> {
  /// The state, or the slice of it, that it changes.
  associatedtype State
  /// The action that it handles.
  associatedtype Action

  /// Applies `action` to `state`.
  static func reduce(into state: inout State, with action: Action)
}

extension Reducer {
  /// This reducer, ready to be combined with reducers of other actions.
  @inlinable public static var any: AnyReducer<State> {
    AnyReducer(origin: Self.self) { (state, action: Action, replaced) in
      replaced.append(exchange(&state, with: reduce(state: state, with: action)))
    }
  }
}

extension InPlaceReducer {
  /// This reducer, ready to be combined with reducers of other actions.
  @inlinable public static var any: AnyReducer<State> {
    AnyReducer(origin: Self.self) { (state, action: Action, _) in reduce(into: &state, with: action) }
  }
}

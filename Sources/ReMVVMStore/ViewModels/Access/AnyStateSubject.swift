/// A view model's read-only view of a store: the state, or the substate that it was written for.
///
/// It does not retain a store. In tests, take one from a ``MockStateSubject``.
@MainActor public struct AnyStateSubject<State> {
  let dispatcher: Dispatcher
  /// Retains the store of a `MockStateSubject`, which may have no other owner.
  var mockStore: AnyObject?

  /// The current state, or `nil` once the store has been deallocated. If the store cannot supply a `State`, that is
  /// reported as ``Misuse``.
  public var state: State? {
    if let state = dispatcher.store?.state(as: State.self) { return state }
    dispatcher.store?.reportMissing(State.self, for: "A state subject", at: CallSite(#fileID, #line))
    return nil
  }

  /// The whole state as a current value, which notifies after every action that a reducer handles.
  ///
  /// Traps with a message if the store has been deallocated or cannot supply the state.
  public var signal: CurrentValue<State> { signal(at: CallSite(#fileID, #line)) }

  /// The part of the state at `keyPath`, as a current value that notifies only when that part has changed.
  ///
  /// Traps with a message if the store has been deallocated or cannot supply the state.
  public func select<Part: Equatable>(
    _ keyPath: KeyPath<State, Part>, fileID: StaticString = #fileID, line: UInt = #line
  ) -> CurrentValue<Part> {
    signal(at: CallSite(fileID, line)).select(keyPath)
  }

  /// Adds an observer, which is held weakly and given the current state at once.
  public func add<Observer: StateObserver>(
    observer: Observer, fileID: StaticString = #fileID, line: UInt = #line
  ) where Observer.State == State {
    dispatcher.store?.add(observer: observer, fileID: fileID, line: line)
  }

  /// Removes an observer. It is never called again.
  public func remove(observer: some StateObserver) {
    dispatcher.store?.remove(observer: observer)
  }

  private func signal(at site: CallSite) -> CurrentValue<State> {
    if let signal = dispatcher.store?.signal(of: State.self) { return signal }
    guard let store = dispatcher.store else {
      Misuse.stop(
        "The store of \(State.self) has been freed.", remedy: "Keep the store for as long as its screens.", at: site)
    }
    store.reportMissing(State.self, for: "A state subject", at: site)
    fatalError("A state subject has no \(State.self) to give.", file: site.fileID, line: site.line)
  }
}

/// A replacement for a store in a view model's tests and previews. Setting ``state`` updates its observers and
/// selections.
@MainActor public final class MockStateSubject<State> {
  private struct Replace: StoreAction, Reducer {
    let state: State

    static func reduce(state: State, with action: Replace) -> State { action.state }
  }

  private let store: Store<State>

  /// Makes a subject that holds `state`.
  public init(state: State) {
    store = Store(with: state, reducer: Replace.any)
  }

  /// The current state. Setting it notifies observers, as a reduced action does.
  public var state: State {
    get { store.state }
    set { store.dispatch(action: Replace(state: newValue)) }
  }

  /// The subject to give to a view model. It retains this mock's state.
  public var any: AnyStateSubject<State> { AnyStateSubject(dispatcher: store.dispatcher, mockStore: store) }
}

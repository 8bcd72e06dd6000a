extension Store {
  /// Makes a store that loads what `persistence` saved, off the main actor, and is saved by it from then on.
  ///
  /// The store can be used at once, and has `state` until the load is over. Actions wait in its queue meanwhile, and
  /// then run in order on the saved state. Await ``Persistence/load(ifDamaged:)`` to learn when and how that ends.
  @inlinable public convenience init(
    with state: State, reducer: AnyReducer<State> = AnyReducer(with: []), middleware: [any AnyMiddleware] = [],
    clock: AppClock = .current, loading persistence: Persistence<State>, fileID: StaticString = #fileID,
    line: UInt = #line
  ) {
    self.init(with: state, reducer: reducer, middleware: middleware, clock: clock, fileID: fileID, line: line)
    persistence.launch(self, atOnce: false, at: CallSite(fileID, line))
  }

  /// Makes a store that starts with what `persistence` saved, and is saved by it from then on.
  ///
  /// It makes the same load as `loading:`, but blocks until that is over, which suits small state.
  /// If the slices cannot all be read, the store starts with `state` and
  /// ``Persistence/loadError`` says why. With no persistence it is an ordinary store.
  @inlinable public convenience init(
    with state: State, reducer: AnyReducer<State> = AnyReducer(with: []), middleware: [any AnyMiddleware] = [],
    clock: AppClock = .current, persistence: Persistence<State>?, fileID: StaticString = #fileID, line: UInt = #line
  ) {
    self.init(with: state, reducer: reducer, middleware: middleware, clock: clock, fileID: fileID, line: line)
    persistence?.launch(self, atOnce: true, at: CallSite(fileID, line))
  }
}

import ReMVVM

private struct Edit<State>: StoreAction, InPlaceReducer {
  let apply: (inout State) -> Void

  static func reduce(into state: inout State, with action: Edit) { action.apply(&state) }
}

extension Store {
  /// Makes a store whose state `edit` can change.
  package convenience init(editable state: State) {
    self.init(with: state, reducer: Edit<State>.any)
  }

  /// Dispatches an action that makes an edit.
  package func edit(_ apply: @escaping (inout State) -> Void) {
    dispatch(action: Edit(apply: apply))
  }
}

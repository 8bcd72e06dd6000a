extension Router {
  /// Shows a screen or a flow in a column of this screen's split view, in place of what that column and later ones show.
  ///
  /// The screens that would close are asked first, if they veto. If the column starts with an equal route, that screen
  /// stays. Where there is no such column, as in a plain stack or a modal, this pushes.
  public func show(_ route: any Route, in column: SplitColumn, fileID: StaticString = #fileID, line: UInt = #line) {
    guard let source = sourceEntry(toOpen: route, at: CallSite(fileID, line)) else { return }
    send(.show(makeEntry(route), in: column, from: source), at: CallSite(fileID, line))
  }

  /// The route that a column of this screen's split view starts with, such as the row that a list should highlight.
  ///
  /// It is `nil` if the column is empty or does not exist. The result is tracked by Observation.
  public func route(in column: SplitColumn) -> (any Route)? {
    guard let state = navigator?.store.signal.value, let position = state.position(of: id) else { return nil }
    return state[stack: position.stack].entries.first { $0.column == column }?.firstRoute
  }
}

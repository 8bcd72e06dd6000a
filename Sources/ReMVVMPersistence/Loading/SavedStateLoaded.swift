/// The action with which a load puts saved state into a running store. A reducer for it sees the loaded slices in place.
///
///     AnyReducer { (state: inout AppState, _: SavedStateLoaded) in state.isLoading = false }
///
/// It comes once when the first load succeeds, even with nothing saved, or the app starts afresh. It comes again whenever
/// a load takes in another process's changes. It does not pass through middleware.
public struct SavedStateLoaded: StoreAction, Hashable, Sendable {
  /// Makes the action, for a test of a reducer.
  public init() {}
}

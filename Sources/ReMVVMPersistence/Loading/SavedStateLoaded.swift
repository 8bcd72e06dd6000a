/// The action with which saved state is put into a running store. A reducer for it sees the slices in place.
///
///     AnyReducer { (state: inout AppState, _: SavedStateLoaded) in state.isLoading = false }
///
/// It comes when the first load succeeds, even with nothing saved, or the app starts afresh. It comes again whenever the
/// slices are changed from outside the reducers: by another process, a clear, or a switch of account. It does not pass
/// through middleware.
public struct SavedStateLoaded: StoreAction, Hashable, Sendable {
  /// The account whose state it is, if the persistence has ``Accounts`` and one is signed in.
  public let account: String?

  /// Makes the action, for a test of a reducer.
  public init(account: String? = nil) {
    self.account = account
  }
}

/// What a ``Pager`` is doing, or how its last request ended.
public enum PagerStatus: Sendable {
  /// The first page of a new query is loading. The rows of the previous query, if any, are still shown.
  case loading
  /// The query has no rows.
  case empty
  /// There are rows, and no request is in progress.
  case loaded
  /// A first page failed to load. Whatever was shown before is still shown.
  case failed(any Error)
  /// The rows of the query that is shown are being reloaded.
  case refreshing
  /// Another page is loading.
  case loadingMore
  /// Another page failed to load. Asking for it again retries it.
  case failedToLoadMore(any Error)

  /// Whether a request is in progress.
  public var isBusy: Bool { self == .loading || self == .refreshing || self == .loadingMore }

  /// The error of either kind of failure.
  public var error: (any Error)? {
    switch self {
    case .failed(let error), .failedToLoadMore(let error): error
    default: nil
    }
  }
}

extension PagerStatus: Equatable {
  /// Errors need not be `Equatable`, so two count as equal if they have the same type and print the same.
  public static func == (left: PagerStatus, right: PagerStatus) -> Bool {
    switch (left, right) {
    case (.loading, .loading), (.empty, .empty), (.loaded, .loaded), (.refreshing, .refreshing),
      (.loadingMore, .loadingMore):
      true
    case (.failed(let left), .failed(let right)), (.failedToLoadMore(let left), .failedToLoadMore(let right)):
      type(of: left) == type(of: right) && "\(left)" == "\(right)"
    default:
      false
    }
  }
}

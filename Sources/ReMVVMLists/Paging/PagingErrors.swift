/// The error of a ``Pager`` request that fetched 20 pages in a row, each with a cursor, and found no row to add.
///
/// The rows shown stay. Retry as for any other failure: the pager then looks 20 pages further.
public struct EmptyPagesError: Error, CustomStringConvertible {
  /// How many pages one request fetches in vain.
  static let limit: Int = 20

  /// What happened, in English.
  public var description: String { "\(Self.limit) pages in a row had no new rows. Try again to look further." }
}

/// Throw it when the server no longer takes a cursor. The pager or the stream starts again with none, once.
public struct UnusableCursorError: Error, CustomStringConvertible {
  /// Makes the error.
  public init() {}

  /// What happened, in English.
  public var description: String { "The server cannot go on from where the app was." }
}

/// The error of a ``Pager`` request that fetched 20 pages in a row, each with a cursor, and found no row to add.
///
/// The rows shown stay. Retry as for any other failure: the pager carries on from the cursor that it had reached.
public struct EmptyPagesError: Error, CustomStringConvertible {
  /// How many pages one request fetches at most.
  static let limit: Int = 20

  /// What happened, in English.
  public var description: String { "\(Self.limit) pages in a row had no new rows. Try again to look further." }
}

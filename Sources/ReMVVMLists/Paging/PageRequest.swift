/// The progress of one ``Pager`` request, which fetches pages until one has a row to add or is the last.
@MainActor final class PageRequest<Query, Element: Identifiable & Equatable, Cursor> {
  let query: Query
  /// Whether its rows replace those shown. Otherwise they are appended.
  let isForFirstPage: Bool
  var work: Work?
  var edits: EditedRows<Element> = EditedRows()

  /// The cursor of the page that is being fetched, or is to be fetched next.
  private(set) var cursor: Cursor?
  /// Whether the page that is being fetched must be discarded, because an edit may have shifted it.
  private(set) var isOutdated: Bool = false
  /// Where an earlier request gave up. This one goes on from there if the first page is still empty.
  private var resumeCursor: Cursor?

  /// - Parameter cursor: That of the next page or, for a first page, the one to resume at.
  init(for query: Query, isForFirstPage: Bool, cursor: Cursor?) {
    self.query = query
    self.isForFirstPage = isForFirstPage
    if isForFirstPage { resumeCursor = cursor } else { self.cursor = cursor }
  }

  /// Returns the cursor to fetch, which reflects every edit so far.
  func beginFetch() -> Cursor? {
    isOutdated = false
    return cursor
  }

  func advance(to next: Cursor) {
    cursor = resumeCursor.take() ?? next
  }

  /// Starts again, from the first page or from `next`, the cursor that follows the rows shown.
  func restart(next: Cursor?) {
    isOutdated = true
    resumeCursor = nil
    cursor = isForFirstPage ? nil : next
  }
}

/// The result of one ``Pager`` request.
public struct Page<Element, Cursor> {
  /// The rows, in the list's order.
  public let items: [Element]
  /// The cursor for the next page, or `nil` if this is the last.
  public let next: Cursor?
  /// The cursor for the page before, or `nil` if this is the first, or the server pages only forwards.
  public let previous: Cursor?

  /// Makes a page from its rows and the cursors on either side.
  public init(_ items: [Element], next: Cursor?, previous: Cursor? = nil) {
    self.items = items
    self.next = next
    self.previous = previous
  }
}

extension Page: Equatable where Element: Equatable, Cursor: Equatable {}
extension Page: Sendable where Element: Sendable, Cursor: Sendable {}

/// The result of one ``Pager`` request.
public struct Page<Element, Cursor> {
  /// The rows, in order.
  public let items: [Element]
  /// The cursor for the next page, or `nil` if this is the last.
  public let next: Cursor?

  /// Makes a page from its rows and the cursor for the next page.
  public init(_ items: [Element], next: Cursor?) {
    self.items = items
    self.next = next
  }
}

extension Page: Equatable where Element: Equatable, Cursor: Equatable {}
extension Page: Sendable where Element: Sendable, Cursor: Sendable {}

extension CurrentValueProtocol {
  /// The element with `id`, or `nil` while there is none. It notifies only when that element has changed.
  ///
  ///     store.select(\.posts).select(id: post.id).subscribe(in: cell.lifetime) { cell.show($0) }
  ///
  /// A change costs in proportion to the rows that it touches, however many are selected. Moving a row does not
  /// change it, and a removed row's subscribers are given `nil`.
  @inlinable public func select<Element: Equatable>(id: Element.ID) -> CurrentValue<Element?>
  where Value == Entities<Element> {
    readOnly.row(id)
  }

  /// The ids in order, for a list whose rows each ``select(id:)`` their own element.
  ///
  /// Editing a row takes it O(log n) time, and does not notify. Adding, removing or moving one takes O(n) time. All who
  /// select the ids of one value share the result.
  public func selectIDs<Element>() -> CurrentValue<[Element.ID]> where Value == Entities<Element> {
    var seen = Entities<Element>()
    var ids = [Element.ID]()
    return readOnly.sharedMap(key: \Entities<Element>.labels) { rows in
      let old = exchange(&seen, with: rows)
      guard rows.difference(since: old, limit: 0, isSame: { _, _ in true }) == nil else { return ids }
      // Keep the old buffer, so that `==` takes its identity fast path.
      let new = rows.ids
      if new != ids { ids = new }
      return ids
    }
    .select(\.self)
  }
}

#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  extension CurrentValueProtocol {
    /// Sets the data source of `collectionView`, and updates its items until `lifetime` ends. The delegate is not
    /// changed.
    ///
    /// The collection view is held weakly. After `lifetime` ends it keeps showing its last items.
    ///
    /// - Returns: The rows as the view has them, for its delegate to look an index path up in. The model can be ahead.
    @discardableResult public func bind<Row: Equatable, Cell: UICollectionViewCell & Configurable<Row>>(
      to collectionView: UICollectionView, cell: Cell.Type, in lifetime: Lifetime
    ) -> CurrentValue<Entities<Row>> where Value == Entities<Row> {
      bind(to: collectionView, in: lifetime) { CellDescription(cell, showing: $0) }
    }

    /// Binds `collectionView` to groups, with a section for each.
    ///
    ///     model.days.bindSections(to: collectionView, in: lifetime) { CellDescription(MessageItem.self, showing: $0) }
    ///
    /// The collection view is held weakly, and its delegate is not changed. It retains the closures, so capture its
    /// owner weakly.
    ///
    /// - Parameters:
    ///   - collectionView: The view, whose data source this sets.
    ///   - lifetime: Ends the updates and the reordering. The view then keeps showing its last rows.
    ///   - header: Gives a section's header, if the layout has headers. One that is visible is configured again when its
    ///     group changes.
    ///   - onMove: Lets the user drag rows, and is given a dropped row, its section, and the row that now follows it
    ///     there, if any. Make the same move in the model before it returns, and the row is not moved again. Otherwise it
    ///     is moved back. No id may be in two sections.
    ///   - cell: Gives a row's cell. It should depend on nothing but the row.
    /// - Returns: The groups as the view has them, for its delegate to look an index path up in. The model can be ahead.
    @discardableResult public func bindSections<Key, Row: Equatable>(
      to collectionView: UICollectionView, in lifetime: Lifetime,
      header: (@MainActor (RowGroup<Key, Row>) -> CellDescription<UICollectionReusableView>)? = nil,
      onMove: (@MainActor (Row, _ section: Key, _ next: Row?) -> Void)? = nil,
      cell: @escaping @MainActor (Row) -> CellDescription<UICollectionViewCell>
    ) -> CurrentValue<Entities<RowGroup<Key, Row>>> where Value == Entities<RowGroup<Key, Row>> {
      let binding = ListBinding<Key, Row, UICollectionViewCell>(cell: cell)
      binding.header = header
      binding.onMove = onMove
      return binding.bind(readOnly, to: collectionView, in: lifetime)
    }
  }
#endif

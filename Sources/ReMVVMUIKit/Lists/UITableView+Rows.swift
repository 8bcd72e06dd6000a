#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  extension CurrentValueProtocol {
    /// Sets the data source of `tableView`, and updates its rows until `lifetime` ends. The delegate is not changed.
    ///
    ///     viewModel.rows.bind(to: tableView, cell: PostCell.self, in: lifetime)
    ///
    /// The table is held weakly. After `lifetime` ends it keeps showing its last rows.
    ///
    /// - Returns: The rows as the view has them, for its delegate to look an index path up in. The model can be ahead.
    @discardableResult public func bind<Row: Equatable, Cell: UITableViewCell & Configurable<Row>>(
      to tableView: UITableView, cell: Cell.Type, in lifetime: Lifetime
    ) -> CurrentValue<Entities<Row>> where Value == Entities<Row> {
      bind(to: tableView, in: lifetime) { CellDescription(cell, showing: $0) }
    }

    /// Binds `tableView` to groups, with a section for each.
    ///
    ///     model.days.bindSections(to: tableView, in: lifetime) { CellDescription(MessageCell.self, showing: $0) }
    ///
    /// The table is held weakly, and its delegate is not changed. It retains the closures, so capture its owner weakly.
    ///
    /// - Parameters:
    ///   - tableView: The view, whose data source this sets.
    ///   - lifetime: Ends the updates and the reordering. The view then keeps showing its last rows.
    ///   - title: Gives a section's title. A section whose title changes is reloaded. A header view from the table's
    ///     delegate is configured again when its group changes, if it is `Configurable` with the group.
    ///   - onMove: Lets the user drag rows, and is given a dropped row, its section, and the row that now follows it
    ///     there, if any. Make the same move in the model before it returns, and the row is not moved again. Otherwise it
    ///     is moved back. No id may be in two sections.
    ///   - cell: Gives a row's cell. It should depend on nothing but the row.
    /// - Returns: The groups as the view has them, for its delegate to look an index path up in. The model can be ahead.
    @discardableResult public func bindSections<Key, Row: Equatable>(
      to tableView: UITableView, in lifetime: Lifetime, title: (@MainActor (RowGroup<Key, Row>) -> String?)? = nil,
      onMove: (@MainActor (Row, _ section: Key, _ next: Row?) -> Void)? = nil,
      cell: @escaping @MainActor (Row) -> CellDescription<UITableViewCell>
    ) -> CurrentValue<Entities<RowGroup<Key, Row>>> where Value == Entities<RowGroup<Key, Row>> {
      let binding = ListBinding<Key, Row, UITableViewCell>(cell: cell)
      binding.title = title
      binding.onMove = onMove
      return binding.bind(readOnly, to: tableView, in: lifetime)
    }
  }
#endif

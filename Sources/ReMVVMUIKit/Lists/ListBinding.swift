#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// A list's `dataSource` is weak, and the list may stay visible after its binding has ended.
  @MainActor private let dataSources: AssociatedObject<NSObject> = AssociatedObject()

  /// Keeps a table or collection view in step with groups of rows.
  ///
  /// `shown` is always what the view has: it changes inside a batch, or when the user drops a row. Each batch is the
  /// difference from it. So a dropped row is not moved again, and one whose move the app has refused is moved back.
  ///
  /// A batch waits for a later turn, since the rows may have changed inside one of the view's own callbacks.
  @MainActor
  final class ListBinding<Key: Hashable, Row: Identifiable & Equatable, Cell: UIView>: NSObject,
    UITableViewDataSource, UICollectionViewDataSource
  {
    typealias Group = RowGroup<Key, Row>

    var title: (@MainActor (Group) -> String?)?
    var header: (@MainActor (Group) -> CellDescription<UICollectionReusableView>)?
    var onMove: (@MainActor (Row, Key, Row?) -> Void)?

    private let cell: @MainActor (Row) -> CellDescription<Cell>
    private let shown: ValueSignal<Entities<Group>> = ValueSignal([])
    private var scheduleUpdate: @MainActor () -> Void = {}
    private var end: @MainActor () -> Void = {}
    private var update: Work?
    private var registered: Set<String> = []

    init(cell: @escaping @MainActor (Row) -> CellDescription<Cell>) {
      self.cell = cell
    }

    /// Returns the groups that the view shows.
    func bind(
      _ groups: CurrentValue<Entities<Group>>, to list: some BindableList, in lifetime: Lifetime
    ) -> CurrentValue<Entities<Group>> {
      shown.value = groups.untrackedValue
      let lifetime = lifetime.child()
      end = lifetime.end
      scheduleUpdate = { [weak self, weak list] in
        guard let self, update == nil else { return }
        update = lifetime.run {
          self.update = nil
          if let list { self.show(groups.untrackedValue, in: list) }
        }
        update?.isExpendable = true
      }
      lifetime.onEnd { (self.onMove, self.scheduleUpdate, self.update, self.end) = (nil, {}, nil, {}) }
      dataSources[list] = self
      (list as? UITableView)?.dataSource = self
      (list as? UICollectionView)?.dataSource = self
      list.reloadData()
      groups.skip(1).subscribe(in: lifetime) { [weak list] groups in
        if let list, list.window == nil { self.show(groups, in: list) } else { self.scheduleUpdate() }
      }
      return shown.readOnly
    }

    private var groups: Entities<Group> { shown.readOnly.untrackedValue }

    private func show(_ new: Entities<Group>, in list: some BindableList) {
      // Its batches would not fit another source's rows.
      guard (list as? UITableView)?.dataSource === self || (list as? UICollectionView)?.dataSource === self else {
        return end()
      }
      let changes = new.sectionChanges(since: groups)
      guard !changes.isEmpty else {
        shown.value = new
        return
      }
      let batch = BatchUpdate(changes) { cell($0).type != cell($1).type }
      // The delegate reads the new rows during the batch, but a subscriber may scroll to one, and so comes after it.
      Graph.holdingDeliveries {
        list.apply(batch) { self.shown.value = new }
        guard list.window != nil, !batch.isLarge else { return }
        for update in changes.sections.updates {
          updateHeader(from: update.old, to: update.new, at: update.to, in: list)
        }
      }
    }

    private func updateHeader(from old: Group, to new: Group, at section: Int, in list: UIView) {
      if let table = list as? UITableView {
        guard title?(old) == title?(new) else { return table.reloadSections(IndexSet([section]), with: .none) }
        // A table's delegate makes its header views, so one is updated only if it asks for the group.
        (table.headerView(forSection: section) as? any Configurable<Group>)?.configure(with: new)
      } else if let collection = list as? UICollectionView, let header {
        guard header(old).type == header(new).type else { return collection.reloadSections(IndexSet([section])) }
        let view = collection.supplementaryView(
          forElementKind: UICollectionView.elementKindSectionHeader, at: IndexPath(item: 0, section: section))
        if let view { header(new).configure(view) }
      }
    }

    private func userDidMoveRow(from source: IndexPath, to destination: IndexPath) {
      guard source != destination else { return }
      var moved = groups
      let row = moved[source.section].rows.remove(at: source.item)
      let next = moved[destination.section].rows.dropFirst(destination.item).first
      moved[destination.section].rows.insert(row, at: destination.item)
      shown.value = moved
      onMove?(row, moved[destination.section].id, next)
      scheduleUpdate()
    }

    /// The reuse identifier for a class, which is registered when it is first needed. One class may be of two kinds.
    private func identifier(for type: AnyClass, kind: String = "cell", register: (String) -> Void) -> String {
      let identifier = "ReMVVM.\(kind).\(UInt(bitPattern: ObjectIdentifier(type)))"
      if registered.insert(identifier).inserted { register(identifier) }
      return identifier
    }

    // MARK: A table's data source

    // Objective-C would not see these methods in an extension of a generic class.
    func numberOfSections(in tableView: UITableView) -> Int { groups.count }

    func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int {
      groups[section].rows.count
    }

    func tableView(_ tableView: UITableView, cellForRowAt indexPath: IndexPath) -> UITableViewCell {
      let row = self.cell(groups[indexPath.section].rows[indexPath.item])
      let identifier = identifier(for: row.type) { tableView.register(row.type, forCellReuseIdentifier: $0) }
      let cell = tableView.dequeueReusableCell(withIdentifier: identifier, for: indexPath)
      row.configure(cell)
      return cell
    }

    func tableView(_ tableView: UITableView, titleForHeaderInSection section: Int) -> String? {
      title?(groups[section])
    }

    func tableView(_ tableView: UITableView, canMoveRowAt indexPath: IndexPath) -> Bool { onMove != nil }

    func tableView(_ tableView: UITableView, moveRowAt sourceIndexPath: IndexPath, to destinationIndexPath: IndexPath) {
      userDidMoveRow(from: sourceIndexPath, to: destinationIndexPath)
    }

    // MARK: A collection view's data source

    func numberOfSections(in collectionView: UICollectionView) -> Int { groups.count }

    func collectionView(_ collectionView: UICollectionView, numberOfItemsInSection section: Int) -> Int {
      groups[section].rows.count
    }

    func collectionView(_ collectionView: UICollectionView, cellForItemAt indexPath: IndexPath) -> UICollectionViewCell
    {
      let row = self.cell(groups[indexPath.section].rows[indexPath.item])
      let identifier = identifier(for: row.type) { collectionView.register(row.type, forCellWithReuseIdentifier: $0) }
      let cell = collectionView.dequeueReusableCell(withReuseIdentifier: identifier, for: indexPath)
      row.configure(cell)
      return cell
    }

    func collectionView(
      _ collectionView: UICollectionView, viewForSupplementaryElementOfKind kind: String, at indexPath: IndexPath
    ) -> UICollectionReusableView {
      guard kind == UICollectionView.elementKindSectionHeader, let header = header?(groups[indexPath.section])
      else {
        fatalError(
          "The layout asks for a view of the kind \(kind), but a bound collection view has only the headers that "
            + "`bindSections` is given. Pass `header:`, or keep your own data source and call `apply`.")
      }
      let identifier = identifier(for: header.type, kind: kind) {
        collectionView.register(header.type, forSupplementaryViewOfKind: kind, withReuseIdentifier: $0)
      }
      let view = collectionView.dequeueReusableSupplementaryView(
        ofKind: kind, withReuseIdentifier: identifier, for: indexPath)
      header.configure(view)
      return view
    }

    func collectionView(_ collectionView: UICollectionView, canMoveItemAt indexPath: IndexPath) -> Bool {
      onMove != nil
    }

    func collectionView(
      _ collectionView: UICollectionView, moveItemAt sourceIndexPath: IndexPath, to destinationIndexPath: IndexPath
    ) {
      userDidMoveRow(from: sourceIndexPath, to: destinationIndexPath)
    }
  }
#endif

#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// Keeps a table or collection view in step with groups of rows.
  ///
  /// `shown` is always what the view has: it changes inside a batch, or when the user drops a row. Each batch is the
  /// difference from it. So a dropped row is not moved again, and one whose move the app has refused is moved back.
  @MainActor final class ListBinding<Key: Hashable, Row: Identifiable & Equatable, Cell: UIView>: ListContent {
    typealias Group = RowGroup<Key, Row>

    var title: (@MainActor (Group) -> String?)?
    var header: (@MainActor (Group) -> CellDescription<UICollectionReusableView>)?
    var onMove: (@MainActor (Row, Key, Row?) -> Void)?

    private let cell: @MainActor (Row) -> CellDescription<Cell>
    private let shown: ValueSignal<Entities<Group>>
    /// Whether UIKit is still finishing a drop, during which a batch would not add up.
    private let isDropping = ValueSignal(false)
    private var lifetime: Lifetime?

    init(showing groups: Entities<Group> = [], cell: @escaping @MainActor (Row) -> CellDescription<Cell>) {
      self.cell = cell
      shown = ValueSignal(groups)
    }

    /// Returns the groups that the view shows.
    func bind(
      _ groups: CurrentValue<Entities<Group>>, to list: some ListView, in lifetime: Lifetime
    ) -> CurrentValue<Entities<Group>> {
      // A separate handle, since retaining the caller's would stop a root lifetime from ending when it is released.
      self.lifetime = Lifetime(lifetime.scope)
      lifetime.onEnd { self.onMove = nil }
      ListDataSource.install(for: self, in: list)
      combineLatest(groups, isDropping).subscribe(in: lifetime) { [weak list] groups, isDropping in
        if let list, !isDropping { self.show(groups, in: list) }
      }
      return shown.readOnly
    }

    private var groups: Entities<Group> { shown.readOnly.untrackedValue }

    private func show(_ new: Entities<Group>, in list: some ListView) {
      let changes = new.sectionChanges(since: groups)
      guard !changes.isEmpty else {
        shown.value = new
        return
      }
      let batch = BatchUpdate(changes) { cell($0).content.type != cell($1).content.type }
      guard list.apply(batch, updateData: { self.shown.value = new }) else { return }
      for section in changes.sections.updates {
        if title?(section.old) != title?(section.new)
          || header?(section.old).content.type != header?(section.new).content.type
        {
          list.reload(section: section.to)
        } else {
          configureVisibleHeader(of: section.new, at: section.to, in: list)
        }
      }
    }

    private func configureVisibleHeader(of group: Group, at section: Int, in list: UIView) {
      // A table's delegate makes its header views, so one is updated only if it asks for the group.
      let tableHeader = (list as? UITableView)?.headerView(forSection: section)
      (tableHeader as? any Configurable<Group>)?.configure(with: group)

      let collectionHeader = (list as? UICollectionView)?.supplementaryView(
        forElementKind: UICollectionView.elementKindSectionHeader, at: IndexPath(item: 0, section: section))
      if let collectionHeader { header?(group).content.configure(collectionHeader) }
    }

    // MARK: ListContent

    var sectionCount: Int { groups.count }
    var canMoveRows: Bool { onMove != nil }

    func rowCount(inSection section: Int) -> Int { groups[section].rows.count }
    func title(ofSection section: Int) -> String? { title?(groups[section]) }
    func header(ofSection section: Int) -> ViewContent? { header?(groups[section]).content }
    func cell(at path: IndexPath) -> ViewContent { cell(groups[path.section].rows[path.item]).content }

    func userDidMoveRow(from source: IndexPath, to destination: IndexPath) {
      guard source != destination else { return }
      var moved = groups
      let row = moved[source.section].rows.remove(at: source.item)
      let next = moved[destination.section].rows.dropFirst(destination.item).first
      moved[destination.section].rows.insert(row, at: destination.item)
      isDropping.value = true
      shown.value = moved
      onMove?(row, moved[destination.section].id, next)
      lifetime?.run { self.isDropping.value = false }
    }
  }

  extension ListBinding where Key == Int {
    /// Shows plain rows as one section, which stays even while it is empty. Returns the rows that the view shows.
    static func bind(
      _ rows: CurrentValue<Entities<Row>>, to list: some ListView, in lifetime: Lifetime,
      onMove: (@MainActor (Row, Row?) -> Void)?, cell: @escaping @MainActor (Row) -> CellDescription<Cell>
    ) -> CurrentValue<Entities<Row>> {
      let binding = ListBinding(showing: [Group(id: 0, rows: [])], cell: cell)
      if let onMove { binding.onMove = { row, _, next in onMove(row, next) } }
      return binding.bind(rows.map { [Group(id: 0, rows: $0)] }, to: list, in: lifetime).select { $0[0].rows }
    }
  }
#endif

import CCountModel
import CGtk
import ReMVVM

/// The widgets of one row. A list reuses them for other rows as it scrolls.
public protocol ListCell<Row>: AnyObject {
  /// What it shows.
  associatedtype Row: Identifiable & Equatable

  /// Its outermost widget.
  var widget: Widget { get }

  /// Shows a row. The one before it tells whether it starts a section, which GTK 4.8's lists do not have.
  func show(_ row: Row, after previous: Row?)
}

/// A list that has widgets only for the rows near the screen, and that touches only the rows that change.
///
/// GTK's model holds a count alone. So a row that is edited keeps its widgets, and with them the focus.
public final class List<Cell: ListCell>: Widget {
  /// What it shows.
  public typealias Row = Cell.Row

  private struct Slot {
    let cell: Cell
    let lifetime: Lifetime
    /// The row that the cell shows, and the one before it.
    var shown: [Row?] = []
  }

  /// With more runs of changes than this, as after a search, it is quicker to fill the same cells again.
  private static var splicesLimit: Int { 100 }

  /// GTK lays out every cell that is new or has changed, on the screen or not. More than this many would miss frames.
  private static var cellsPerFrame: Int { 15 }
  /// GTK has cells for about 200 rows, so further rows cost nothing.
  private static var cellLimit: Int { 225 }

  private let lifetime: Lifetime
  private let count = Object(taking: count_model_new())
  private let model: Object
  private let selection: TwoWayValue<Set<Row.ID>>?
  private var rows = Entities<Row>()
  /// How many rows GTK has been told of.
  private var announcedCount = 0
  /// Set while the cells are behind.
  private var nextFrame: Work?
  /// The slot of each `GtkListItem`.
  private var slots: [OpaquePointer: Slot] = [:]
  /// Whether GTK is being changed, so that its positions and its selection mean nothing yet.
  private var isUpdating = false

  /// Shows `rows` until `lifetime` ends.
  ///
  /// - Parameters:
  ///   - rows: What to show.
  ///   - selection: If given, the user can select several rows with Control and Shift.
  ///   - lifetime: Keeps the list's bindings.
  ///   - cell: Makes a cell, which binds in the lifetime that it is given.
  ///   - open: Called with a row that the user clicks, or presses Return on.
  public init(
    _ rows: CurrentValue<Entities<Row>>, selection: TwoWayValue<Set<Row.ID>>? = nil, in lifetime: Lifetime,
    cell: @escaping (Lifetime) -> Cell, open: @escaping (Row) -> Void
  ) {
    self.selection = selection
    self.lifetime = lifetime
    model = Object(
      taking: UnsafeMutableRawPointer(selection == nil ? gtk_no_selection_new(nil) : gtk_multi_selection_new(nil)))
    super.init(gtk_list_view_new(nil, nil))
    (selection == nil ? gtk_no_selection_set_model : gtk_multi_selection_set_model)(model.cast(), count.cast())
    gtk_list_view_set_model(cast(), model.cast())
    gtk_list_view_set_single_click_activate(cast(), gboolean(selection == nil))
    makeCells(with: cell, in: lifetime)

    handle("activate", in: lifetime) { open(self.rows[$0.position(at: 0)]) }
    rows.changes().subscribe(in: lifetime) { self.apply($0.changes, toReach: $0.rows) }
    guard let selection else { return }
    model.on("selection-changed", in: lifetime) { if !self.isUpdating { selection.value = self.selectedIDs } }
    CurrentValue(observing: { selection.value }).subscribe(in: lifetime) { _ in self.update(filling: 0) {} }
    onPlainClick(in: lifetime) {
      if selection.value.count == 1, let row = selection.value.first.flatMap({ self.rows[id: $0] }) { open(row) }
    }
  }

  // MARK: Cells

  private func makeCells(with make: @escaping (Lifetime) -> Cell, in lifetime: Lifetime) {
    let factory = Object(taking: UnsafeMutableRawPointer(gtk_signal_list_item_factory_new()))
    factory.handle("setup", in: lifetime) { arguments in
      let item = arguments.object(at: 0)
      let cellLifetime = lifetime.child()
      let cell = make(cellLifetime)
      self.slots[item] = Slot(cell: cell, lifetime: cellLifetime)
      gtk_list_item_set_child(item, cell.widget.cast())
    }
    factory.handle("bind", in: lifetime) { if !self.isUpdating { self.fill($0.object(at: 0)) } }
    factory.handle("teardown", in: lifetime) { self.slots.removeValue(forKey: $0.object(at: 0))?.lifetime.end() }
    gtk_list_view_set_factory(cast(), factory.cast())
  }

  /// Returns whether the cell was out of date.
  @discardableResult private func fill(_ item: OpaquePointer) -> Bool {
    let position = Int(gtk_list_item_get_position(item))
    guard position < rows.count, let slot = slots[item] else { return false }
    let row = rows[position]
    let previous = position == 0 ? nil : rows[position - 1]
    guard slot.shown != [row, previous] else { return false }
    slots[item]?.shown = [row, previous]
    slot.cell.show(row, after: previous)
    return true
  }

  // MARK: Changes

  private func apply(_ changes: EntityChanges<Row>, toReach new: Entities<Row>) {
    let removals = runs(of: changes.removals + changes.moves.map(\.from))
    let inserts = runs(of: changes.inserts + changes.moves.map(\.to))
    let old = exchange(&rows, with: new)
    let wasAtTop = gtk_scrollable_get_vadjustment(cast()).map { gtk_adjustment_get_value($0) == 0 } == true
    let isAnotherList = removals.count + inserts.count > Self.splicesLimit
    let needsManyCells = old.count < Self.cellLimit && changes.inserts.count > Self.cellsPerFrame
    if isAnotherList || needsManyCells && wasAtTop || nextFrame != nil {
      catchUp()
    } else {
      update {
        for run in removals.reversed() { splice(run.lowerBound, removing: run.count, adding: 0) }
        for run in inserts { splice(run.lowerBound, removing: 0, adding: run.count) }
      }
    }
    // GTK keeps the same row in view, which would hide those that have just come in above it.
    if wasAtTop || isAnotherList, !old.isEmpty, !new.isEmpty, new[0].id != old[0].id {
      gtk_widget_activate_action_variant(cast(), "list.scroll-to-item", g_variant_new_uint32(0))
    }
  }

  /// Keeps the cells, and brings some of them up to date in each frame, from the top.
  private func catchUp() {
    let target = announcedCount < Self.cellLimit ? min(rows.count, announcedCount + Self.cellsPerFrame) : rows.count
    let kept = min(announcedCount, target)
    let filled = update(filling: Self.cellsPerFrame) {
      splice(kept, removing: announcedCount - kept, adding: target - kept)
    }
    nextFrame.take()?.cancel()
    guard filled == Self.cellsPerFrame || target < rows.count else { return }
    nextFrame = lifetime.run { [clock = lifetime.clock] in
      try? await clock.sleep(for: .milliseconds(16))
    } then: { [weak self] _ in
      self?.catchUp()
    }
  }

  /// Returns how many cells it has filled.
  @discardableResult private func update(filling limit: Int = .max, _ change: () -> Void) -> Int {
    isUpdating = true
    change()
    showSelection()
    isUpdating = false
    var filled = 0
    for item in slots.keys.sorted(by: { gtk_list_item_get_position($0) < gtk_list_item_get_position($1) })
    where filled < limit {
      if fill(item) { filled += 1 }
    }
    return filled
  }

  private func splice(_ position: Int, removing removed: Int, adding added: Int) {
    announcedCount += added - removed
    count_model_splice(count.cast() as UnsafeMutablePointer<GObject>, guint(position), guint(removed), guint(added))
  }

  /// Neighbouring positions as ranges, so that a page of rows is one change for GTK.
  private func runs(of positions: [Int]) -> [Range<Int>] {
    positions.sorted().reduce(into: []) { runs, position in
      let start = runs.last?.upperBound == position ? runs.removeLast().lowerBound : position
      runs.append(start..<position + 1)
    }
  }

  // MARK: Selection

  private var selectedIDs: Set<Row.ID> {
    let positions = gtk_selection_model_get_selection(model.cast())
    defer { gtk_bitset_unref(positions) }
    return Set((0..<guint(gtk_bitset_get_size(positions))).map { rows[Int(gtk_bitset_get_nth(positions, $0))].id })
  }

  private func showSelection() {
    guard let ids = selection?.value else { return }
    let selected = gtk_bitset_new_empty()
    let all = gtk_bitset_new_range(0, guint(announcedCount))
    defer { [selected, all].forEach(gtk_bitset_unref) }
    for position in ids.compactMap(rows.index(of:)) { gtk_bitset_add(selected, guint(position)) }
    gtk_selection_model_set_selection(model.cast(), selected, all)
  }
}

import CGtk
import ReMVVM

/// One of the navigator's stacks. Its columns lie side by side while they fit, and otherwise only the top one shows.
final class StackView {
  /// What every stack of a host needs.
  struct Context {
    let reconciler: HostReconciler
    let views: ViewTable<Screen>
    let style: WindowStyle
  }

  let id: NavigationID
  let widget = Widget(adw_leaflet_new())

  private let context: Context
  private let hasWindowButtons: Bool
  private weak var tabs: Deck?
  private let columns: [(column: SplitColumn?, view: ColumnView)]
  private let lifetime = Lifetime()

  init(_ stack: HostStack, context: Context, tabs: Deck? = nil, hasWindowButtons: Bool = true) {
    id = stack.id
    self.context = context
    self.tabs = tabs
    self.hasWindowButtons = hasWindowButtons
    let places: [SplitColumn?] = stack.columns.isEmpty ? [nil] : stack.columns
    columns = places.map { column in
      let content = column.flatMap { $0 == .sidebar ? nil : context.style.placeholder($0) }
      return (column, ColumnView(placeholder: content.map { Page(Screen(title: "", content: $0)) }))
    }
    for (column, view) in columns {
      if view !== columns[0].view {
        let separator = gtk_separator_new(GTK_ORIENTATION_VERTICAL)
        adw_leaflet_page_set_navigatable(adw_leaflet_append(widget.cast(), separator), 0)
      }
      let width: Int32 = column == .sidebar ? 220 : column == nil ? -1 : 340
      gtk_widget_set_hexpand(view.deck.atLeast(width: width).cast(), gboolean(view === columns.last?.view))
      adw_leaflet_append(widget.cast(), view.deck.cast())
    }
    widget.on("notify::folded", in: lifetime) { [weak self] in self?.updateHeaders() }
    show(stack, animated: false) {}
  }

  var title: CurrentValue<String> { columns[0].view.firstPage?.screen.title ?? .constant("") }
  var firstEntry: NavigationID? { columns[0].view.entries.first?.id }

  func show(_ stack: HostStack, animated: Bool, completion: @escaping () -> Void) {
    // One more than the columns, so that the step cannot complete before this method has finished.
    var remaining = columns.count + 1
    let completeOne = {
      remaining -= 1
      if remaining == 0 { completion() }
    }
    for (column, view) in columns {
      let entries = column.map(stack.entries(in:)) ?? stack.entries
      view.show(entries, animated: animated, makePage: makePage, completion: completeOne)
    }
    // The leaflet moves the focus to its visible child, even while the other columns can be seen.
    let restoreFocus = widget.rememberFocus()
    adw_leaflet_set_visible_child(widget.cast(), topColumn.deck.cast())
    if !isFolded { restoreFocus() }
    updateHeaders()
    completeOne()
  }

  /// The visible widget with this name, from the last column back.
  func anchor(named name: String) -> Widget? {
    let found = columns.reversed().compactMap { $0.view.topPage?.screen.anchors[name] }
    return found.first { gtk_widget_get_mapped($0.cast()) != 0 }
  }

  private var isFolded: Bool { adw_leaflet_get_folded(widget.cast()) != 0 }
  private var topColumn: ColumnView { (columns.last { !$0.view.entries.isEmpty } ?? columns[0]).view }

  private func makePage(for entry: NavigationEntry) -> Page {
    let screen = context.views.view(for: entry) ?? Screen(title: "", content: Label())
    return Page(screen, tabs: tabs) { [weak reconciler = context.reconciler, id = entry.id] in
      reconciler?.userAskedToClose(id)
    }
  }

  private func updateHeaders() {
    for (index, (_, view)) in columns.enumerated() {
      view.topPage?.update(
        canGoBack: view.entries.count > 1 || (isFolded && index > 0 && view === topColumn),
        isAtStart: hasWindowButtons && (isFolded || index == 0),
        isAtEnd: hasWindowButtons && (isFolded || index == columns.count - 1))
      // GTK would let a screen reader wander into the covered columns.
      shim_set_accessible_hidden(view.deck.cast(), gboolean(isFolded && view !== topColumn))
    }
  }
}

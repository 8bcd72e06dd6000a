import CGtk
import ReMVVM

/// A row or a column.
public final class Box: Widget {
  /// Lays out `children` along `axis`.
  public init(_ axis: Axis, spacing: Int32 = 0, equalSizes: Bool = false, _ children: [Widget]) {
    let orientation = axis == .horizontal ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL
    super.init(gtk_box_new(orientation, spacing), children: children)
    gtk_box_set_homogeneous(cast(), gboolean(equalSizes))
    for child in children { gtk_box_append(cast(), child.cast()) }
  }
}

/// Scrolls its content up and down.
public final class Scroller: Widget {
  /// Makes it around `content`.
  public init(_ content: Widget) {
    super.init(gtk_scrolled_window_new(), children: [content])
    gtk_scrolled_window_set_policy(cast(), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    gtk_scrolled_window_set_child(cast(), content.cast())
  }
}

/// Shows one of its children at a time.
public final class Deck: Widget {
  enum Transition {
    case none
    case fade
    case forward
    case back
  }

  /// Makes it, showing the first child.
  public init(_ children: [Widget] = []) {
    super.init(gtk_stack_new())
    for child in children { add(child) }
  }

  var shown: Widget? {
    let visible = gtk_stack_get_visible_child(cast())
    return children.first { $0.cast() == visible }
  }

  func add(_ child: Widget, title: String = "") {
    children.append(child)
    gtk_stack_add_titled(cast(), child.cast(), nil, title)
  }

  func remove(_ child: Widget) {
    child.resignFocus()
    gtk_stack_remove(cast(), child.cast())
    children.removeAll { $0 === child }
  }

  /// Shows `child`, and calls `completion` when GTK says that the transition is over; at once if none ran.
  func show(_ child: Widget, _ transition: Transition = .none, completion: @escaping () -> Void = {}) {
    let type =
      switch transition {
      case .none: GTK_STACK_TRANSITION_TYPE_NONE
      case .fade: GTK_STACK_TRANSITION_TYPE_CROSSFADE
      case .forward: GTK_STACK_TRANSITION_TYPE_SLIDE_LEFT
      case .back: GTK_STACK_TRANSITION_TYPE_SLIDE_RIGHT
      }
    // GTK would let a screen reader wander into the covered children.
    for other in children { shim_set_accessible_hidden(other.cast(), gboolean(other !== child)) }
    gtk_stack_set_transition_type(cast(), type)
    gtk_stack_set_visible_child(cast(), child.cast())
    guard gtk_stack_get_transition_running(cast()) != 0 else { return completion() }

    // Its own lifetime, since the transition must complete even if the screens in it have ended.
    let running = Lifetime()
    on("notify::transition-running", in: running) {
      running.end()
      completion()
    }
  }

  /// Shows `child` at once.
  public func select(_ child: Widget) { show(child) }

  /// Makes a row of tabs with the children's titles, which works until `lifetime` ends.
  func makeSwitcher(in lifetime: Lifetime) -> Widget {
    let switcher = Widget(gtk_stack_switcher_new())
    gtk_stack_switcher_set_stack(switcher.cast(), cast())
    // It lies inside this deck, so each would keep the other.
    lifetime.onEnd { gtk_stack_switcher_set_stack(switcher.cast(), nil) }
    return switcher.styled("linked")
  }
}

/// Shows a notice over the bottom of its content.
public final class ToastOverlay: Widget {
  private let revealer = Widget(gtk_revealer_new())
  private let toast: Widget

  /// Makes it with the toast hidden.
  public init(_ content: Widget, toast parts: [Widget]) {
    toast = Box(.horizontal, parts).styled("osd", "toast")
    super.init(gtk_overlay_new(), children: [content])
    gtk_revealer_set_child(revealer.cast(), toast.cast())
    gtk_revealer_set_transition_type(revealer.cast(), GTK_REVEALER_TRANSITION_TYPE_CROSSFADE)
    gtk_widget_set_valign(revealer.centred(.horizontal).cast(), GTK_ALIGN_END)
    gtk_overlay_set_child(cast(), content.cast())
    gtk_overlay_add_overlay(cast(), revealer.cast())
    isShowingToast = false
  }

  /// Whether the toast is shown.
  public var isShowingToast: Bool {
    get { revealer.isVisible }
    set {
      revealer.isVisible = newValue
      gtk_revealer_set_reveal_child(revealer.cast(), gboolean(newValue))
    }
  }
}

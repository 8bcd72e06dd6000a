import CGtk
import ReMVVM

/// Anything on the screen.
public class Widget: Object {
  /// A parent keeps its children's wrappers, so that a binding, which holds its target weakly, lasts with the screen.
  final var children: [Widget]

  init(_ widget: UnsafeMutablePointer<GtkWidget>, children: [Widget] = []) {
    self.children = children
    super.init(taking: widget)
  }

  /// Whether it is shown, and takes room.
  public final var isVisible: Bool {
    get { gtk_widget_get_visible(cast()) != 0 }
    set { gtk_widget_set_visible(cast(), gboolean(newValue)) }
  }

  /// Whether the user can work it.
  public final var isEnabled: Bool {
    get { gtk_widget_get_sensitive(cast()) != 0 }
    set {
      // GTK 4.8 does not tell a text field that it has lost the focus by being disabled, and then warns of that.
      if !newValue { resignFocus() }
      gtk_widget_set_sensitive(cast(), gboolean(newValue))
    }
  }

  /// Gives it the keyboard.
  public final func focus() {
    gtk_widget_grab_focus(cast())
  }

  /// Remembers what has the keyboard in its window. The result gives it back, if that is still shown.
  final func rememberFocus() -> () -> Void {
    guard let focus = gtk_widget_get_root(cast()).flatMap({ gtk_root_get_focus($0) }) else { return {} }
    let widget = Object(sharing: focus)
    return { if gtk_widget_get_mapped(widget.cast()) != 0 { gtk_widget_grab_focus(widget.cast()) } }
  }

  /// Takes the keyboard from it and from what is in it.
  ///
  /// Call it before removing a widget: GTK 4.8 leaks one that has the focus if it is hidden and removed in one frame.
  final func resignFocus() {
    guard let root = gtk_widget_get_root(cast()), let focus = gtk_root_get_focus(root),
      focus == cast() || gtk_widget_is_ancestor(focus, cast()) != 0
    else { return }
    gtk_root_set_focus(root, nil)
  }

  /// Adds or removes a CSS class.
  public final func setStyle(_ name: String, _ isOn: Bool) {
    if isOn { gtk_widget_add_css_class(cast(), name) } else { gtk_widget_remove_css_class(cast(), name) }
  }

  /// Adds CSS classes.
  public final func styled(_ names: String...) -> Self {
    for name in names { setStyle(name, true) }
    return self
  }

  /// Gives it the name that a screen reader says.
  @discardableResult
  public final func named(_ name: String) -> Self {
    shim_set_accessible_label(cast(), name)
    return self
  }

  /// Makes it take the spare room along `axis`.
  public final func expanding(_ axis: Axis) -> Self {
    if axis == .horizontal { gtk_widget_set_hexpand(cast(), 1) } else { gtk_widget_set_vexpand(cast(), 1) }
    return self
  }

  /// Keeps it at its natural size along `axes`, in the middle of its room.
  public final func centred(_ axes: Axis...) -> Self {
    if axes.contains(.horizontal) { gtk_widget_set_halign(cast(), GTK_ALIGN_CENTER) }
    if axes.contains(.vertical) { gtk_widget_set_valign(cast(), GTK_ALIGN_CENTER) }
    return self
  }

  /// Keeps it from being narrower than `width`.
  public final func atLeast(width: Int32) -> Self {
    gtk_widget_set_size_request(cast(), width, -1)
    return self
  }

  /// Calls `action` for `keys` anywhere in its window, unless the focused widget uses them, until `lifetime` ends.
  public final func onShortcut(_ keys: String, in lifetime: Lifetime, _ action: @escaping () -> Void) {
    let name = "shortcut\(keys.filter { $0.isLetter || $0.isNumber })"
    let group = Object(taking: g_simple_action_group_new())
    let run = Object(taking: UnsafeMutableRawPointer(g_simple_action_new("run", nil)))
    run.on("activate", in: lifetime, action)
    g_action_map_add_action(group.cast(), run.cast())
    gtk_widget_insert_action_group(cast(), name, group.cast())
    shortcut(keys, action: "action(\(name).run)")
  }

  /// Calls `action` after a click on it or in it with no modifier key, until `lifetime` ends.
  final func onPlainClick(in lifetime: Lifetime, _ action: @escaping () -> Void) {
    let click = Object(taking: UnsafeMutableRawPointer(gtk_gesture_click_new()))
    gtk_event_controller_set_propagation_phase(click.cast(), GTK_PHASE_CAPTURE)
    gtk_widget_add_controller(cast(), OpaquePointer(g_object_ref(click.cast() as UnsafeMutablePointer<GObject>)))
    click.on("released", in: lifetime) {
      let modifiers = gtk_event_controller_get_current_event_state(click.cast()).rawValue
      // On a later turn, when the widget under the pointer has handled the click.
      if modifiers & (GDK_CONTROL_MASK.rawValue | GDK_SHIFT_MASK.rawValue) == 0 { lifetime.run { action() } }
    }
  }

  /// Lets `keys`, such as `<Alt>Left`, click it, or perform another GTK action, from anywhere in its window.
  ///
  /// The focused widget gets the keys first, unless `beforeFocus` is set.
  @discardableResult
  public final func shortcut(_ keys: String, action: String = "signal(clicked)", beforeFocus: Bool = false) -> Self {
    let controller = gtk_shortcut_controller_new()
    if beforeFocus { gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE) }
    gtk_shortcut_controller_set_scope(controller, GTK_SHORTCUT_SCOPE_MANAGED)
    gtk_shortcut_controller_add_shortcut(
      controller, gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), gtk_shortcut_action_parse_string(action)))
    gtk_widget_add_controller(cast(), controller)
    return self
  }
}

/// A direction.
public enum Axis {
  case horizontal
  case vertical
}

import CGtk
import ReMVVM

/// Plain text. There is no way to give it markup, so a server's words stay words.
public final class Label: Widget {
  /// How it fits its text.
  public enum Layout {
    /// One line, as wide as its text.
    case natural
    /// One line, which ends in an ellipsis if it must.
    case truncated
    /// Centred lines.
    case paragraph
    /// Lines that start at the leading edge, and fill the width.
    case text
  }

  /// Makes a label.
  public init(_ text: String = "", _ layout: Layout = .natural) {
    super.init(gtk_label_new(text))
    switch layout {
    case .natural: break
    case .truncated:
      gtk_label_set_xalign(cast(), 0)
      gtk_label_set_single_line_mode(cast(), 1)
      gtk_label_set_ellipsize(cast(), PANGO_ELLIPSIZE_END)
    case .paragraph:
      gtk_label_set_wrap(cast(), 1)
      gtk_label_set_wrap_mode(cast(), PANGO_WRAP_WORD_CHAR)
      gtk_label_set_justify(cast(), GTK_JUSTIFY_CENTER)
      gtk_label_set_max_width_chars(cast(), 44)
    case .text:
      gtk_label_set_xalign(cast(), 0)
      gtk_label_set_wrap(cast(), 1)
      gtk_label_set_wrap_mode(cast(), PANGO_WRAP_WORD_CHAR)
      gtk_label_set_max_width_chars(cast(), 30)
    }
  }

  /// What it shows.
  public var text: String {
    get { String(cString: gtk_label_get_text(cast())) }
    set { if newValue != text { gtk_label_set_text(cast(), newValue) } }
  }
}

/// An icon of the theme.
public final class Icon: Widget {
  /// Shows the symbolic icon with this name.
  public init(_ name: String) {
    super.init(gtk_image_new_from_icon_name("\(name)-symbolic"))
  }

  /// Shows another.
  public func show(_ name: String) {
    gtk_image_set_from_icon_name(cast(), "\(name)-symbolic")
  }
}

/// Shows that something is under way.
public final class Spinner: Widget {
  /// Makes one that is still.
  public init() {
    super.init(gtk_spinner_new())
  }

  /// Whether it turns.
  public var isSpinning: Bool {
    get { gtk_spinner_get_spinning(cast()) != 0 }
    set { gtk_spinner_set_spinning(cast(), gboolean(newValue)) }
  }
}

/// A push button.
public final class Button: Widget {
  /// Makes a button that shows `content`, or else its name, and that calls `action` until `lifetime` ends.
  public init(_ name: String, showing content: Widget? = nil, in lifetime: Lifetime, action: @escaping () -> Void) {
    super.init(
      content == nil ? gtk_button_new_with_label(name) : gtk_button_new(), children: content.map { [$0] } ?? [])
    if let content { gtk_button_set_child(cast(), content.cast()) }
    named(name).on("clicked", in: lifetime, action)
  }

  /// Makes a button that shows an icon, and its name as a tooltip.
  public convenience init(_ name: String, icon: String, in lifetime: Lifetime, action: @escaping () -> Void) {
    self.init(name, showing: Icon(icon), in: lifetime, action: action)
    gtk_widget_set_tooltip_text(styled("image-button").cast(), name)
  }
}

/// A button that stays down while a value is true.
public final class ToggleButton: Widget {
  /// Shows and edits `value` until `lifetime` ends.
  public init(_ name: String, editing value: TwoWayValue<Bool>, in lifetime: Lifetime) {
    super.init(gtk_toggle_button_new_with_label(name))
    named(name).bind(
      value, on: "toggled", in: lifetime, read: { gtk_toggle_button_get_active(self.cast()) != 0 },
      show: { gtk_toggle_button_set_active(self.cast(), gboolean($0)) })
  }
}

/// An on and off switch.
public final class Switch: Widget {
  /// Shows and edits `value` until `lifetime` ends.
  public init(_ name: String, editing value: TwoWayValue<Bool>, in lifetime: Lifetime) {
    super.init(gtk_switch_new())
    named(name).bind(
      value, on: "notify::active", in: lifetime, read: { gtk_switch_get_active(self.cast()) != 0 },
      show: { gtk_switch_set_active(self.cast(), gboolean($0)) })
  }
}

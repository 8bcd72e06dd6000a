import CGtk
import ReMVVM

/// One line of text to edit.
public final class TextField: Widget {
  /// Makes a field that shows and edits `value` until `lifetime` ends.
  public init(_ name: String, editing value: TwoWayValue<String>, in lifetime: Lifetime) {
    super.init(gtk_entry_new())
    gtk_entry_set_placeholder_text(cast(), name)
    named(name).bindText(to: value, on: "changed", in: lifetime)
  }

  /// Calls `action` when the user presses Return in it, until `lifetime` ends.
  func onReturn(in lifetime: Lifetime, _ action: @escaping () -> Void) {
    on("activate", in: lifetime, action)
  }

  func hideText() { gtk_entry_set_visibility(cast(), 0) }
}

/// A field that passes its text on once typing has paused for 150 ms, or at once when it is cleared.
public final class SearchField: Widget {
  /// Makes a field that shows and edits `value` until `lifetime` ends.
  public init(_ name: String, editing value: TwoWayValue<String>, in lifetime: Lifetime) {
    super.init(gtk_search_entry_new())
    named(name).bindText(to: value, on: "search-changed", in: lifetime)
  }
}

/// Several lines of text to edit.
public final class TextEditor: Widget {
  /// Makes an editor that shows and edits `value` until `lifetime` ends.
  public init(_ name: String, editing value: TwoWayValue<String>, in lifetime: Lifetime) {
    let buffer = Object(taking: gtk_text_buffer_new(nil))
    super.init(gtk_text_view_new_with_buffer(buffer.cast()))
    gtk_text_view_set_wrap_mode(named(name).cast(), GTK_WRAP_WORD_CHAR)
    gtk_text_view_set_accepts_tab(cast(), 0)
    buffer.bind(
      value, on: "changed", in: lifetime, read: { Self.text(in: buffer) },
      show: { gtk_text_buffer_set_text(buffer.cast(), $0, -1) })
  }

  private static func text(in buffer: Object) -> String {
    var start = GtkTextIter()
    var end = GtkTextIter()
    gtk_text_buffer_get_bounds(buffer.cast(), &start, &end)
    guard let text = gtk_text_buffer_get_text(buffer.cast(), &start, &end, 0) else { return "" }
    defer { g_free(text) }
    return String(cString: text)
  }
}

extension Widget {
  fileprivate func bindText(to value: TwoWayValue<String>, on signal: String, in lifetime: Lifetime) {
    bind(
      value, on: signal, in: lifetime, read: { String(cString: gtk_editable_get_text(self.cast())) },
      show: { gtk_editable_set_text(self.cast(), $0) })
  }
}

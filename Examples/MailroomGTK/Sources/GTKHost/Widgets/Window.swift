import CGtk
import ReMVVM

/// A window whose content has its own header bars. It exists until its lifetime ends, and never closes by itself.
public final class Window: Widget {
  /// Makes a window, not yet shown.
  ///
  /// - Parameters:
  ///   - content: What it shows.
  ///   - parent: The window that it blocks, if it is a modal. Escape then does what the close button does.
  ///   - isAlert: Whether it is announced as an alert.
  ///   - lifetime: Destroys the window when it ends.
  ///   - onClose: Called when the user wants it closed.
  public init(
    _ content: Widget, over parent: Window? = nil, isAlert: Bool = false, in lifetime: Lifetime,
    onClose: @escaping () -> Void
  ) {
    let modalRole = isAlert ? GTK_ACCESSIBLE_ROLE_ALERT_DIALOG : GTK_ACCESSIBLE_ROLE_DIALOG
    super.init(shim_window_new(parent == nil ? GTK_ACCESSIBLE_ROLE_WINDOW : modalRole), children: [content])
    // A new window's first reference is GTK's own, which destroying it gives up.
    g_object_ref(cast() as UnsafeMutablePointer<GObject>)
    lifetime.onEnd { gtk_window_destroy(self.cast()) }

    adw_window_set_content(cast(), content.cast())
    on("close-request", in: lifetime, onClose)
    shortcut("<Control>w", action: "action(window.close)")
    guard let parent else {
      // By default a modal would block all of the app's windows.
      let group = Object(taking: gtk_window_group_new())
      gtk_window_group_add_window(group.cast(), cast())
      return
    }
    gtk_window_set_transient_for(cast(), parent.cast())
    gtk_window_set_modal(cast(), 1)
    gtk_window_set_resizable(cast(), 0)
    shortcut("Escape", action: "action(window.close)")
  }

  /// Names it for the desktop.
  public func setTitle(_ title: String) {
    gtk_window_set_title(cast(), title)
  }

  /// Sets the size that it opens at.
  public func setSize(width: Int32, height: Int32) {
    gtk_window_set_default_size(cast(), width, height)
  }

  /// Shows it, in front.
  public func present() {
    gtk_window_present(cast())
  }

  var isActive: Bool { gtk_window_is_active(cast()) != 0 }

  func fillScreen() {
    gtk_window_fullscreen(cast())
  }

  func clearFocus() {
    gtk_window_set_focus(cast(), nil)
  }
}

/// Points at a widget. It exists until its lifetime ends.
final class Popover: Widget {
  /// Shows it. `onClose` is called once the user has clicked outside or pressed Escape, or its anchor has gone.
  init(_ content: Widget, at anchor: Widget, in lifetime: Lifetime, onClose: @escaping () -> Void) {
    super.init(gtk_popover_new(), children: [content])
    gtk_popover_set_child(cast(), content.cast())
    gtk_widget_set_parent(cast(), anchor.cast())
    let restoreFocus = anchor.rememberFocus()
    lifetime.onEnd {
      self.resignFocus()
      gtk_popover_popdown(self.cast())
      // The anchor must outlast its child.
      withExtendedLifetime(anchor) { gtk_widget_unparent(self.cast()) }
      restoreFocus()
    }
    // On a later turn, since GTK goes on using the popover after this signal.
    on("closed", in: lifetime) { lifetime.run { onClose() } }
    gtk_popover_popup(cast())
  }
}

import CGtk
import Foundation

/// GLib's main loop, made to run the main actor's work too.
public enum MainLoop {
  /// Why GTK could not start.
  struct NoDisplay: Error, CustomStringConvertible {
    let description = "Cannot open a display. Is DISPLAY or WAYLAND_DISPLAY set?"
  }

  private static var interruptions: [any DispatchSourceSignal] = []

  private static let hostCSS = """
    headerbar { min-height: 48px; }
    .page { padding: 24px; }
    .toast { margin: 18px 18px 60px; padding: 4px 6px 4px 18px; min-height: 34px; border-radius: 21px; }
    .toast.osd { background: #383838; }
    .toast > label { margin-right: 12px; }
    popover.screen > contents { padding: 0; }
    """

  /// Connects to the display. Call it before making any widget.
  public static func prepare(appName: String, css: String) throws {
    g_set_application_name(appName)
    guard gtk_init_check() != 0 else { throw NoDisplay() }
    adw_init()
    let style = Object(taking: gtk_css_provider_new())
    gtk_css_provider_load_from_data(style.cast(), hostCSS + css, -1)
    gtk_style_context_add_provider_for_display(
      gdk_display_get_default(), style.cast(), guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))
  }

  /// Calls `action` in place of dying from Control-C or `kill`.
  public static func onInterrupt(_ action: @escaping @MainActor () -> Void) {
    for number in [SIGINT, SIGTERM, SIGHUP] {
      signal(number, SIG_IGN)
      let source = DispatchSource.makeSignalSource(signal: number, queue: .main)
      source.setEventHandler(handler: action)
      source.activate()
      interruptions.append(source)
    }
  }

  /// Runs until the process exits. Call it from synchronous code: after an `await`, the main queue is already being
  /// served, and tasks would never run.
  public static func run() -> Never {
    // The main queue writes to this descriptor when it has work, so nothing polls.
    g_unix_fd_add(
      _dispatch_get_main_queue_handle_4CF(), G_IO_IN,
      { descriptor, _, _ in
        var count: eventfd_t = 0
        eventfd_read(descriptor, &count)
        _dispatch_main_queue_callback_4CF(nil)
        return 1
      }, nil)
    while true { g_main_context_iteration(nil, 1) }
  }
}

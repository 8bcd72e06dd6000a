import CGtk
import ReMVVM

/// A screen under its header bar.
final class Page {
  let screen: Screen
  let widget: Widget

  private let header = Widget(adw_header_bar_new())
  private let back: Button
  private let lifetime = Lifetime()

  /// - Parameters:
  ///   - screen: What it shows.
  ///   - tabs: If given, the header has their switcher in place of the title.
  ///   - goBack: Called by the back button.
  init(_ screen: Screen, tabs: Deck? = nil, goBack: @escaping () -> Void = {}) {
    self.screen = screen
    back = Button("Back", icon: "go-previous", in: lifetime, action: goBack).shortcut("<Alt>Left")
    widget = Box(.vertical, [header, screen.content.expanding(.vertical)])

    let title = Label("", .truncated).styled("title")
    gtk_label_set_max_width_chars(title.cast(), 24)  // Or a long title would widen its column.
    screen.title.subscribe(in: lifetime) { title.text = $0 }
    let middle = tabs?.makeSwitcher(in: lifetime) ?? title
    adw_header_bar_set_title_widget(header.cast(), middle.cast())
    for button in [back] + screen.leading { adw_header_bar_pack_start(header.cast(), button.cast()) }
    for button in screen.trailing.reversed() { adw_header_bar_pack_end(header.cast(), button.cast()) }
  }

  /// The window's own buttons belong in the columns that touch its edges.
  func update(canGoBack: Bool, isAtStart: Bool, isAtEnd: Bool) {
    back.isVisible = canGoBack
    adw_header_bar_set_show_start_title_buttons(header.cast(), gboolean(isAtStart))
    adw_header_bar_set_show_end_title_buttons(header.cast(), gboolean(isAtEnd))
  }
}

import ReMVVM

/// What the host shows for one entry, under a header bar.
public struct Screen {
  let title: CurrentValue<String>
  let content: Widget
  let leading: [Widget]
  let trailing: [Widget]
  let anchors: [String: Widget]

  /// Describes a screen.
  ///
  /// - Parameters:
  ///   - title: Stands in the header. It also names the tab or the window that starts with this screen.
  ///   - content: Lies under the header.
  ///   - leading: The header's first buttons, after Back.
  ///   - trailing: Its last buttons.
  ///   - anchors: The widgets that popovers and dialogs can point at, by name.
  public init(
    title: CurrentValue<String>, content: Widget, leading: [Widget] = [], trailing: [Widget] = [],
    anchors: [String: Widget] = [:]
  ) {
    self.title = title
    self.content = content
    self.leading = leading
    self.trailing = trailing
    self.anchors = anchors
  }

  /// Describes a screen with a fixed title and no buttons in its header.
  public init(title: String, content: Widget) {
    self.init(title: .constant(title), content: content)
  }
}

/// How an app's windows look.
public struct WindowStyle {
  /// The title of a main window.
  public var title: String
  /// The size of a main window.
  public var size: (width: Int32, height: Int32)
  /// Makes what a column shows while it has no screens.
  public var placeholder: (SplitColumn) -> Widget = { _ in Label() }
  /// Wraps a window's screens, as to add a toast or shortcuts. It binds in the lifetime that it is given.
  public var decorate: (Widget, Lifetime) -> Widget = { content, _ in content }

  /// Makes a plain style.
  public init(title: String, size: (width: Int32, height: Int32)) {
    self.title = title
    self.size = size
  }
}

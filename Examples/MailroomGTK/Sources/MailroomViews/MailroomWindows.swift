import Foundation
import GTKHost
import MailroomApp
import ReMVVM

/// Mailroom on the display.
public final class MailroomWindows {
  /// The host of the app's windows.
  public let host: WindowsHost

  /// Connects to the display, shows progress until there is saved mail to show, and then shows the app's windows.
  public init(_ app: Mailroom, quit: @escaping () -> Void) throws {
    try MainLoop.prepare(appName: "Mailroom", css: css)
    var style = WindowStyle(title: "Mailroom", size: (1100, 700))
    style.placeholder = { emptyPage(icon: "mail-unread", $0 == .detail ? "No Message Selected" : "No Folder Selected") }
    style.decorate = { Self.decorate($0, for: app, in: $1, quit: quit) }
    host = WindowsHost(app.windows, views: Self.views(), style: style, quit: quit)

    let loading = app.store.lifetime.child()
    let progress = Window(progressPage("Opening your mail…").styled("page"), in: loading, onClose: quit)
    progress.setTitle("Opening Mailroom")
    progress.setSize(width: 360, height: 220)
    progress.present()
    app.windows.all.subscribe(in: loading) { if !$0.isEmpty { loading.end() } }
    app.store.lifetime.run { _ = await app.windows.start() }
  }

  /// A view for each model. Each binds in its entry's lifetime, and so ends with it.
  private static func views() -> ViewTable<Screen> {
    let views = ViewTable<Screen>()
    views.add(AccountsModel.self) { .accounts($0, in: $1.lifetime) }
    views.add(FoldersModel.self) { .folders($0, in: $1.lifetime) }
    views.add(FolderPickerModel.self) { .folderPicker($0, in: $1.lifetime) }
    views.add(MessageListModel.self) { .messageList($0, in: $1.lifetime) }
    views.add(MessageModel.self) { .message($0, in: $1.lifetime) }
    views.add(ComposeModel.self) { .compose($0, in: $1.lifetime) }
    return views
  }

  /// Adds the toast, and the shortcuts that work in every window.
  private static func decorate(
    _ content: Widget, for app: Mailroom, in lifetime: Lifetime, quit: @escaping () -> Void
  ) -> Widget {
    let text = Label("", .text)
    let undo = Button("Undo", in: lifetime, action: app.status.undo)
    let overlay = ToastOverlay(
      content, toast: [text.expanding(.horizontal), undo.styled("pill-small").centred(.vertical)])
    CurrentValue(app.status, \.toast).subscribe(in: lifetime) { toast in
      text.text = toast?.text ?? ""
      undo.isVisible = toast?.offersUndo == true
      overlay.isShowingToast = toast != nil
    }
    overlay.onShortcut("<Control>z", in: lifetime, app.status.undo)
    overlay.onShortcut("<Control><Shift>z", in: lifetime, app.status.redo)
    overlay.onShortcut("<Control><Shift>n", in: lifetime) { app.windows.openWindow() }
    overlay.onShortcut("<Control>q", in: lifetime, quit)
    return overlay
  }
}

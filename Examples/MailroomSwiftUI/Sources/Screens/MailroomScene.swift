import MailroomApp
import ReMVVMSwiftUI
import SwiftUI

/// All of the app's windows.
struct MailroomScene: Scene {
  let app: Mailroom

  var body: some Scene {
    NavigatorWindowGroup(app.windows) { MailWindow(app: app, navigator: $0) }
      .onOpenURL { link in app.store.lifetime.run { await app.open(link) } }
  }
}

private struct MailWindow: View {
  let app: Mailroom
  let navigator: Navigator

  var body: some View {
    NavigatorView(navigator, views: Self.views)
      .columnPlaceholder { column in
        ContentUnavailableView(column == .detail ? "No Message" : "No Folder", systemImage: "tray")
      }
      .safeAreaInset(edge: .bottom) { StatusBar(status: app.status) }
      .modifier(SystemUndo(status: app.status))
  }

  private static let views: ViewTable<AnyView> = {
    let views = ViewTable<AnyView>()
    views.addView(AccountsModel.self) { model, _ in AccountsView(model: model) }
    views.addView(FoldersModel.self) { model, _ in FoldersView(model: model) }
    views.addView(FolderPickerModel.self) { model, _ in FolderPickerView(model: model) }
    views.addView(MessageListModel.self) { model, _ in MessageListView(model: model) }
    views.addView(MessageModel.self) { model, _ in MessageView(model: model) }
    views.addView(ComposeModel.self) { model, _ in ComposeView(model: model) }
    return views
  }()
}

private struct StatusBar: View {
  let status: StatusModel

  var body: some View {
    if let toast = status.toast {
      HStack {
        Text(toast.text)
        if toast.offersUndo { Button("Undo") { status.undo() } }
      }
      .padding()
    } else if status.isOffline {
      Label("Offline", systemImage: "wifi.slash").padding()
    }
  }
}

import MailroomApp
import ReMVVMSwiftUI
import SwiftUI

struct FoldersView: View {
  let model: FoldersModel
  @Environment(\.supportsMultipleWindows) private var supportsWindows

  var body: some View {
    List {
      ForEach(model.folders) { folder in
        Button(folder.name, systemImage: model.isPending(folder.id) ? "clock" : "folder") { model.open(folder.id) }
          .bold(folder.id == model.openFolderID)
          .badge(model.unreadCount(in: folder.id))
          .contextMenu { Button("Rename \(folder.name)…") { model.rename(folder.id) } }
      }
      if !model.drafts.isEmpty {
        Section("Drafts") {
          ForEach(model.drafts) { draft in
            Button(title(of: draft)) { model.compose(draft.id) }
              .contextMenu {
                if supportsWindows { Button("Open in New Window") { model.compose(draft.id, inNewWindow: true) } }
              }
          }
        }
      }
      if !model.outbox.isEmpty {
        Section("Outbox") { ForEach(model.outbox) { Text(title(of: $0)) } }
      }
      Section("Account") { Button(model.account?.name ?? "", systemImage: "person") { model.showAccounts() } }
    }
    .navigationTitle("Mailroom")
    .refreshable { await model.refresh() }
    .toolbar {
      Button("New Folder", systemImage: "folder.badge.plus") { model.addFolder() }
      Button("New Message", systemImage: "square.and.pencil") { model.compose() }
    }
  }

  private func title(of draft: Draft) -> String { draft.subject.isEmpty ? "No Subject" : draft.subject }
}

struct FolderPickerView: View {
  let model: FolderPickerModel

  var body: some View {
    List {
      ForEach(model.folders) { folder in Button(folder.name, systemImage: "folder") { model.choose(folder.id) } }
    }
    .frame(minWidth: 240, minHeight: 240)
    .navigationTitle("Move To")
    .toolbar { ToolbarItem(placement: .cancellationAction) { Button("Cancel") { model.cancel() } } }
  }
}

import MailroomApp
import ReMVVMSwiftUI
import SwiftUI

struct MessageListView: View {
  @Bindable var model: MessageListModel
  @Environment(\.supportsMultipleWindows) private var supportsWindows

  var body: some View {
    List(selection: $model.selection) {
      // It reads only the ids, so an edit draws only its own day again.
      ForEach(model.days.selectIDs().value, id: \.self) { DayView(model: model, day: $0) }
    }
    .contextMenu(forSelectionType: Message.ID.self) { ids in
      if supportsWindows, ids.count == 1, let id = ids.first {
        Button("Open in New Window") { model.openInNewWindow(id) }
      }
    } primaryAction: { ids in
      if let id = ids.first { model.open(id) }
    }
    #if os(macOS)
      // There the primary action is a double click.
      .onChange(of: model.selection) {
        if model.selection.count == 1, let id = model.selection.first { model.open(id) }
      }
    #endif
    .searchable(text: $model.filter.searchText)
    .refreshable { await model.refresh() }
    .navigationTitle(model.title)
    .toolbar {
      #if os(iOS)
        EditButton()
      #endif
      Toggle("Unread", systemImage: "line.3.horizontal.decrease.circle", isOn: $model.filter.isUnreadOnly)
    }
    .safeAreaInset(edge: .bottom) { selectionBar }
  }

  private var selectionBar: some View {
    HStack {
      Button("Read", systemImage: "envelope.open") { model.markSelection(asRead: true) }
      Button("Unread", systemImage: "envelope.badge") { model.markSelection(asRead: false) }
      Button("Move", systemImage: "folder") { model.moveSelection() }.presentationAnchor("move")
      Button("Delete", systemImage: "trash") { model.deleteSelection() }.presentationAnchor("delete")
    }
    .disabled(model.selection.isEmpty)
    .padding()
  }
}

private struct DayView: View {
  let model: MessageListModel
  let day: Date

  var body: some View {
    Section {
      ForEach(model.days.rows(in: day).value) { row in
        MessageRowView(model: model, row: row).onAppear { model.didShow(row.id) }.tag(row.id)
      }
    } header: {
      Text(day, style: .date)
    }
  }
}

private struct MessageRowView: View {
  let model: MessageListModel
  let row: MessageRow

  var body: some View {
    VStack(alignment: .leading) {
      HStack {
        Text(row.sender).bold(!row.isRead)
        Spacer()
        if model.isPending(row.id) { Image(systemName: "clock") }
        Text(row.date, style: .time).font(.caption).foregroundStyle(Color.secondary)
      }
      Text(row.subject)
    }
  }
}

struct MessageView: View {
  let model: MessageModel

  var body: some View {
    List {
      if let message = model.message {
        Text(message.subject).font(.headline)
        Text(message.date, style: .date).foregroundStyle(Color.secondary)
        Text(message.body)
      }
    }
    .navigationTitle(model.sender)
    .toolbar { Button("Mark as Unread", systemImage: "envelope.badge") { model.markUnread() } }
  }
}

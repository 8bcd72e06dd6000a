import Foundation
import GTKHost
import MailroomApp
import ReMVVM

extension Screen {
  static func messageList(_ model: MessageListModel, in lifetime: Lifetime) -> Screen {
    let list = List(
      model.rows, selection: TwoWayValue(model, \.selection), in: lifetime,
      cell: { _ in MessageCell(didShow: model.didShow) },
      open: { model.open($0.id) })
    let scroller = Scroller(list.styled("messages"))
    let empty = emptyPage(icon: "system-search", "No Messages")
    let progress = progressPage("Loading messages…")
    let deck = Deck([scroller, empty, progress]).expanding(.vertical)
    combineLatest(model.rows.select(\.isEmpty), CurrentValue(model, \.isLoading)).subscribe(in: lifetime) {
      isEmpty, isLoading in
      deck.select(!isEmpty ? scroller : isLoading ? progress : empty)
    }
    // For a message that a link or a relaunch has opened.
    CurrentValue(model, \.openMessageID).subscribe(in: lifetime) { id in
      if let id, model.selection.isEmpty, model.rows.value.contains(id: id) { model.selection = [id] }
    }

    let search = SearchField("Search", editing: TwoWayValue(model, \.filter.searchText), in: lifetime)
    search.onShortcut("<Control>f", in: lifetime, search.focus)
    let unread = ToggleButton("Unread", editing: TwoWayValue(model, \.filter.isUnreadOnly), in: lifetime)
    let filters = Box(.horizontal, spacing: 6, [search.expanding(.horizontal), unread]).styled("bar", "top")

    let move = Button("Move", icon: "folder", in: lifetime, action: model.moveSelection)
    let delete = Button("Delete", icon: "user-trash", in: lifetime, action: model.deleteSelection).shortcut("Delete")
    let actions = [
      Button("Mark as Read", icon: "mail-read", in: lifetime) { model.markSelection(asRead: true) },
      Button("Mark as Unread", icon: "mail-unread", in: lifetime) { model.markSelection(asRead: false) },
      Button("Open in a New Window", icon: "window-new", in: lifetime) {
        model.selection.min().map(model.openInNewWindow)
      },
      move, delete,
    ].map { $0.styled("flat") }
    let status = Label("", .truncated).styled("dim-label", "numeric").expanding(.horizontal)
    CurrentValue(observing: { [model.selection.count, model.count] }).subscribe(in: lifetime) { counts in
      let selected = counts[0]
      let all = counts[1]
      status.text = selected > 0 ? "\(selected.formatted()) selected" : "\(all.formatted()) shown"
      for button in actions { button.isEnabled = selected > 0 }
    }

    let footer = Box(.horizontal, [status] + actions).styled("bar", "bottom")
    return Screen(
      title: CurrentValue(model, \.title), content: Box(.vertical, [filters, deck, footer]).styled("view"),
      anchors: ["move": move, "delete": delete])
  }
}

private final class MessageCell: ListCell {
  private let day = Label("", .truncated).styled("section")
  private let dot = Box(.horizontal, []).styled("dot").centred(.vertical)
  private let sender = Label("", .truncated).styled("sender").expanding(.horizontal)
  private let time = Label().styled("dim-label", "caption", "numeric")
  private let subject = Label("", .truncated)
  private let summary: Widget
  private let didShow: (Message.ID) -> Void

  let widget: Widget

  init(didShow: @escaping (Message.ID) -> Void) {
    self.didShow = didShow
    let words = Box(.vertical, spacing: 2, [Box(.horizontal, spacing: 6, [sender, time]), subject])
    summary = Box(.horizontal, spacing: 8, [dot, words]).styled("summary")
    widget = Box(.vertical, [day, summary])
  }

  func show(_ row: MessageRow, after previous: MessageRow?) {
    didShow(row.id)
    day.isVisible = previous.map { !Calendar.current.isDate($0.date, inSameDayAs: row.date) } ?? true
    if day.isVisible { day.text = row.date.formatted(date: .complete, time: .omitted) }
    sender.text = row.sender
    subject.text = row.subject
    time.text = row.date.formatted(date: .omitted, time: .shortened)
    summary.setStyle("unread", !row.isRead)
    subject.setStyle("dim-label", row.isRead)
    dot.named(row.isRead ? "" : "Unread: \(row.subject)")
  }
}

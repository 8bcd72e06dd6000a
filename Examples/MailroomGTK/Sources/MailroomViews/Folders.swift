import Foundation
import GTKHost
import MailroomApp
import ReMVVM

extension Screen {
  static func folders(_ model: FoldersModel, in lifetime: Lifetime) -> Screen {
    let places = CurrentValue(observing: { Entities(Place.all(in: model)) })
    let list = List(
      places, in: lifetime, cell: { PlaceCell(model, in: $0) },
      open: { place in
        switch place.id {
        case .folder(let id): model.open(id)
        case .draft(let id): model.compose(id)
        case .unsent: break
        }
      })
    let scroller = Scroller(list.styled("sidebar-list"))
    let progress = progressPage("Checking for mail…")
    let deck = Deck([scroller, progress]).expanding(.vertical)
    places.select(\.isEmpty).subscribe(in: lifetime) { deck.select($0 ? progress : scroller) }

    let online = Switch("Online", editing: TwoWayValue(model, \.isOnline), in: lifetime).centred(.vertical)
    let accounts = Button("Accounts", showing: Label(model.account?.name ?? "", .truncated), in: lifetime) {
      model.showAccounts()
    }
    let parts = [accounts.styled("flat").expanding(.horizontal), Label("Online", .truncated), online]
    let footer = Box(.horizontal, spacing: 8, parts).styled("bar", "bottom")
    let refresh = Button("Check for Mail", icon: "view-refresh", in: lifetime) {
      lifetime.run { await model.refresh() }
    }
    let compose = Button("New Message", icon: "mail-message-new", in: lifetime) { model.compose() }
    let addFolder = Button("New Folder", icon: "folder-new", in: lifetime) { model.addFolder() }
    return Screen(
      title: .constant("Mailroom"), content: Box(.vertical, [deck, footer]),
      leading: [refresh.shortcut("F5"), addFolder],
      trailing: [compose.shortcut("<Control>n")])
  }

  static func folderPicker(_ model: FolderPickerModel, in lifetime: Lifetime) -> Screen {
    let choices = model.folders.map { folder in
      let face = Box(.horizontal, spacing: 10, [Icon("folder"), Label(folder.name, .truncated)])
      return Button("Move to \(folder.name)", showing: face, in: lifetime) { model.choose(folder.id) }.styled("flat")
    }
    return Screen(title: "Move To", content: Box(.vertical, choices).styled("bar").atLeast(width: 220))
  }
}

/// A row of the sidebar.
private struct Place: Identifiable, Equatable {
  enum ID: Hashable {
    case folder(Folder.ID)
    case draft(Draft.ID)
    case unsent(Draft.ID)
  }

  let id: ID
  let section: String
  let icon: String
  let title: String
  var unreadCount = 0
  var isCurrent = false
  var isPending = false

  static func all(in model: FoldersModel) -> [Place] {
    func title(_ draft: Draft) -> String { draft.subject.isEmpty ? "No Subject" : draft.subject }
    let folders = model.folders.map {
      Place(
        id: .folder($0.id), section: "Folders", icon: $0.id == Folder.sentID ? "mail-send" : "folder", title: $0.name,
        unreadCount: model.unreadCount(in: $0.id), isCurrent: $0.id == model.openFolderID,
        isPending: model.isPending($0.id))
    }
    return folders
      + model.drafts.map { Place(id: .draft($0.id), section: "Drafts", icon: "text-x-generic", title: title($0)) }
      + model.outbox.map { Place(id: .unsent($0.id), section: "Outbox", icon: "mail-send", title: title($0)) }
  }
}

private final class PlaceCell: ListCell {
  private let section = Label("", .truncated).styled("section")
  private let icon = Icon("folder")
  private let title = Label("", .truncated)
  private let count = Label().styled("count", "numeric").centred(.vertical)
  private let shown = ValueSignal<Place.ID?>(nil)
  private let edit: Button
  private let line: Widget

  let widget: Widget

  init(_ model: FoldersModel, in lifetime: Lifetime) {
    edit = Button("Edit", showing: Icon("document-edit"), in: lifetime) { [shown] in
      if case .folder(let id) = shown.value { model.rename(id) }
      if case .draft(let id) = shown.value { model.compose(id, inNewWindow: true) }
    }
    let parts = [icon, title.expanding(.horizontal), edit.styled("flat", "circular").centred(.vertical), count]
    line = Box(.horizontal, spacing: 8, parts).styled("place")
    widget = Box(.vertical, [section, line])
  }

  func show(_ place: Place, after previous: Place?) {
    shown.value = place.id
    section.text = place.section
    section.isVisible = place.section != previous?.section
    title.text = place.title
    count.text = place.unreadCount.formatted()
    count.isVisible = place.unreadCount > 0
    icon.show(place.icon)
    title.setStyle("dim-label", place.isPending)
    line.setStyle("current", place.isCurrent)
    count.named("\(place.unreadCount) unread in \(place.title)")
    switch place.id {
    case .folder: edit.named("Rename \(place.title)").isVisible = true
    case .draft: edit.named("Edit \(place.title) in a New Window").isVisible = true
    case .unsent: edit.isVisible = false
    }
  }
}

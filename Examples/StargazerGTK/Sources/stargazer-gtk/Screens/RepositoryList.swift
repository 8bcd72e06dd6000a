import GTKHost
import ReMVVM
import StargazerApp

/// The rows of either tab, or a message in their place.
final class RepositoryList {
  let widget: Deck
  let scroller: Scroller

  private let icon = Icon("system-search").styled("emblem", "dim-label")
  private let message = Label("", .paragraph)
  private let placeholder: Widget

  init(_ rows: CurrentValue<Entities<RepositoryRowViewModel>>, in lifetime: Lifetime) {
    scroller = Scroller(List(rows, in: lifetime, cell: RepositoryCell.init, open: { $0.open() }).styled("separators"))
    placeholder = page([icon, message])
    widget = Deck([scroller, placeholder]).expanding(.vertical)
  }

  /// Shows `text` under an icon, or the rows if there is none.
  func showPlaceholder(_ text: String?, icon name: String) {
    icon.show(name)
    message.text = text ?? ""
    widget.select(text == nil ? scroller : placeholder)
  }
}

private final class RepositoryCell: ListCell {
  private let name = Label("", .truncated).styled("heading")
  private let summary = Label("", .truncated).styled("dim-label")
  private let stars = Label().styled("dim-label", "numeric")
  private let star = Icon("non-starred")
  private let toggle: Button
  private let shown = ValueSignal<RepositoryRowViewModel?>(nil)

  let widget: Widget

  init(lifetime: Lifetime) {
    toggle = Button("Star", showing: star, in: lifetime) { [shown] in shown.value?.toggleFavourite() }
    let words = Box(.vertical, spacing: 2, [name, summary]).expanding(.horizontal)
    widget = Box(.horizontal, spacing: 10, [words, stars, toggle.styled("flat", "circular").centred(.vertical)])
      .styled("repository")
  }

  func show(_ row: RepositoryRowViewModel, after previous: RepositoryRowViewModel?) {
    shown.value = row
    name.text = row.name
    summary.text = row.summary
    stars.text = row.stars
    star.showStar(row.isFavourite)
    toggle.named("\(row.isFavourite ? "Unstar" : "Star") \(row.name)")
  }
}

extension Icon {
  func showStar(_ isFavourite: Bool) {
    show(isFavourite ? "starred" : "non-starred")
    setStyle("starred", isFavourite)
  }
}

import ReMVVM

/// The pages of one column, or of a plain stack. Each is made once, and released when it has slid out of sight.
final class ColumnView {
  let deck = Deck()
  private(set) var entries: [NavigationEntry] = []

  private let placeholder: Page?
  private var pages: [NavigationID: Page] = [:]

  init(placeholder: Page?) {
    self.placeholder = placeholder
    if let placeholder { deck.add(placeholder.widget) }
  }

  var firstPage: Page? { entries.first.flatMap { pages[$0.id] } }
  var topPage: Page? { entries.last.flatMap { pages[$0.id] } ?? placeholder }

  func show(
    _ new: [NavigationEntry], animated: Bool, makePage: (NavigationEntry) -> Page, completion: @escaping () -> Void
  ) {
    // A column that is replaced changes at once.
    let slides = animated && new.first === entries.first
    let isGoingBack = new.last.map { pages[$0.id] != nil } ?? true
    entries = new
    for entry in new where pages[entry.id] == nil {
      let page = makePage(entry)
      pages[entry.id] = page
      deck.add(page.widget)
    }

    guard let front = topPage?.widget else { return completion() }
    deck.show(front, slides ? (isGoingBack ? .back : .forward) : .none) { [self] in
      for (id, page) in pages where !new.contains(where: { $0.id == id }) {
        pages[id] = nil
        deck.remove(page.widget)
      }
      completion()
    }
  }
}

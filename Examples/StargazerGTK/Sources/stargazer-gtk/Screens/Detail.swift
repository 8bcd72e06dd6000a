import Foundation
import GTKHost
import ReMVVM
import StargazerApp

extension Screen {
  static func detail(_ viewModel: CurrentValue<DetailViewModel>, in lifetime: Lifetime) -> Screen {
    let star = Icon("non-starred").styled("emblem")
    let verb = Label()
    let toggle = Button("Star", showing: verb, in: lifetime) { viewModel.value.toggleFavourite() }
    viewModel.select(\.isFavourite).subscribe(in: lifetime) { isFavourite in
      star.showStar(isFavourite)
      verb.text = isFavourite ? "Unstar" : "Star"
      toggle.named(verb.text).setStyle("suggested-action", !isFavourite)
    }

    // Nothing else about a repository changes while it is shown.
    let repository = viewModel.value
    var parts = [
      star,
      Label(repository.name, .paragraph).styled("title-1"),
      Label(repository.summary, .paragraph),
      Box(.horizontal, spacing: 8, repository.facts.map { Label($0, .truncated).styled("fact") }).centred(.horizontal),
      toggle.styled("pill").centred(.horizontal),
    ]
    if let address = repository.page {
      parts.append(Link("Open in the browser", to: address).centred(.horizontal))
    }
    return Screen(title: repository.name, content: page(parts))
  }
}

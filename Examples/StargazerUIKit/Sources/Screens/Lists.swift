import ReMVVMUIKit
import StargazerApp
import UIKit

final class RepositoryCell: UITableViewCell, Configurable {
  func configure(with viewModel: RepositoryRowViewModel) {
    var content = defaultContentConfiguration()
    content.text = viewModel.name
    content.secondaryText = "\(viewModel.stars)\n\(viewModel.summary)"
    content.image = UIImage(systemName: viewModel.isFavourite ? "star.fill" : "star")
    contentConfiguration = content
    accessoryType = .disclosureIndicator
  }
}

/// A list of repositories, with a line of text for when there are none.
class RepositoryListController: UITableViewController {
  private(set) var rows = CurrentValue<Entities<RepositoryRowViewModel>>.constant([])

  func show(
    _ rows: CurrentValue<Entities<RepositoryRowViewModel>>, or text: CurrentValue<String?>, in lifetime: Lifetime
  ) {
    self.rows = rows
    let placeholder = UILabel.wrapping(alignment: .center)
    tableView.backgroundView = placeholder
    text.bind(to: placeholder, \.text, in: lifetime)
    rows.bind(to: tableView, cell: RepositoryCell.self, in: lifetime)
  }

  override func tableView(_ tableView: UITableView, didSelectRowAt indexPath: IndexPath) {
    rows.value[indexPath.row].open()
  }
}

final class FavouritesController: RepositoryListController {
  func bound(to viewModel: CurrentValue<FavouritesViewModel>, in lifetime: Lifetime) -> Self {
    show(viewModel.select(\.rows), or: viewModel.select(\.placeholder), in: lifetime)
    return self
  }
}

final class RepositoriesController: RepositoryListController {
  private let reachedEnd = PushSignal<Void>()

  func bound(to viewModel: RepositoriesViewModel, in lifetime: Lifetime) -> Self {
    show(viewModel.rows, or: viewModel.summary.select(\.placeholder), in: lifetime)
    viewModel.summary.select(\.title).bind(to: navigationItem, \.title, in: lifetime)
    viewModel.summary.select(\.notice).bind(to: navigationItem, \.prompt, in: lifetime)
    reachedEnd.subscribe(in: lifetime) { viewModel.loadMore() }

    let search = UISearchController(searchResultsController: nil)
    navigationItem.searchController = search
    definesPresentationContext = true
    viewModel.search.bind(to: search, in: lifetime)

    let languages = UIBarButtonItem(title: "Languages")
    navigationItem.rightBarButtonItem = languages
    languages.taps.subscribe(in: lifetime) { viewModel.pickLanguage() }

    refreshControl = UIRefreshControl()
    refreshControl?.onRefresh(in: lifetime) { await viewModel.refresh()?.wait() }
    return self
  }

  override func tableView(_ tableView: UITableView, willDisplay cell: UITableViewCell, forRowAt indexPath: IndexPath) {
    if indexPath.row == rows.value.count - 1 { reachedEnd.send() }
  }
}

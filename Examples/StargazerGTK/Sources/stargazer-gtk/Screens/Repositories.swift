import GTKHost
import ReMVVM
import StargazerApp

extension Screen {
  static func repositories(_ viewModel: RepositoriesViewModel, in lifetime: Lifetime) -> Screen {
    let summary = viewModel.summary
    let list = RepositoryList(viewModel.rows, in: lifetime)
    summary.subscribe(in: lifetime) {
      list.showPlaceholder($0.placeholder, icon: $0.hasFailed ? "network-error" : "system-search")
    }
    summary.select { [$0.title, $0.search] }.subscribe(in: lifetime) { _ in list.scroller.scrollToTop() }
    list.scroller.onNearingEnd(in: lifetime) {
      // After a failure only the button tries again, or each nudge of the list would bring another alert.
      if !summary.value.hasFailed { viewModel.loadMore() }
    }

    let parts = [toolbar(viewModel, in: lifetime), list.widget, footer(viewModel, in: lifetime)]
    return Screen(title: AppTab.repositories.title, content: Box(.vertical, parts))
  }

  static func favourites(_ viewModel: CurrentValue<FavouritesViewModel>, in lifetime: Lifetime) -> Screen {
    let list = RepositoryList(viewModel.select(\.rows), in: lifetime)
    viewModel.select(\.placeholder).subscribe(in: lifetime) { list.showPlaceholder($0, icon: "non-starred") }
    return Screen(title: AppTab.favourites.title, content: list.widget)
  }

  static func languages(_ viewModel: LanguagesViewModel, in lifetime: Lifetime) -> Screen {
    let choices = viewModel.languages.map { language in
      Button(language.name, in: lifetime) { viewModel.pick(language) }
        .styled(language == viewModel.current ? "suggested-action" : "flat")
    }
    return Screen(title: "Languages", content: Grid(columns: 3, choices).styled("choices"))
  }

  private static func toolbar(_ viewModel: RepositoriesViewModel, in lifetime: Lifetime) -> Widget {
    let title = Label("", .truncated).styled("heading")
    let face = Box(.horizontal, spacing: 6, [title, Icon("pan-down")])
    let language = Button("Language", showing: face, in: lifetime, action: viewModel.pickLanguage)
    viewModel.summary.select(\.title).subscribe(in: lifetime) {
      title.text = $0
      language.named("Language: \($0)")
    }

    let search = TextField("Search", icon: "system-search", editing: viewModel.search, in: lifetime)
    let refresh = Button("Refresh", showing: Icon("view-refresh"), in: lifetime) { viewModel.refresh() }
    return Box(.horizontal, spacing: 8, [language, search.expanding(.horizontal), refresh.shortcut("F5")])
      .styled("bar", "top")
  }

  private static func footer(_ viewModel: RepositoriesViewModel, in lifetime: Lifetime) -> Widget {
    let status = Label("", .truncated).styled("dim-label").expanding(.horizontal)
    combineLatest(viewModel.rows.select(\.count), viewModel.summary.select(\.notice))
      .select { count, notice in
        [count == 0 ? nil : "\(count) shown", notice].compactMap(\.self).joined(separator: " · ")
      }
      .bind(to: status, \.text, in: lifetime)

    let spinner = Spinner().named("Loading")
    let more = Button("Load more", in: lifetime, action: viewModel.loadMore)
    viewModel.summary.subscribe(in: lifetime) {
      spinner.isVisible = $0.isBusy
      spinner.isSpinning = $0.isBusy
      more.isVisible = $0.hasMore
    }
    return Box(.horizontal, spacing: 12, [status, spinner, more]).styled("bar", "bottom")
  }
}

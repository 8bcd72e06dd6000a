import ReMVVM

/// The list of a language's most starred repositories, with search, paging and refresh.
@MainActor public final class RepositoriesViewModel: ReMVVMDriven, StateAssociated {
  /// It reads the query and the favourites from the app's state.
  public typealias State = AppState

  /// Where the screen leads. Its coordinator decides how.
  struct Exits {
    let open: @MainActor (Repository) -> Void
    let pickLanguage: @MainActor (_ current: Language) async -> Language?
    let report: @MainActor (any Error) -> Void
  }

  /// How long typing must pause before a search is sent.
  public static let searchDelay: Duration = .milliseconds(300)

  /// The search field's text.
  public let search: TwoWayValue<String>
  /// Everything but the rows.
  public let summary: CurrentValue<ListSummary>
  /// The rows.
  public let rows: CurrentValue<Entities<RepositoryRowViewModel>>

  private let pager: Pager<RepositoryQuery, Repository, String>
  private let catalogue: Catalogue
  private let wanted: CurrentValue<RepositoryQuery>
  private let dispatcher = remvvm.dispatcher
  private let exits: Exits
  private let lifetime: Lifetime

  init(catalogue: Catalogue, exits: Exits, lifetime: Lifetime) {
    let state = Self.remvvm.stateSubject
    let query = state.select(\.query)
    self.catalogue = catalogue
    self.exits = exits
    self.lifetime = lifetime
    wanted = query.select(\.tidied)
    search = TwoWayValue(query.select(\.search)) { [dispatcher] in dispatcher.dispatch(action: QueryAction.search($0)) }
    pager = Pager(query: wanted.value, in: lifetime) { try await catalogue.page(of: $0, at: $1) }
    summary = combineLatest(pager.query, pager.status, pager.hasMore, pager.rows.select(\.isEmpty)).select {
      ListSummary(query: $0, status: $1, hasMore: $2, isEmpty: $3, notice: catalogue.notice)
    }

    rows = pager.rows.joinRows(state.select(\.favourites), on: \.id) { [dispatcher] repository, favourite in
      RepositoryRowViewModel(
        repository, isFavourite: favourite != nil, open: Command { exits.open(repository) },
        toggleFavourite: Command { dispatcher.dispatch(action: FavouritesAction.toggle(repository)) })
    }

    // A new language loads at once, and new words when typing has paused.
    let newLanguage = wanted.select(\.language).skip(1).map { _ in }
    let newWords = wanted.select(\.search).skip(1).debounce(for: Self.searchDelay).map { _ in }
    newLanguage.merge(with: newWords).withLatestFrom(wanted).subscribe(in: lifetime) { [pager] in pager.load($0) }
    pager.failures.subscribe(in: lifetime, exits.report)
  }

  /// Lets the user pick a language, and shows its list.
  public func pickLanguage() {
    lifetime.run { [self] in
      guard let language = await exits.pickLanguage(pager.query.value.language) else { return }
      dispatcher.dispatch(action: QueryAction.choose(language))
      // The state is unchanged if this language was picked before, and failed to load.
      pager.load(wanted.value)
    }
  }

  /// Loads the first page again. Pull to refresh can wait for the result.
  @discardableResult
  public func refresh() -> Work? {
    catalogue.forgetSearches()
    // GitHub allows few searches a minute, too few to load every page again.
    return pager.jump(to: nil)
  }

  /// Loads the next page, if there is one. A list may call it as often as it likes while it scrolls.
  public func loadMore() {
    pager.loadMore()
  }
}

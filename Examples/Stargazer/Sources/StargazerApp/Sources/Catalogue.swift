import ReMVVMSync

/// The source behind two caches, so that going back to a recent search costs no request.
@MainActor final class Catalogue {
  /// Each repository's current figures, for its details.
  let repositories: Query<Repository.ID, Repository>
  /// What to tell the user about the pages that were last asked for.
  private(set) var notice: String?

  private let source: any RepositorySource
  private let firstPages: Query<RepositoryQuery, (page: Page<Repository, String>, notice: String?)>

  init(source: any RepositorySource, store: Store<AppState>) {
    self.source = source
    notice = source.notice
    repositories = Query(in: store, staleAfter: .seconds(600)) { try await source.repository(id: $0) }
    firstPages = Query(in: store, limit: 20) { (try await source.page(of: $0, at: nil), source.notice) }
  }

  func page(of query: RepositoryQuery, at cursor: String?) async throws -> Page<Repository, String> {
    if cursor == nil, let first = try await firstPages.value(for: query) {
      notice = first.notice
      return first.page
    }
    let page = try await source.page(of: query, at: cursor)
    notice = notice ?? source.notice
    return page
  }

  func forgetSearches() { firstPages.invalidateAll() }
}

import ReMVVM

/// Where repositories come from.
public protocol RepositorySource: Sendable {
  /// What to tell the user about the data, such as that it is not real.
  var notice: String? { get }

  /// One page, most starred first. The description of an error is shown to the user.
  ///
  /// - Parameters:
  ///   - query: What to list.
  ///   - cursor: `nil` for the first page, and otherwise what the page before gave as `next`.
  func page(of query: RepositoryQuery, at cursor: String?) async throws -> Page<Repository, String>

  /// One repository, with its current figures.
  func repository(id: Repository.ID) async throws -> Repository
}

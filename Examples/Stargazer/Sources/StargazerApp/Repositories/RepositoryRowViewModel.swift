import ReMVVM

/// One row of either list. It is a value, so a row is drawn again only when its own view model differs.
public struct RepositoryRowViewModel: Identifiable, Equatable, Sendable {
  /// The repository's id.
  public let id: Int
  /// `owner/name`.
  public let name: String
  /// Its description, or nothing.
  public let summary: String
  /// Such as "12,345 stars".
  public let stars: String
  /// Whether the user has starred it.
  public let isFavourite: Bool
  /// Shows its details.
  public let open: Command<Void>
  /// Stars it, or takes the star away.
  public let toggleFavourite: Command<Void>

  /// Makes the row of `repository`.
  public init(
    _ repository: Repository, isFavourite: Bool, open: Command<Void> = Command(),
    toggleFavourite: Command<Void> = Command()
  ) {
    id = repository.id
    name = repository.fullName
    summary = repository.summary ?? ""
    stars = repository.stars.counting("star")
    self.isFavourite = isFavourite
    self.open = open
    self.toggleFavourite = toggleFavourite
  }
}

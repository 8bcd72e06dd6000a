import Foundation
import ReMVVM

/// It holds the whole repository, to show while the current figures load, or if they cannot.
struct DetailRoute: Route, Codable {
  let repository: Repository
}

/// One repository. Its screen's view model is a `CurrentValue` of this.
public struct DetailViewModel: Equatable, Sendable {
  /// `owner/name`.
  public let name: String
  /// Its description.
  public let summary: String
  /// Its language, stars and forks.
  public let facts: [String]
  /// Its web page.
  public let page: URL?
  /// Whether the user has starred it.
  public let isFavourite: Bool
  /// Stars it, or takes the star away.
  public let toggleFavourite: Command<Void>

  /// Makes the details of `repository`.
  public init(_ repository: Repository, isFavourite: Bool, toggleFavourite: Command<Void> = Command()) {
    name = repository.fullName
    summary = repository.summary ?? "No description."
    facts = [repository.language, repository.stars.counting("star"), repository.forks.counting("fork")].compactMap(
      \.self)
    page = repository.page
    self.isFavourite = isFavourite
    self.toggleFavourite = toggleFavourite
  }
}

@MainActor extension DetailViewModel: ReMVVMDriven, StateAssociated {
  /// It reads the favourites from the app's state.
  public typealias State = AppState

  static func current(of repository: CurrentValue<Repository>) -> CurrentValue<DetailViewModel> {
    let toggle = Command<Void> { [remvvm] in remvvm.dispatch(action: FavouritesAction.toggle(repository.value)) }
    let favourite = remvvm.stateSubject.select(\.favourites).select(id: repository.value.id)
    return combineLatest(repository, favourite).select {
      DetailViewModel($0, isFavourite: $1 != nil, toggleFavourite: toggle)
    }
  }
}

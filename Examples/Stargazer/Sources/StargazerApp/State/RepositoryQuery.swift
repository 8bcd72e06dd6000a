import ReMVVM

/// Which repositories to list.
public struct RepositoryQuery: Hashable, Codable, Sendable {
  /// Their language.
  public var language: Language
  /// Words to look for, as the user typed them.
  public var search: String

  /// Makes a query.
  public init(language: Language = .swift, search: String = "") {
    self.language = language
    self.search = search
  }

  /// The search text as words.
  public var words: [String] { search.split(whereSeparator: \.isWhitespace).map(String.init) }

  /// The query without stray spaces, so that typing one asks for nothing new.
  var tidied: RepositoryQuery { RepositoryQuery(language: language, search: words.joined(separator: " ")) }
}

enum QueryAction: StoreAction, Codable {
  case choose(Language)
  case search(String)
  case replace(RepositoryQuery)
}

enum QueryReducer: InPlaceReducer {
  static func reduce(into query: inout RepositoryQuery, with action: QueryAction) {
    switch action {
    case .choose(let language): query.language = language
    case .search(let text): query.search = text
    case .replace(let new): query = new
    }
  }
}

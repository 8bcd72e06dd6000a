import Foundation
import StargazerApp

/// The body of a successful search.
struct SearchResults: Decodable {
  /// A row needs only an identity and a name.
  struct Item: Decodable {
    let id: Int
    let fullName: String
    let description: String?
    let language: String?
    let stargazersCount: Int?
    let forksCount: Int?
    let htmlUrl: String?

    func repository(hiding token: Token?) -> Repository {
      func text(_ text: String) -> String { text.presentable(hiding: token, limit: 1_000) }
      // A front end hands the page to the system to open, so no other scheme may pass.
      let page = htmlUrl.flatMap { URL(string: $0) }.flatMap {
        $0.isWebAddress && token?.appears(in: $0) != true ? $0 : nil
      }
      return Repository(
        id: id, fullName: text(fullName), summary: description.map(text), language: language.map(text),
        stars: stargazersCount ?? 0, forks: forksCount ?? 0, page: page)
    }
  }

  let items: [Item]
  /// Whether the search timed out, so that matches may be missing.
  let incompleteResults: Bool?
}

extension Decodable {
  init(_ body: Data) throws(GitHubError) {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    guard let results = try? decoder.decode(Self.self, from: body) else { throw .unreadable }
    self = results
  }
}

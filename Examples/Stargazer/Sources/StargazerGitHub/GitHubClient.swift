import Foundation
import ReMVVM
import StargazerApp

/// Repositories from GitHub's REST API, or from another server that speaks it.
///
/// It sends requests only to the origin of its base URL, and keeps no cache or cookies. Its token appears in nothing
/// that it returns or throws, even if the server sends the token back. Once it has reached a rate limit, it sends nothing
/// until that has passed, since GitHub bans a client that goes on.
public struct GitHubClient: RepositorySource {
  /// The base URL of GitHub's own API.
  public static let defaultServer: String = "https://api.github.com"
  /// The largest response that is read, in bytes. A page from GitHub takes under a tenth of it.
  public static let responseLimit: Int = 5_000_000

  /// GitHub refuses to page past this many results.
  private static let resultLimit = 1_000
  /// It divides `resultLimit`, so that the last page is a whole one.
  private static let pageSize = 50
  private static let redirectLimit = 5

  private let server: Server
  private let token: Token?
  private let timeout: Duration
  private let clock: AppClock
  private let memory = ClientMemory()

  /// Makes a client. Nothing is sent until a page is asked for.
  ///
  /// - Parameters:
  ///   - server: The API's base URL, which may have a path. Space around it is ignored.
  ///   - token: An access token. Space around it is ignored, and a blank one counts as none.
  ///   - timeout: How long one page may take in all, however the server spreads out its answer.
  ///   - clock: The clock that `timeout` and a rate limit's wait are counted on.
  /// - Throws: An error that says which argument cannot be used, without repeating it.
  public init(
    server: String, token: String? = nil, timeout: Duration = .seconds(15), clock: AppClock = .system
  ) throws(GitHubError) {
    self.server = try Server(server)
    self.token = try Token(token ?? "")
    self.timeout = timeout
    self.clock = clock
  }

  /// A warning, if GitHub has said that the latest search may have missed something.
  public var notice: String? { memory.mayMissResults ? "GitHub's search timed out, so some may be missing" : nil }

  /// One page of up to 50 repositories. The pages of a query end after 1,000.
  ///
  /// - Throws: ``GitHubError``, or `CancellationError` as soon as the task is cancelled.
  public func page(of query: RepositoryQuery, at cursor: String?) async throws -> Page<Repository, String> {
    var trail = try cursor.map(Trail.init) ?? Trail(next: firstPage(of: query))
    let response = try await withDeadline { [url = trail.next] in try await get(url) }
    guard response.status == 200 else { throw GitHubError(refusal: response, token: token) }

    let results = try SearchResults(response.body)
    let isIncomplete = results.incompleteResults == true
    // With no rows it would read as "nothing matches", or as the end of the list.
    guard !isIncomplete || !results.items.isEmpty else { throw GitHubError.searchTimedOut }
    try Task.checkCancellation()
    memory.notePage(isFirst: cursor == nil, isIncomplete: isIncomplete)

    let rows = results.items.prefix(max(0, Self.resultLimit - trail.rowCount))
    let repositories = rows.map { $0.repository(hiding: token) }
    guard !rows.isEmpty, trail.rowCount + rows.count < Self.resultLimit,
      let link = response.nextLink, server.owns(link), token?.appears(in: link) != true,
      trail.advance(to: link, past: rows.count)
    else { return Page(repositories, next: nil) }
    return Page(repositories, next: try trail.cursor())
  }

  /// One repository, by the id that stays the same when it is renamed.
  ///
  /// - Throws: As for a page.
  public func repository(id: Repository.ID) async throws -> Repository {
    let response = try await withDeadline { try await get(server.url("repositories/\(id)")) }
    guard response.status == 200 else { throw GitHubError(refusal: response, token: token) }
    let found = try SearchResults.Item(response.body).repository(hiding: token)
    guard found.id == id else { throw GitHubError.unreadable }
    return found
  }

  private func firstPage(of query: RepositoryQuery) throws -> URL {
    server.url(
      "search/repositories",
      query: ["q": try query.searchExpression(), "sort": "stars", "order": "desc", "per_page": "\(Self.pageSize)"])
  }

  /// Every request starts here, a redirect's too, so this is the one place that decides where the token goes.
  private func get(_ url: URL, redirects: Int = 0) async throws -> Response {
    guard server.owns(url) else { throw GitHubError.otherOrigin }
    guard redirects <= Self.redirectLimit else { throw GitHubError.tooManyRedirects }
    if let wait = await memory.wait(at: clock.now) { throw GitHubError(rateLimitWait: wait, token: token) }
    var headers = [
      "Accept": "application/vnd.github+json", "User-Agent": "Stargazer", "X-GitHub-Api-Version": "2022-11-28",
    ]
    headers["Authorization"] = token?.authorization
    let response = try await Transfer.get(url, headers: headers, byteLimit: Self.responseLimit, timeout: timeout)
    if let wait = response.rateLimitWait { await memory.sendNothing(until: clock.now + .seconds(wait)) }
    guard let target = response.redirection else { return response }
    return try await get(target, redirects: redirects + 1)
  }

  /// URLSession's timeout starts again with each byte, and Linux ignores its limit for a whole transfer.
  private func withDeadline(_ request: @escaping @Sendable () async throws -> Response) async throws -> Response {
    try await withThrowingTaskGroup(of: Response.self) { group in
      group.addTask(operation: request)
      group.addTask {
        try await clock.sleep(for: timeout)
        throw GitHubError.timedOut
      }
      defer { group.cancelAll() }
      guard let response = try await group.next() else { throw CancellationError() }
      return response
    }
  }
}

import Foundation
import StargazerApp
import StargazerGitHub
import Testing

struct RequestTests {
  let server: LoopbackServer

  init() throws {
    server = try LoopbackServer()
  }

  @Test(arguments: [("C++", "C%2B%2B"), ("C#", "C%23"), ("Emacs Lisp", "Emacs%20Lisp"), ("a\" b&c", "a%20b%26c")])
  func aLanguageIsQuotedAndEscaped(name: String, sent: String) async throws {
    try await server.client().firstPage(of: RepositoryQuery(language: Language(name)))
    #expect(
      server.requests.map(\.target) == [
        "/search/repositories?q=language%3A%22\(sent)%22&sort=stars&order=desc&per_page=50"
      ])
  }

  @Test(arguments: [
    (" swift-nio  café ", "swift-nio café"), ("c++ a&sort=x", #""c++" "a&sort=x""#),
    (#"x" language:"Go"#, #"x "language:" Go"#), ("a OR b NOT", #"a "OR" b "NOT""#),
    ("-language:Swift", #""-language:Swift""#), (#"a: b\"#, #""a:" b"#), ("“a”\u{0}b", "a b"),
    ("a\"\u{301}", "a \u{301}"),
  ])
  func searchTextStaysWords(typed: String, sent: String) async throws {
    try await server.client().firstPage(of: RepositoryQuery(search: typed))
    #expect(server.requests.map { $0["q"] } == ["\(sent) language:\"Swift\""])
  }

  @Test func aRepositoryIsAskedForByIDAndNoOtherIsTaken() async throws {
    server.answer { _ in .http(200, body: #"{"id": 7, "full_name": "a/b", "stargazers_count": 3}"#) }
    #expect(try await server.client().repository(id: 7) == Repository(id: 7, fullName: "a/b", stars: 3))
    await #expect(throws: GitHubError.self) { try await server.client().repository(id: 8) }
    #expect(server.requests.map(\.target) == ["/repositories/7", "/repositories/8"])
  }

  @Test func aSearchPastTheLimitIsRefusedUnsent() async throws {
    let longest = String(repeating: "a", count: 256)
    try await server.client().firstPage(of: RepositoryQuery(search: longest))
    #expect(try await server.client().failure(of: RepositoryQuery(search: longest + "a")).contains("256 characters"))
    #expect(server.requests.count == 1)
  }

  @Test(arguments: [("/", ""), ("/api/v3", "/api/v3"), ("/api/v3/ \n", "/api/v3")])
  func aBaseURLMayHaveAPath(suffix: String, path: String) async throws {
    try await GitHubClient(server: " " + server.url + suffix, timeout: .seconds(120)).firstPage()
    #expect(server.requests.map { $0.target.prefix { $0 != "?" } } == ["\(path)/search/repositories"])
  }

  @Test(arguments: [
    "", "s3cret", "ftp://127.0.0.1/s3cret", "http:///s3cret", "http://127.0.0.1:99999/s3cret",
    "http://me:s3cret@127.0.0.1", "http://s3cret@127.0.0.1", "http://127.0.0.1?token=s3cret", "http://127.0.0.1#s3cret",
  ])
  func aBadBaseURLIsRefusedWithoutBeingRepeated(url: String) throws {
    let message = try #require(throws: GitHubError.self) { try GitHubClient(server: url) }.description
    #expect(message.contains("URL") && !message.contains("s3cret"))
  }

  @Test func itNamesItselfAndKeepsNoCookiesOrCache() async throws {
    server.answer { _ in .items([], ["Set-Cookie": "id=1", "Cache-Control": "max-age=600"]) }
    let client = try server.client()
    for _ in 1...2 { try await client.firstPage() }
    #expect(server.requests.map { $0.headers["cookie"] } == [nil, nil])
    #expect(server.requests.last?.headers["user-agent"] == "Stargazer")
    #expect(server.requests.last?.headers["accept"] == "application/vnd.github+json")
  }

  @Test func cancellingDoesNotWaitForTheServer() async throws {
    let gate = Gate()
    let client = try server.client()
    server.answer { _ in gate.holding(.rows([1])) }
    let request = Task { try await client.firstPage() }
    await gate.arrival()
    request.cancel()
    await #expect(throws: CancellationError.self) { try await request.value }
    await gate.open()
  }

  @Test func cancellingAsTheAnswerArrivesIsHarmless() async throws {
    let client = try server.client()
    for _ in 1...200 {
      let gate = Gate()
      server.answer { _ in gate.holding(.rows([1])) }
      let request = Task { try await client.firstPage() }
      await gate.arrival()
      await gate.open()
      request.cancel()
      if case .failure(let error) = await request.result { #expect(error is CancellationError) }
    }
    server.answer(with: Reply.catalogue)
    #expect(try await client.firstPage().items.count == 2)
  }
}

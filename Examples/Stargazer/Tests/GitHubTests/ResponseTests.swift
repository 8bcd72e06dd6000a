import Foundation
import StargazerApp
import StargazerGitHub
import Testing

struct ResponseTests {
  @Test func nullAndMissingFieldsKeepTheRow() async throws {
    let body = """
      {"items": [
        {"id": 1, "full_name": "a/b", "description": "Fast", "language": "C", "stargazers_count": 7, "forks_count": 2,
         "html_url": "https://example.com/a/b"},
        {"id": 2, "full_name": "c/d", "description": null, "language": null, "owner": null, "html_url": null},
        {"id": 3, "full_name": "e/f"}]}
      """
    let rows = try await LoopbackServer { _ in .http(200, body: body) }.client().allRows()
    let page = URL(string: "https://example.com/a/b")
    #expect(
      rows == [
        Repository(id: 1, fullName: "a/b", summary: "Fast", language: "C", stars: 7, forks: 2, page: page),
        Repository(id: 2, fullName: "c/d"), Repository(id: 3, fullName: "e/f"),
      ])
  }

  @Test(arguments: ["javascript:alert(1)", "file:///notes.txt", "stargazer://repositories/Go", "/a/b", "https:", ""])
  func onlyAWebAddressIsKeptAsThePage(url: String) async throws {
    let server = try LoopbackServer { _ in .items([["id": 1, "full_name": "a/b", "html_url": url]]) }
    #expect(try await server.client().allRows() == [Repository(id: 1, fullName: "a/b")])
  }

  @Test(arguments: [
    #"</p?page=9>; rel="last", </p?a=1,2&page=2>; rel="next""#, "</p?page=2>;REL=next", #"<?page=2>; rel="last next""#,
    #"</p?page=9>; rel="nextish", </p?page=2>; title="x"; rel="next""#,
  ])
  func pagingFollowsTheNextLink(header: String) async throws {
    let server = try LoopbackServer {
      .items([["id": $0.page, "full_name": "a/b"]], $0.page == 1 ? ["link": header] : [:])
    }
    #expect(try await server.client().allRows().map(\.id) == [1, 2])
  }

  @Test(arguments: [(50, 20), (300, 4)])
  func pagingStopsAtAThousand(pageSize: Int, requests: Int) async throws {
    let server = try LoopbackServer {
      .rows(($0.page - 1) * pageSize..<$0.page * pageSize, next: "/p?page=\($0.page + 1)")
    }
    #expect(try await server.client().allRows().map(\.id) == Array(0..<1_000))
    #expect(server.requests.count == requests)
  }

  @Test(arguments: [2, 3])
  func pagingStopsAtALinkThatLoops(backTo: Int) async throws {
    let server = try LoopbackServer { .rows([$0.page], next: "/p?page=\($0.page == 3 ? backTo : $0.page + 1)") }
    #expect(try await server.client().allRows().map(\.id) == [1, 2, 3])
  }

  @Test func pagingStopsAtAnEmptyPage() async throws {
    #expect(try await LoopbackServer { _ in .rows([], next: "/p?page=2") }.client().firstPage().next == nil)
  }

  @Test func aSpentRateLimitSaysWhenItResetsByTheServersClock() async throws {
    let server = try LoopbackServer { _ in
      .http(
        403, ["X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1000010800", "Date": "Sun, 09 Sep 2001 01:46:40 GMT"])
    }
    let message = try await server.client(token: "s3cret").failure()
    #expect(message == "GitHub's rate limit was reached. Try again in 3 hours.")
  }
}

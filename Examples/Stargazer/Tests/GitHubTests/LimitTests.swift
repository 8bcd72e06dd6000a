import Foundation
import ReMVVMTesting
import StargazerApp
import StargazerGitHub
import Testing

@MainActor struct LimitTests {
  let clock = ManualClock()

  @Test(arguments: [
    (429, ["Retry-After": "60"]), (403, ["Retry-After": "60"]), (429, [:]), (403, ["X-RateLimit-Remaining": "0"]),
  ])
  func nothingIsSentUntilARateLimitHasPassed(status: Int, headers: [String: String]) async throws {
    let server = try LoopbackServer { _ in .http(status, headers) }
    let client = try server.client(clock: clock)
    for _ in 0..<10 { #expect(await client.failure().contains("Try again in 60 seconds.")) }
    server.answer(with: Reply.catalogue)
    await clock.advance(by: .seconds(59))
    #expect(await client.failure(of: RepositoryQuery(search: "other")).contains("Try again in 1 second."))
    #expect(server.requests.count == 1)
    await clock.advance(by: .seconds(1))
    #expect(try await client.firstPage().items.count == 2)
  }

  @Test func theLastRequestThatALimitAllowsIsShownAndNoOtherIsSent() async throws {
    let reset = Int(Date.now.timeIntervalSince1970) + 3 * 3_600
    let headers = ["X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "\(reset)"]
    let server = try LoopbackServer { _ in .items([["id": 1, "full_name": "a/b"]], headers) }
    let client = try server.client(clock: clock)
    #expect(try await client.firstPage().items.count == 1)
    #expect(await client.failure().contains("Try again in 3 hours.") && server.requests.count == 1)
  }

  @Test(arguments: [403, 500]) func anotherRefusalDoesNotHoldBackTheNextRequest(status: Int) async throws {
    let server = try LoopbackServer { _ in .refusal(status, "No") }
    let client = try server.client(clock: clock)
    for _ in 0..<2 { _ = await client.failure() }
    #expect(server.requests.count == 2)
  }

  @Test func aSearchThatTimedOutWithNoRowsIsAFailure() async throws {
    let server = try LoopbackServer { _ in .http(200, body: #"{"incomplete_results": true, "items": []}"#) }
    #expect(try await server.client().failure() == "GitHub's search timed out before it found anything. Try again.")
  }

  @Test func aSearchThatTimedOutWithSomeRowsHasANoticeUntilTheNextSearch() async throws {
    let body = #"{"incomplete_results": true, "items": [{"id": 1, "full_name": "a/b"}]}"#
    let server = try LoopbackServer {
      $0.page == 1 ? .http(200, ["Link": "</p?page=2>; rel=next"], body: body) : .rows([2])
    }
    let client = try server.client()
    #expect(try await client.allRows().map(\.id) == [1, 2] && client.notice?.contains("may be missing") == true)
    server.answer(with: Reply.catalogue)
    try await client.firstPage()
    #expect(client.notice == nil)
  }
}

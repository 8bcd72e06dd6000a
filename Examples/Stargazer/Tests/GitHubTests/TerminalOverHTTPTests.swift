import Foundation
import ReMVVM
import ReMVVMTesting
import StargazerApp
import StargazerGitHub
import StargazerTerminal
import Testing

/// The real terminal, the real app and the real client, against a server.
@MainActor @Suite(.remvvm) struct TerminalOverHTTPTests {
  /// Lets a test use the manual clock for just the request that is meant to time out. Settling does not wait for it.
  @MainActor final class Source: RepositorySource {
    var client: GitHubClient
    nonisolated var notice: String? { nil }

    init(_ client: GitHubClient) {
      self.client = client
    }

    func page(of query: RepositoryQuery, at cursor: String?) async throws -> Page<Repository, String> {
      try await client.page(of: query, at: cursor)
    }

    func repository(id: Repository.ID) async throws -> Repository { try await client.repository(id: id) }
  }

  let server: LoopbackServer

  init() throws {
    server = try LoopbackServer()
  }

  @Test func theJourney() async throws {
    let terminal = Terminal(Stargazer(source: try server.client()))
    #expect(await terminal.run("login Ada Lovelace").contains("Hello Ada Lovelace"))
    #expect(await terminal.run("tab repositories") == list("Swift"))
    #expect(await terminal.run("languages", "pick c++") == list("C++"))
    #expect(await terminal.run("languages", "back") == list("C++"))
    await terminal.run("search web")
    #expect(await terminal.afterAPause() == list("C++", search: "web"))
    #expect(await terminal.run("more") == list("C++", search: "web").dropLast() + ["3. web-C++/3 (0 stars)"])
    #expect(await terminal.run("open 3", "star").contains("★ In your favourites"))
    #expect(await terminal.run("back").last == "3. ★ web-C++/3 (0 stars)")
    #expect(await terminal.run("tab favourites").last == "1. ★ web-C++/3 (0 stars)")
    #expect(await terminal.run("logout").first == "== Log in ==")
    #expect(server.requests.count == 4)
  }

  @Test func theOptionNamesTheServerAndTheEnvironmentTheToken() async throws {
    await showList(try LaunchOptions(["--github", server.url]).launch(environment: ["GITHUB_TOKEN": "s3cret"]))
    #expect(server.requests.map { $0.headers["authorization"] } == ["Bearer s3cret"])
  }

  @Test(arguments: Fault.all, ["refresh", "more"])
  func aFailureAlertsKeepsTheRowsAndCanBeRefreshed(fault: Fault, command: String) async throws {
    let source = Source(try server.client())
    let terminal = await showList(Stargazer(source: source))
    server.answer { _ in fault.reply }
    #expect(await terminal.run(command) == list("Swift") + alert(fault.message))
    // This client waits out a limit in real time. `LimitTests` waits on a manual clock.
    if fault.message.contains("rate limit was reached") { source.client = try server.client() }
    await expectRecovery(of: terminal)
  }

  /// The second server speaks just before the deadline, which would put off an idle timeout.
  @Test(arguments: ["", "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n "], ["refresh", "more"])
  func aSilentOrTricklingServerTimesOutAtTheDeadline(lateBytes: String, command: String) async throws {
    let source = Source(try server.client())
    let gate = Gate()
    let clock = ManualClock.ofTest()
    let terminal = await showList(Stargazer(source: source))
    server.answer { _ in gate.holding(.raw(lateBytes)).thenSilence }
    source.client = try server.client(clock: clock)
    await terminal.run(command)
    await gate.arrival()
    #expect(await !terminal.after(LoopbackServer.timeout - .seconds(1)).contains("! [OK]"))
    await gate.open()
    let message = "The server took too long to answer, and the request timed out."
    #expect(await terminal.after(.seconds(1)) == list("Swift") + alert(message))

    source.client = try server.client()
    await expectRecovery(of: terminal)
  }

  @Test func titleAndRowsAgreeAfterAFailedLanguageChange() async throws {
    let terminal = await showList(Stargazer(source: try server.client()))
    server.answer { _ in .http(503) }
    let message = "The server has a problem; try again later (HTTP 503)."
    #expect(await terminal.run("languages", "pick Rust") == list("Swift").dropLast() + alert(message))

    server.answer(with: Reply.catalogue)
    #expect(await terminal.run("ok", "more") == ["The list did not load. Type: refresh"])
    #expect(await terminal.run("refresh") == list("Rust"))
  }

  @Test func typingQuicklyMakesOneRequest() async throws {
    let terminal = await showList(Stargazer(source: try server.client()))
    for text in ["w", "we", "web"] {
      await terminal.run("search \(text)")
      await ManualClock.ofTest().advance(by: RepositoriesViewModel.searchDelay - .milliseconds(1))
    }
    #expect(await terminal.afterAPause() == list("Swift", search: "web"))
    #expect(server.requests.dropFirst().map { $0["q"] } == ["web language:\"Swift\""])
  }

  /// It runs in real time, because a manual clock does not move while a request is under way.
  @Test func aSlowOldAnswerNeverWins() async throws {
    let gate = Gate()
    server.answer { $0["q"]?.hasPrefix("old") == true ? gate.holding(.catalogue($0)) : .catalogue($0) }
    let client = try server.client()
    await AppClock.system.asCurrent {
      let terminal = await showList(Stargazer(source: client))
      let old = Task { await terminal.run("search old") }
      await gate.arrival()
      #expect(await terminal.run("search new") == list("Swift", search: "new"))
      await gate.open()
      _ = await old.value
      #expect(await terminal.run("more") == list("Swift", search: "new").dropLast() + ["3. new-Swift/3 (0 stars)"])
    }
  }

  @Test func serverTextSendsNoControlSequences() async throws {
    let hostile = "a\u{1B}[2J\u{1B}]0;title\u{7}\u{9B}31m\r\n\u{8}\u{202E}z"
    server.answer { _ in .items([["id": 1, "full_name": hostile, "description": hostile, "language": hostile]]) }
    let terminal = await showList(Stargazer(source: try server.client()))
    server.answer { _ in .refusal(500, hostile) }
    for command in ["open 1", "back", "refresh"] {
      let screen = await terminal.run(command)
      #expect(screen.contains { $0.contains("[2J") })
      #expect(!screen.contains { $0.hasPrefix("z") || $0.hasPrefix(" ") })
      #expect(!screen.joined().unicodeScalars.contains { [.control, .format].contains($0.properties.generalCategory) })
    }
  }

  @Test func anEchoedTokenIsNeitherSavedNorRecorded() async throws {
    let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    defer { try? FileManager.default.removeItem(at: folder) }
    server.answer { .items([["id": 1, "full_name": "a/b", "description": $0.headers["authorization"] ?? ""]]) }
    let source = try server.client(token: "s3cret")
    let terminal = await showList(
      Stargazer(source: source, dataFolder: folder, recording: folder.appending(path: "log")))
    await terminal.run("open 1", "star")
    for name in ["stargazer.json", "log"] {
      let text = try String(contentsOf: folder.appending(path: name), encoding: .utf8)
      #expect(text.contains("Bearer") && !text.contains("s3cret"), "\(name)")
    }
  }

  @discardableResult
  private func showList(_ app: Stargazer) async -> Terminal {
    let terminal = Terminal(app)
    await terminal.run("login Ada Lovelace", "tab repositories")
    return terminal
  }

  private func expectRecovery(of terminal: Terminal) async {
    #expect(await terminal.run("ok") == list("Swift"))
    server.answer { _ in .rows([9]) }
    #expect(await terminal.run("refresh").suffix(2) == ["== Repositories: Swift ==", "1. row/9 (0 stars)"])
  }

  /// The whole screen for the catalogue's first page, so a spinner left running would show as a difference.
  private func list(_ language: String, search: String? = nil) -> [String] {
    let name = search.map { "\($0)-\(language)" } ?? language
    let heading = ["[Repositories]  Favourites  Profile", "== Repositories: \(language) =="]
    let rows = ["1. \(name)/1 (0 stars)", "2. \(name)/2 (0 stars)", "(more)"]
    return heading + (search.map { ["Search: \($0)"] } ?? []) + rows
  }

  private func alert(_ message: String) -> [String] { ["! Could not load repositories", "! \(message)", "! [OK]"] }
}

extension Terminal {
  /// Enters each line, and gives the lines of the last reply.
  @discardableResult
  fileprivate func run(_ lines: String...) async -> [String] {
    var reply = ""
    for line in lines { reply = await enter(line) ?? "" }
    return reply.split(separator: "\n").map(String.init)
  }

  fileprivate func afterAPause() async -> [String] {
    await after(RepositoriesViewModel.searchDelay)
  }

  fileprivate func after(_ duration: Duration) async -> [String] {
    await ManualClock.ofTest().advance(by: duration)
    return await screen().split(separator: "\n").map(String.init)
  }
}

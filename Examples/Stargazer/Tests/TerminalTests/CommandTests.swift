import ReMVVMTesting
import StargazerApp
import StargazerTerminal
import Testing

@MainActor @Suite(.remvvm) struct CommandTests {
  /// The reply to the last of `lines`.
  func reply(to lines: [String]) async -> String? {
    let terminal = Terminal(Stargazer())
    var reply: String?
    for line in lines { reply = await terminal.enter(line) }
    return reply
  }

  @Test func aLoginGreetsAndALogoutShowsAnEmptyForm() async {
    #expect(await reply(to: ["login Ada Lovelace"])?.hasSuffix("Hello Ada Lovelace\n") == true)
    #expect(await reply(to: ["login Ada Lovelace", "logout"]) == "\n== Log in ==\nFirst name: []\nLast name:  []\n")
  }

  @Test(arguments: ["\u{FEFF}login Ada Lovelace", "  LOGIN\tAda   Lovelace \r", "login\u{A0}Ada Lovelace"])
  func aLineAsPeopleTypeItWorksLikeACleanOne(line: String) async {
    #expect(await reply(to: [line]) == reply(to: ["login Ada Lovelace"]))
  }

  @Test(arguments: [("tab Favorites", "tab favourites"), ("open 1.", "open 1"), ("?", "help"), ("exit", "quit")])
  func anotherSpellingMeansTheSame(typed: String, listed: String) async {
    let start = ["login A B", "tab repositories"]
    #expect(await reply(to: start + [typed]) == reply(to: start + [listed]))
  }

  @Test(arguments: [
    (["dance"], "Unknown command \"dance\""), (["login Ada"], "Enter a last name."), (["more"], "Log in first."),
    (["ok"], "No alert is open."), (["link stargazer://nowhere"], "stargazer://nowhere"),
    (["login A B", "login C D"], "works on the login form"), (["login A B", "back"], "nothing to go back to"),
    (["login A B", "tab news"], "The tabs are repositories, favourites, profile."),
    (["login A B", "tab favourites", "open 1"], "The list is empty."),
    (["login A B", "tab repositories", "open 11"], "from 1 to 10"),
    (["login A B", "tab repositories", "more", "more", "more"], "no more repositories"),
    (["login A B", "tab repositories", "languages", "pick Klingon"], "listed languages"),
    (["login A B", "tab repositories", "languages", "tab profile"], "with `back` first"),
    (["login A B", "tab repositories", "languages", "more"], "with `back` first"),
    (["login A B", "more"], "Type: tab repositories"),
    ([String(repeating: "x", count: 20_000)], "at most 16384 bytes"),
  ])
  func aMistakeGetsOneLine(lines: [String], message: String) async throws {
    let reply = try #require(await reply(to: lines))
    #expect(reply.contains(message) && reply.count { $0 == "\n" } == 1)
  }

  @Test func aStarredRepositoryIsAmongTheFavourites() async {
    let lines = [
      "login A B", "tab Repositories", "languages", "pick emacs lisp", "open 2", "star", "back", "tab favourites",
    ]
    #expect(await reply(to: lines)?.contains("1. ★ samples/emacs-lisp-parser") == true)
  }

  @Test func typedTextCannotControlTheTerminal() async {
    #expect(await reply(to: ["login \u{1B}[2J \u{9B}x\u{202E}y"])?.hasSuffix("Hello  [2J  x y\n") == true)
  }

  @Test func helpListsTheCommandsAndQuitEnds() async {
    #expect(await reply(to: ["help"])?.hasPrefix("login FIRST LAST  Log in\n") == true)
    #expect(await reply(to: ["quit"]) == nil)
  }

  @Test(arguments: [(["--data"], "--data needs a path."), (["--nope"], "Unknown option \"--nope\". See --help.")])
  func aBadOptionIsNamed(arguments: [String], message: String) {
    let error = #expect(throws: LaunchOptions.UsageError.self) { try LaunchOptions(arguments) }
    #expect(error?.description == message)
  }
}

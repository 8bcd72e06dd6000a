import Foundation
import ReMVVM
import ReMVVMLinks
import TestSupport
import Testing

struct Found: Route { let text: String }
private enum Order: String { case newest, oldest }

extension Links {
  func add(_ pattern: String, describing describe: @escaping (LinkMatch) throws -> String) {
    add(pattern) { match in Destination(Found(text: try describe(match))) }
  }

  func found(_ text: String) throws -> String? {
    (try destination(for: text).root as? Found)?.text
  }

  func error(_ text: String) -> LinkError? {
    #expect(throws: LinkError.self) { try destination(for: text) }
  }
}

@MainActor struct LinksTests {
  let links = Links()

  init() {
    for pattern in ["shop://tags/:tag", "https://shop.example/tags/:tag", "shop://search"] {
      links.add(pattern, describing: { try $0.value("tag", as: String.self) })
    }
    links.add(
      "shop://orders/:id",
      describing: { match in
        let order = try match.optionalValue("sort", parsedBy: Order.init(rawValue:)) ?? .newest
        return "\(try match.value("id", as: Int.self)) \(try match.optionalValue("page", as: Int.self) ?? 1) \(order)"
      })
  }

  @Test(arguments: [
    "shop://tags/Swift", "shop://tags/Swift/", "SHOP://TAGS/Swift", " \t shop://tags/Swift\r\n", "shop://tags/%53wift",
    "\u{A0}shop://tags//Swift", "shop://tags/Swift?utm_source=mail&a[]=1#top", "HTTPS://Shop.Example:443/tags/Swift/",
    "shop://search?tag=Swift", "shop://search/?tag=&tag=Swift&tag=Go", "shop://tags/Swift?tag=Go",
  ])
  func aLinkAsPeoplePasteItGivesTheSameResultAsACleanOne(text: String) throws {
    #expect(try links.found(text) == "Swift")
  }

  @Test(arguments: [
    ("C%2B%2B", "C++"), ("C++", "C++"), ("C%23", "C#"), ("Emacs%20Lisp", "Emacs Lisp"), ("Emacs Lisp", "Emacs Lisp"),
    ("PL%2FSQL", "PL/SQL"), ("%2541", "%41"), ("Żółć", "Żółć"), ("é %2B", "é +"), ("a%26b%3Dc", "a&b=c"),
  ])
  func valuesAreDecodedOnce(written: String, meant: String) throws {
    #expect(try links.found("shop://tags/\(written)") == meant)
    #expect(try links.found("shop://search?tag=\(written)") == meant)
  }

  @Test func aURLLeadsWhereItsTextDoes() throws {
    let url = try #require(URL(string: "https://shop.example/tags/C%23"))
    #expect(try links.destination(for: url).root as? Found == Found(text: "C#"))
  }

  @Test func parametersAreTypedAndMayBeOptional() throws {
    #expect(try links.found("shop://orders/7") == "7 1 newest")
    #expect(try links.found("shop://orders/7?page=") == "7 1 newest")
    #expect(try links.found("shop://orders/7?sort=oldest&page=3") == "7 3 oldest")
  }

  @Test(arguments: [
    ("", LinkError.Reason.malformed, "is not a link"), ("tags/Swift", .malformed, "\"tags/Swift\" is not a link"),
    ("://tags/Swift", .malformed, "is not a link"),
    ("shop://tags/100%", .malformed, "escapes"), ("shop://tags/%FF", .malformed, "escapes"),
    ("shop://tags", .unknown, "\"shop://tags\" leads to nothing"), ("shop://tags/a/b", .unknown, "leads to nothing"),
    ("other://tags/a", .unknown, "leads to nothing"), ("https://shop.example/TAGS/a", .unknown, "leads to nothing"),
    ("https://shop.example@other.example/tags/a", .unknown, "leads to nothing"),
    ("shop://search", .missingValue("tag"), "no value for \"tag\""),
    ("shop://orders/x", .invalidValue("id"), "\"x\", which is not a valid Int"),
    ("shop://orders/99999999999999999999", .invalidValue("id"), "not a valid Int"),
    ("shop://orders/1?sort=up", .invalidValue("sort"), "not a valid Order"),
  ])
  func aMalformedLinkChangesNothingAndSaysWhy(text: String, reason: LinkError.Reason, words: String) throws {
    let store = Store(with: 0)
    let routes = Routes()
    routes.screen(Found.self) { $0.route.text }
    let navigator = Navigator(store: store, routes: routes, showing: .stack(Found(text: "home")))
    let before = navigator.state

    let error = try #require(throws: LinkError.self) { try navigator.open(links.destination(for: text)) }
    #expect(error.reason == reason)
    #expect(error.description.contains(words))
    #expect(error.localizedDescription == error.description)
    #expect(navigator.state == before)
  }

  @Test func aLinkOverEightKilobytesIsRefused() throws {
    let longest = "shop://tags/".padding(toLength: 8192, withPad: "a", startingAt: 0)
    #expect(try links.found(longest)?.count == 8180)
    #expect(links.error(longest + "a")?.description == "The link has 8193 bytes, and the limit is 8192.")
    #expect(links.error(longest.dropLast() + "é")?.reason == .tooLong)
  }

  @Test(arguments: ["", "shop://nowhere/", "shop://orders/", "shop://closed/"])
  func quotedTextIsBoundedAndFreeOfControlCharacters(start: String) throws {
    struct Closed: Error { let text: String }
    links.add("shop://closed/:text") { throw Closed(text: try $0.value("text", as: String.self)) }
    let text = start + "a\u{1B}[2J\n\u{9B}\u{202E}\u{2028}%07e" + String(repeating: "\u{301}", count: 3000)
    let scalars = try #require(links.error(text)).description.unicodeScalars
    #expect(scalars.count < 300)
    #expect(!scalars.contains { [.control, .format, .lineSeparator].contains($0.properties.generalCategory) })
  }

  @Test func anErrorOfTheAppsOwnRefusesTheLink() {
    links.add("shop://closed") { _ in throw Oops(3) }
    #expect(links.error("shop://closed")?.description == "The link \"shop://closed\" was refused: Oops(code: 3)")
  }

  @Test(arguments: [false, true]) func fixedTextWinsOverAParameterInAnyOrder(isReversed: Bool) throws {
    let patterns = ["app://x/:a/:b", "app://x/:a/edit", "app://x/new/:b"]
    for pattern in isReversed ? patterns.reversed() : patterns { links.add(pattern, describing: { _ in pattern }) }
    #expect(try ["app://x/1/2", "app://x/1/edit", "app://x/new/edit"].map(links.found) == patterns)
  }

  @Test func aLaterRegistrationReplacesAnEarlierOne() throws {
    links.add("shop://tags/:name", describing: { _ in "later" })
    #expect(try links.found("shop://tags/Swift") == "later")
  }

  @Test(arguments: ["orders/:id", "app://:id", "app://x/:", "app://x/:id/:id", "app://x?page=:page", "app://x#top"])
  func aBadPatternIsMisuse(pattern: String) {
    let reports = misuse { links.add(pattern) { _ in Destination(Found(text: "")) } }
    #expect(reports.map(\.line) == [#line - 1])
    #expect(reports.first?.problem.contains(pattern) == true)
    #expect(links.error("app://x")?.reason == .unknown)
  }

  @Test func aTableFreesItsClosures() {
    weak var kept: Canary?
    do {
      let canary = Canary()
      kept = canary
      Links().add("app://x") { _ in Destination(Found(text: "\(canary)")) }
    }
    #expect(kept == nil)
  }
}

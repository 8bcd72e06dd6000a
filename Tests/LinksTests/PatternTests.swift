import Foundation
import ReMVVMLinks
import TestSupport
import Testing

@MainActor struct PatternTests {
  let links = Links()

  private func add(_ pattern: String, reading names: String...) {
    links.add(
      pattern, describing: { match in try names.map { try match.value($0, as: String.self) }.joined(separator: ",") })
  }

  @Test(arguments: [("/a/b%20c/d/", "a/b c/d"), ("/a", "a"), ("", ""), ("/new", "fixed"), ("/x/edit", "x")])
  func theRestOfAPathIsTriedLast(path: String, found: String) throws {
    links.add("app://files/new", describing: { _ in "fixed" })
    add("app://files/:name/edit", reading: "name")
    add("app://files/*", reading: "*")
    #expect(try links.found("app://files" + path) == found)
  }

  @Test(arguments: [
    ("Kit.blog.example", "kit"), ("a.b.blog.example", "a.b"), ("www.blog.example", "exact"), ("blog.example", nil),
    ("evilblog.example", nil), ("kit.blog.example.evil.example", nil), ("kit.blog.example@evil.example", nil),
  ])
  func aStarStandsForAnySubdomainAndNothingElse(host: String, found: String?) {
    links.add("https://www.blog.example/post", describing: { _ in "exact" })
    links.add("https://*.blog.example/post", describing: { $0.subdomain ?? "" })
    #expect((try? links.found("https://\(host)/post")) == found)
  }

  @Test(arguments: [
    ("@kit", "kit"), ("%40kit", "kit"), ("@", "plain @"), ("7.json", "7"), ("a.b.json", "a.b"),
    ("7.xml", "plain 7.xml"),
    ("1~2~3", "1,2~3"), ("a:b", "colon"),
  ])
  func aParameterCanBePartOfASegment(segment: String, found: String) throws {
    add("app://x/@:user", reading: "user")
    add("app://x/:id.json", reading: "id")
    add("app://x/:a~:b", reading: "a", "b")
    links.add("app://x/a%3Ab", describing: { _ in "colon" })
    links.add("app://x/:name", describing: { "plain " + (try $0.value("name", as: String.self)) })
    #expect(try links.found("app://x/" + segment) == found)
  }

  @Test(arguments: [("terms.pdf", "terms"), ("a.b.pdf", "a.b"), ("photo.png", "any"), (".pdf", "any"), ("pdf", "any")])
  func textAfterANameMustBeInTheLink(file: String, found: String) throws {
    add("app://x/:name.pdf", reading: "name")
    links.add("app://x/:file", describing: { _ in "any" })
    #expect(try links.found("app://x/" + file) == found)
  }

  @Test(arguments: [[0, 1, 2], [2, 1, 0], [1, 2, 0]]) func patternsAreToldApartByTypeInAnyOrder(order: [Int]) throws {
    let readers: [(String, (LinkMatch) throws -> String)] = [
      ("name", { try $0.value("name", as: String.self) }),
      ("id", { "#\(try $0.value("id", as: Int.self)) \(try $0.optionalValue("page", as: Int.self) ?? 1)" }),
      ("flag", { "?\(try $0.value("flag", as: Bool.self))" }),
    ]
    for (name, read) in order.map({ readers[$0] }) { links.add("app://u/:\(name)", describing: read) }
    #expect(try ["kit", "7", "true"].map { try links.found("app://u/" + $0) } == ["kit", "#7 1", "?true"])
    #expect(links.error("app://u/7?page=x")?.reason == .invalidValue("page"))
  }

  @Test func theFragmentAndTheURLCanBeRead() throws {
    links.add("app://x", describing: { "\($0.fragment ?? "none") \($0.url)" })
    #expect(try links.found(" app://x?a=b%20c#é%20#2") == "é #2 app://x?a=b%20c#%C3%A9%20%232")
    #expect(try links.found("app://x#100%") == "100% app://x#100%25")
    #expect(try links.found("app://x#") == "none app://x#")
  }

  @Test func aPlusIsASpaceInTheQueryOnRequest() throws {
    links.add(
      "app://x/:tag",
      describing: { match in
        try ["tag", "q"].map { try match.withPlusAsSpace.value($0, as: String.self) }.joined(separator: ",")
      })
    #expect(try links.found("app://x/c++?q=a+b%2B") == "c++,a b+")
  }

  @Test(arguments: [
    "app://x?q=a&utm=caf%E9", "app://x?50%off=1&q=a", "app://x?q=a#100%", "app://x?q=a#a#b?q=c", "app://u%@x?q=a",
    "app://a@b:%zz@x:8?q=a", "app://x?q=a&q=%", "app://x?q=a&[{|}]=\"\\^`",
  ])
  func nothingInAnIgnoredPartSpoilsALink(text: String) throws {
    add("app://x", reading: "q")
    #expect(try links.found(text) == "a")
    #expect(links.error("app://x?q=50%off")?.reason == .malformed)
  }

  @Test(arguments: [
    "app://x/*/edit", "app://x/a*", "app://*", "app://a.*.b/x", "app://x/{id}", "app://x/:a:b", "app://x/@:",
  ])
  func aPatternThatCanNeverFitIsMisuse(pattern: String) {
    #expect(misuse { add(pattern) }.count == 1)
  }
}

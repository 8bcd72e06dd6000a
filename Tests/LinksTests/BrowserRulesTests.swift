import Foundation
import ReMVVM
import ReMVVMLinks
import Testing

/// The expected values are those of the WHATWG URL standard.
@MainActor struct BrowserRulesTests {
  let links = Links()

  init() {
    for pattern in ["https://shop.example/*", "shop://help/*", "http://[::1]/*"] {
      links.add(pattern, describing: { try $0.optionalValue("*", as: String.self) ?? "" })
    }
  }

  @Test(arguments: [
    "https://shop.example/a/\r\nb", "ht\ttps://shop.\nexample/a/b", "\u{FEFF}\u{1}\0https://shop.example/a/b\u{1F}",
    "https://shop.example/a/%\n62", "https://shop.example/./a/c/../b/.", "https://shop.example/../../a/b",
    "https://shop.example/a/c/%2E%2e/%2e/b", "https://shop.example/a/c/.\n./b", "https://shop.example/a//../b",
    "shop://help/c/../a/b", #"https:\\shop.example\a\b"#, "https:shop.example/a/b", "HTTPS:///shop.example/a/b",
    "https://shop.example/a/b#/../c?d", "https://shop.example/a/b?/../c", "https://shop.example/a/b#\u{301}",
    "https://[x]:5%@y@shop.example:/a/b", "https://sh%6Fp.example/a/b", "http://[::1]/a/b",
    "http://me@[0:0:0:0:0:0:0:1]:8080/a/b",
  ])
  func aLinkLeadsWhereABrowserWouldGo(text: String) throws {
    #expect(try links.found(text) == "a/b")
  }

  @Test(arguments: [("a/.../b", "a/.../b"), ("a/..b", "a/..b"), ("a/%252e", "a/%2e"), ("a[1]", "a[1]"), ("a/..", "")])
  func onlyWholeDotSegmentsAreResolved(path: String, value: String) throws {
    #expect(try links.found("https://shop.example/" + path) == value)
  }

  @Test(arguments: [
    #"https://evil.example\@shop.example/a"#, "https://evil.example#@shop.example/a", "http://[::2]/a",
    "https://evil.example?@shop.example/a",
  ])
  func anotherHostIsNeverTakenForOurs(text: String) {
    #expect(links.error(text)?.reason == .unknown)
  }

  @Test(arguments: ["http://[::1/a", "http://[shop]/a", "http://[::1]x/a", "https://shop.example:99999/a"])
  func aHostThatABrowserRefusesIsMalformed(text: String) {
    #expect(links.error(text)?.reason == .malformed)
  }

  @Test(arguments: [("100% süß", "100% süß"), ("a%20b%", "a b%"), ("a#b?c", "a#b?c"), ("a\r\nb", "ab"), ("[1]", "[1]")])
  func aFragmentIsDecodedAsFarAsItCanBe(fragment: String, value: String) throws {
    links.add("shop://page", describing: { $0.fragment ?? "none" })
    #expect(try links.found("shop://page#" + fragment) == value)
  }

  @Test func theURLIsTheResolvedOne() throws {
    links.add("http://[::1]/page", describing: \.url.absoluteString)
    #expect(try links.found("http://[::1]:80/a/../pa\nge?q=é#top") == "http://[::1]:80/page?q=%C3%A9#top")
  }
}

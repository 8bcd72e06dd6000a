import MailroomJMAP
import Testing

struct LoginTests {
  let environment = ["JMAP_USER": "billing", "JMAP_PASSWORD": "open sesame"]

  @Test(arguments: [
    "https://mail.example.com", "HTTPS://Mail.Example.com/jmap/", "\u{FEFF} https://mail.example.com/\r\n",
  ])
  func anAddressIsTakenAsPeoplePasteIt(text: String) throws {
    #expect(try Login(url: text, environment: environment).description == "mail.example.com")
  }

  @Test(arguments: ["http://localhost:8080", "http://127.0.0.1:8080", "http://[::1]:8080"])
  func loopbackNeedsNoEncryption(text: String) {
    #expect(throws: Never.self) { try Login(url: text, environment: environment) }
  }

  @Test(arguments: [
    ("http://mail.example.com", "in the clear"), ("http://localhost.example.com", "in the clear"),
    ("http://127.0.0.1.example.com", "in the clear"), ("https://billing:sesame@mail.example.com", "credentials"),
    ("mail.example.com", "a URL such as"), ("", "a URL such as"), ("https://mail.example.com:99999", "a URL such as"),
  ])
  func anAddressThatIsNotSafeIsRefused(text: String, cause: String) throws {
    let problem = try #require(#expect(throws: Login.Problem.self) { try Login(url: text, environment: environment) })
    #expect(problem.description.contains(cause) && !problem.description.contains("sesame"))
  }

  @Test(arguments: ["JMAP_USER", "JMAP_PASSWORD"]) func aMissingCredentialIsNamed(name: String) {
    let problem = #expect(throws: Login.Problem.self) {
      try Login(url: "https://mail.example.com", environment: environment.filter { $0.key != name })
    }
    #expect(problem?.description.contains(name) == true)
  }

  @Test func aDumpShowsOnlyTheHost() throws {
    var text = ""
    dump(try Login(url: "https://mail.example.com", environment: environment), to: &text)
    #expect(text == "- mail.example.com\n")
  }
}

import Foundation
import ReMVVMInspector
import TestSupport
import Testing

private let secret = "open+sesame/123"

private struct SignedIn: StoreAction, Codable { var token = secret }
private struct Note: StoreAction, Codable { let text: String }

private struct Session: Codable {
  var header = ""
  var feed: URL?
  var users: [String: Int] = [:]
  var answer = ""
}

@MainActor struct SecretTests {
  private let file = Scratch()
  private let log = Log<String>()
  private let actions: ActionNames = ["in": SignedIn.self, "note": Note.self]
  private let reducer = AnyReducer(with: [
    AnyReducer { (state: inout Session, action: SignedIn) in
      state.header = String(repeating: "x", count: 190) + " Bearer \(action.token)"
      state.feed = URL(
        string: "https://a.example/?t=" + (action.token.addingPercentEncoding(withAllowedCharacters: .letters) ?? ""))
    },
    AnyReducer { (state: inout Session, note: Note) in state.users[note.text] = state.users[note.text] == nil ? 1 : nil
    },
  ])

  private var output: String { get throws { try log.values.joined() + file.text } }

  private func inspect(_ start: Session = Session()) throws -> Store<Session> {
    let store = Store(with: start, reducer: reducer)
    store.logActions(to: log.add)
    try store.record(to: file.url, actions: actions) { Issue.record($0) }
    return store
  }

  @Test(arguments: [
    "password", "newPassword", "passwordhash", "PASS_WORD", "accessToken", "refresh_token", "IDTOKENS", "X-Api-Key",
    "apiKey",
    "client-secret", "Authorization", "Set-Cookie", "userPINCode", "pin2", "credentials",
  ]) func aUsualNameIsHiddenInAnySpelling(name: String) {
    #expect(text(of: [name: 1]) == "[\"\(name)\": <redacted>]")
  }

  @Test(arguments: ["secretary", "isPinned", "tokenizer", "author", "key", "passenger", "footprint"])
  func aNameThatOnlyLooksLikeOneIsShown(name: String) {
    #expect(text(of: [name: 1]) == "[\"\(name)\": 1]")
  }

  @Test func theAppsOwnNameIsHiddenInAnySpelling() {
    #expect(text(of: (maidenName: 1, ["Maiden-Name": 2]), redacting: ["maiden_name"]).count(where: \.isNumber) == 0)
  }

  @Test func aCopyIsHiddenWhereverItGoesAndTheRecordingStillReplays() throws {
    let store = try inspect()
    store.dispatch(action: SignedIn())
    try file.read().replay(with: reducer, actions: actions, standIns: [SignedIn(token: "any")])
    store.dispatch(action: Note(text: "for \(secret)"))
    store.dispatch(action: Note(text: "harmless"))
    store.dispatch(action: Note(text: "for \(secret)"))
    #expect(try !output.contains("open") && output.contains("harmless") && file.read().count == 4)
  }

  @Test func aCopyThatComesBeforeItsSecretIsHidden() throws {
    struct Client: Codable {
      var url = "/feed/\(secret)"
      var users = [secret: 1]
      var token = secret
    }
    try Store(with: Client()).record(to: file.url) { Issue.record($0) }
    #expect(try !file.text.contains("sesame") && !text(of: Client()).contains("sesame"))
  }

  @Test func aKeyThatWasThereBeforeItsSecretIsNotLogged() {
    let store = Store(with: Session(users: [secret: 1]), reducer: reducer)
    store.logActions(to: log.add)
    store.dispatch(action: SignedIn())
    #expect(!log.values.joined().contains("open"))
  }

  @Test func aCopyInAnotherFormIsHidden() {
    enum Edit { case set(field: String, value: String) }
    let values: [Any] = [
      (["Authorization": "Bearer abcd1234"], "bare abcd1234"), (token: "abcd e/f+g", "abcd+e%2Ff%2Bg"),
      #"{"password":"abcd"}"#, Edit.set(field: "password", value: "abcd"), (passcode: 123_456, 123_456),
    ]
    for value in values { #expect(!text(of: value).contains("abcd") && !text(of: value).contains("123456")) }
  }

  @Test func anAddressIsHiddenIfItNamesASecret() {
    for address in ["https://a.example/?api_key=1", "shop://done#access_token=1", "https://ada:pass@a.example"] {
      #expect(text(of: address) == "<redacted>" && text(of: URL(string: address) as Any) == "<redacted>")
    }
    #expect(text(of: "https://a.example/?page=1") != "<redacted>")
  }

  @Test func aShortSecretIsHiddenOnlyAsAWord() {
    #expect(text(of: (pin: 4711, "is 4711", "is 47112", 4711)) == #"(pin: <redacted>, <redacted>, "is 47112", 4711)"#)
  }

  @Test func aNameThatALaterCallAddsCountsForTheEarlierOnes() throws {
    let store = try inspect(Session(answer: "first pet"))
    store.logActions(redacting: ["answer"]) { _ in }
    store.dispatch(action: Note(text: "my first pet"))
    #expect(try !output.contains("first pet") && file.read().count == 1)
  }

  @Test func aNameThatIsAddedAfterAnActionLeavesTheRecordingWhole() throws {
    let store = try inspect(Session(answer: "first pet"))
    store.dispatch(action: Note(text: "a"))
    store.logActions(redacting: ["answer", "users"]) { _ in }
    store.dispatch(action: Note(text: "b"))
    #expect(try !log.values.joined().contains("first pet") && file.read().count == 2)
  }

  @Test func aRelaunchKeepsTheLastRecording() throws {
    for count in 1...3 { try file.record(Array(repeating: Ping(), count: count)) }
    #expect(try file.read().count == 3 && Recording(contentsOf: file.previous).count == 2)
  }
}

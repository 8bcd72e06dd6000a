import Foundation
import Observation
import ReMVVMInspector
import TestSupport
import Testing

private let secret = "opensesame"

private class Credentials: Codable { var value = secret }
private final class OAuthCredentials: Credentials {}

private final class OrphanCredentials: Credentials, CustomReflectable {
  var customMirror: Mirror { Mirror(self, children: ["value": value], ancestorRepresentation: .suppressed) }
}

private struct Vault<Value: Codable & Hashable>: Codable, Hashable {
  struct Pin: Codable { var digits = secret }

  let value: Value
}

private struct Login: Codable, Hashable {
  enum CodingKeys: String, CodingKey { case password = "pwd" }

  var password = secret
}

@Observable private final class Account: Codable {
  enum CodingKeys: String, CodingKey { case _password = "pwd" }

  var password = secret
}

/// Stores a password under another coding key, and has whatever mirror and description a test gives it.
private struct Form: Codable, CustomReflectable, CustomStringConvertible {
  enum CodingKeys: String, CodingKey { case password = "pwd" }

  var password = secret
  var mirror: (Form) -> Mirror = { Mirror($0, children: []) }

  var customMirror: Mirror { mirror(self) }
  var description: String { "Form with \(password)" }
}

/// Encodes whatever a test tells it to, and shows none of it.
private struct Encoding: Codable {
  let write: (any Encoder) throws -> Void

  init(_ write: @escaping (any Encoder) throws -> Void) { self.write = write }
  init(from decoder: any Decoder) { write = { _ in } }
  func encode(to encoder: any Encoder) throws { try write(encoder) }
}

/// A value that is named for redaction reaches neither the log nor the file, in an action or in the state.
@MainActor struct RedactionTests {
  private let file = Scratch()

  /// The log and the recording of a store that starts with `value`, loses it, and is given it again.
  private func output<Value>(_ value: Value, redacting names: Set<String>, actions: ActionNames) throws -> String {
    let store = Store(with: [value], reducer: ReplaceReducer<[Value]>.any)
    let log = Log<String>()
    store.logActions(redacting: names, to: log.add)
    try store.record(to: file.url, actions: actions, redacting: names) { Issue.record($0) }
    store.dispatch(action: Replace(state: [Value]()))
    store.dispatch(action: Replace(state: [value]))
    return try log.values.joined() + file.text
  }

  private func expectHidden<Value>(
    _ value: Value, by name: String, actions: ActionNames = [:], sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    #expect(try output(value, redacting: [], actions: actions).contains(secret), sourceLocation: sourceLocation)
    let redacted = try output(value, redacting: [name], actions: actions)
    #expect(!redacted.contains(secret), "Redacting \(name)", sourceLocation: sourceLocation)
  }

  private func expectHidden<Value: Codable>(
    _ value: Value, by name: String, sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    try expectHidden(value, by: name, actions: ["set": Replace<[Value]>.self], sourceLocation: sourceLocation)
  }

  private func replayed<Value: Codable>(_ value: Value) throws -> Value? {
    let actions: ActionNames = ["set": Replace<[Value]>.self]
    _ = try output(value, redacting: ["password", "Vault"], actions: actions)
    return try file.read().replay(with: ReplaceReducer<[Value]>.any, actions: actions).first
  }

  // MARK: Types

  @Test func aClassNameCoversItsSubclasses() throws {
    try expectHidden(OAuthCredentials() as Credentials, by: "Credentials")
    try expectHidden(OrphanCredentials(), by: "Credentials")
  }

  @Test func aTypeCanBeNamedInAnySpelling() throws {
    let spellings = [
      "Vault", "\(Vault<String>.self)", String(reflecting: Vault<String>.self), "App.Vault<Swift.String>",
      "Vault<(Int) -> App.Key>", "Vault?", "[Vault]", "Vault.self", "Vault<String>.Type", "@Vault", " vault ",
    ]
    for name in spellings { try expectHidden(Vault(value: secret), by: name) }
    for name in ["Pin", "Vault<Int>.Pin", String(reflecting: Vault<Int>.Pin.self)] {
      try expectHidden(Vault<Int>.Pin(), by: name)
    }
  }

  @Test func aNamedTypeIsHiddenInAnyContainer() throws {
    let vault = Vault(value: secret)
    try expectHidden(Optional(Optional(vault)), by: "Vault")
    try expectHidden(Set([vault]), by: "Vault")
    try expectHidden([vault: 1], by: "Vault")
    try expectHidden([[vault]: 1], by: "Vault")
    try expectHidden(vault as any Hashable, by: "Vault")
    try expectHidden(AnyHashable(vault), by: "Vault")
    try expectHidden(Result<Vault<String>, Oops>.success(vault), by: "Vault")
  }

  // MARK: Properties and enum cases

  @Test func aPropertyIsHiddenHoweverItIsStored() throws {
    class Base: Codable { var password = secret }
    final class Derived: Base {}
    struct Failure: Error { var password = secret }
    try expectHidden(Derived(), by: "password")
    try expectHidden(Account(), by: "password")
    try expectHidden(Failure() as any Error, by: "password")
    for name in ["PASSWORD", "$password", #"\Login.password"#, "password:"] { try expectHidden(Login(), by: name) }
  }

  @Test func anEnumPayloadIsHiddenByItsCaseOrItsLabel() throws {
    enum Step: Codable {
      case one(password: String)
      case two(name: String, password: String)
    }
    try expectHidden(Step.one(password: secret), by: "password")
    try expectHidden(Step.two(name: "Ada", password: secret), by: "password")
    try expectHidden(Step.two(name: secret, password: ""), by: "Step.two(name:password:)")
  }

  // MARK: Dictionary keys

  @Test func aDictionaryKeyOfAnyTypeCanBeNamed() throws {
    struct Raw: RawRepresentable, Hashable, Codable { let rawValue: String }
    struct Composite: Hashable, Codable { var user = 1, field = "Authorization" }
    enum Field: String, Codable { case auth = "Authorization" }
    enum Key: String, CodingKey { case authorization }
    enum Header: Hashable, Codable {
      case custom(String)
      case authorization(realm: Int)
    }
    try expectHidden([Raw(rawValue: "Authorization"): secret], by: "Authorization")
    try expectHidden([Composite(): secret], by: "Authorization")
    try expectHidden([Field.auth: secret], by: "Authorization")
    try expectHidden([Field.auth: secret], by: "auth")
    try expectHidden([Key.authorization: secret], by: "Authorization")
    try expectHidden([Header.custom("Authorization"): secret], by: "Authorization")
    try expectHidden([Header.authorization(realm: 1): secret], by: "Authorization")
    try expectHidden([Optional("Authorization"): secret], by: "Authorization")
    try expectHidden([AnyHashable(Field.auth): secret], by: #"headers["Authorization"]"#)
    try expectHidden([7: secret], by: "7")
    try expectHidden(["a<b>.c": secret], by: "a<b>.c")
  }

  @Test func aKeyIsMatchedInAListOfPairs() throws {
    try expectHidden(["token": secret] as KeyValuePairs, by: "token")
    try expectHidden([URLQueryItem(name: "token", value: secret)], by: "token")
    try expectHidden(["token": secret].sorted { $0.key < $1.key }, by: "token")
  }

  @Test func aNamedKeyHidesItsValueEvenIfTheKeyIsHiddenToo() {
    #expect(text(of: [Login(password: "token"): secret], redacting: ["Login", "token"]) == "[<redacted>: <redacted>]")
  }

  @Test func aChangeToARedactedKeyIsNoticedButNotShown() {
    let old = [Login(password: "a"): 1]
    let new = [Login(password: "b"): 1]
    #expect(changes(from: old, to: new, redacting: ["Login"]) == ["state: [<redacted>: 1] → [<redacted>: 1]"])
    #expect(changes(from: old, to: old, redacting: ["Login"]) == ["nothing changed"])
  }

  @Test func equalCollectionsOfSecretsAreNotAChange() {
    let logins = (0..<50).map { Login(password: "\($0)") }
    var other = Set<Login>(minimumCapacity: 1000)
    other.formUnion(logins)
    #expect(changes(from: Set(logins), to: other, redacting: ["password"]) == ["nothing changed"])

    let pairs = Dictionary(uniqueKeysWithValues: zip(logins, logins))
    var rehashed = pairs
    rehashed.reserveCapacity(1000)
    #expect(changes(from: pairs, to: rehashed, redacting: ["password"]) == ["nothing changed"])
  }

  // MARK: Custom mirrors and encodings

  @Test func whatAMirrorLeavesOutIsNeitherEncodedNorDescribed() throws {
    try expectHidden(Form { Mirror($0, children: ["kind": "form"]) }, by: "password")
    try expectHidden(Form(), by: "password")
    try expectHidden([Vault(value: 1): [Form { Mirror($0, children: ["kind": "form"]) }]], by: "password")
  }

  @Test func aMirrorCannotShowASecretByDroppingItsName() throws {
    for style in [.optional, .collection, .set, .dictionary, .tuple, .enum, .struct] as [Mirror.DisplayStyle] {
      try expectHidden(Form { Mirror($0, children: ["password": $0.password], displayStyle: style) }, by: "password")
    }
    try expectHidden(Form { Mirror($0, unlabeledChildren: [$0.password]) }, by: "password")
    try expectHidden(Form { Mirror($0, unlabeledChildren: [Login()], displayStyle: .dictionary) }, by: "password")
    try expectHidden(Form { Mirror(reflecting: $0.password) }, by: "password")
    try expectHidden(Form { Mirror(reflecting: Vault(value: $0.password)) }, by: "Vault")
    let tuple = Form { Mirror($0, children: ["text": $0.password], displayStyle: .tuple) }
    try expectHidden(Result<Form, Oops>.success(tuple), by: "Form")
  }

  @Test func aSecretInAnObjectThatIsNotEnteredIsNotEncoded() throws {
    final class Keychain { let password = secret }
    struct Session: Codable {
      let keychain = Keychain()

      init() {}
      init(from decoder: any Decoder) {}
      func encode(to encoder: any Encoder) throws { try ["pwd": keychain.password].encode(to: encoder) }
    }
    try expectHidden(Session(), by: "password")
  }

  @Test func aNameThatOnlyEncodingRevealsIsHonoured() throws {
    try expectHidden(Encoding { try ["_password": secret].encode(to: $0) }, by: "password")
    try expectHidden(Encoding { try [#"a"b"#: secret].encode(to: $0) }, by: #"a"b"#)
    try expectHidden(Encoding { try? [Vault(value: secret)].encode(to: $0) }, by: "Vault")
  }

  // MARK: Replay

  @Test func valuesWithoutSecretsStillReplay() throws {
    enum Kind: String, Codable { case book = "B" }
    struct Row: Codable, Equatable, Identifiable {
      var id = UUID()
      var kind = Kind.book
      var due = Date(timeIntervalSince1970: 0)
      var pages = 1..<UInt8(9)
      var link = URL(filePath: "/a")
      var price = Decimal(3)
      var zone = TimeZone.gmt
      var notes: [Kind: Set<Float>] = [.book: [1, 2]]
      var word = "password"
    }
    struct Shelf: Codable, Equatable, CustomReflectable {
      var name = "New"
      var rows: Entities<Row> = [Row()]
      var customMirror: Mirror { Mirror(self, children: ["title": name, "rows": rows]) }
    }
    let row = Row()
    let shelves = [Kind.book: Shelf()]
    #expect(try replayed(row) == row)
    #expect(try replayed(shelves) == shelves)
  }

  @Test func aFailedReplayDoesNotQuoteASecret() throws {
    typealias State = [[Vault<String>: Login]]
    _ = try output([Vault(value: "a"): Login(password: "b")], redacting: ["Vault", "password"], actions: [:])
    let start: State = [[Vault(value: secret): Login()], [Vault(value: secret): Login()]]
    let error = #expect(throws: RecordingError.self) {
      try file.read().replay(with: ReplaceReducer<State>.any, actions: [:], from: start)
    }
    #expect(error?.description.contains("<redacted>") == true && error?.description.contains(secret) == false)
  }

  @Test func replayDoesNotCompareASecretThatTheFileShows() throws {
    _ = try output(Login(password: "old"), redacting: [], actions: [:])
    let recording = try file.read(file.text.replacing(#""redacted":[]"#, with: #""redacted":["password"]"#).utf8)
    try recording.replay(with: ReplaceReducer<[Login]>.any, actions: [:], from: [Login()], through: 0)
  }
}
